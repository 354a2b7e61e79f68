package dev.ergode.lab;

import dev.ergode.chart.Chart;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * An experiment's curves, and one figure for each, by the title of its chart and then by its name.
 *
 * @param key what the figures are, for programs
 * @param caption the same for people
 */
public record Outcome(List<Chart> charts, String key, String caption, Map<String, Map<String, Double>> figures) {
    static Outcome ofEnds(List<Chart> charts, String caption) {
        return new Outcome(charts, "final", caption, figures(charts, line -> line.ys()[line.ys().length - 1]));
    }

    static Outcome ofSlopes(List<Chart> charts) {
        return new Outcome(charts, "slopes", "The fitted exponents", figures(charts, Curves::exponent));
    }

    private static Map<String, Map<String, Double>> figures(List<Chart> charts, ToDoubleFunction<Chart.Line> figure) {
        Map<String, Map<String, Double>> figures = new LinkedHashMap<>();
        for (Chart chart : charts) {
            Map<String, Double> byName = figures.computeIfAbsent(chart.title(), _ -> new LinkedHashMap<>());
            chart.lines().forEach(line -> byName.put(line.name(), figure.applyAsDouble(line)));
        }
        return figures;
    }
}
