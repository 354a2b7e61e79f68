package dev.ergode.report;

import dev.ergode.chart.Chart;
import dev.ergode.chart.Strokes;
import dev.ergode.chart.Svg;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The section on when a study's trials ran. */
final class Timeline {
    private static final int MOST_LANES = 32;

    private Timeline() {}

    /** A journal does not name workers, so each trial goes to the first lane that is free. */
    static void write(Page page, Study study) {
        Map<Integer, Double> starts = study.startSeconds();
        List<Trial> timed = study.trials().stream()
                .filter(trial -> starts.containsKey(trial.number()) && !trial.imported())
                .sorted(Comparator.comparingDouble(trial -> starts.getOrDefault(trial.number(), 0.0)))
                .toList();
        if (timed.isEmpty()) {
            return;
        }
        Map<Trial.State, Strokes> bars = new TreeMap<>();
        List<Double> ends = new ArrayList<>();
        double origin = starts.getOrDefault(timed.getFirst().number(), 0.0);
        for (Trial trial : timed) {
            double start = starts.getOrDefault(trial.number(), 0.0) - origin;
            int lane = IntStream.range(0, ends.size())
                    .filter(i -> ends.get(i) <= start + 5e-4)
                    .findFirst()
                    .orElse(ends.size() < MOST_LANES ? ends.size() : trial.number() % MOST_LANES);
            if (lane == ends.size()) {
                ends.add(0.0);
            }
            ends.set(lane, start + trial.seconds());
            bars.computeIfAbsent(trial.state(), _ -> new Strokes())
                    .box(start, ends.get(lane), lane - 0.35, lane + 0.35);
        }
        Chart chart = new Chart(
                "",
                Chart.Axis.of("seconds"),
                Chart.Axis.naming(
                        "worker",
                        IntStream.rangeClosed(1, ends.size())
                                .mapToObj(Integer::toString)
                                .toList()),
                bars.entrySet().stream()
                        .map(each ->
                                each.getValue().line(each.getKey().toString(), Chart.Style.AREA, colour(each.getKey())))
                        .toList());
        page.section("Timeline", "When each trial was being evaluated. In a gap, the search was choosing the next.");
        page.legend(chart);
        page.wide(Svg.inline(chart, Page.WIDE, Math.max(60, Page.BAR_PIXELS * ends.size())));
    }

    private static int colour(Trial.State state) {
        return switch (state) {
            case COMPLETE -> 0;
            case RUNNING -> 4;
            case FAILED -> Chart.Line.ALARM;
            case RETRACTED -> Chart.Line.MUTED;
        };
    }
}
