package dev.ergode.chart;

import java.util.List;

/** Lines against two axes. Points that an axis cannot show, such as 0 on a log scale, are left out. */
public record Chart(String title, Axis x, Axis y, List<Line> lines) {
    public record Axis(String label, boolean log) {}

    @SuppressWarnings("ArrayRecordComponent")
    public record Line(String name, double[] xs, double[] ys) {}

    public Chart {
        lines = List.copyOf(lines);
    }
}
