package dev.ergode.report;

import dev.ergode.chart.Chart;
import dev.ergode.chart.Strokes;
import dev.ergode.chart.Svg;
import dev.ergode.space.Domain;
import dev.ergode.space.Parameter;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The sections that plot the values of a study that has a best trial.
 *
 * @param parameters from the most important on
 */
record TrialCharts(
        Page page, Study study, List<Trial> ranking, List<Parameter> parameters, Map<String, Double> importance) {
    private static final int MOST_CHARTED = 24;
    private static final int HEIGHT = 190;
    // Beyond this ratio, values of one sign are shown on a log scale.
    private static final double WIDE_RANGE = 300;

    void write() {
        progress();
        slices();
        page.section("Parallel coordinates", "Each line is a trial. The most important parameters come first.");
        Chart parallel = new Parallel(ranking, parameters).chart();
        page.legend(parallel);
        page.wide(Svg.inline(
                parallel, Math.min(Page.WIDE, 60 + 130 * parallel.x().names().size()), 280));
    }

    private Chart.Axis valueAxis() {
        double least = Math.min(ranking.getFirst().value(), ranking.getLast().value());
        double most = Math.max(ranking.getFirst().value(), ranking.getLast().value());
        return new Chart.Axis("value", least > 0 && most > WIDE_RANGE * least);
    }

    private void progress() {
        page.section(
                "Progress",
                importance.isEmpty()
                        ? "The value of each trial, and the best so far."
                        : "The best value so far, and each parameter's importance: the share of a surrogate's variance that it has a part in.");
        Strokes all = new Strokes();
        Strokes bests = new Strokes();
        int sign = study.terms().maximize() ? -1 : 1;
        double best = Double.NaN;
        for (Trial trial :
                ranking.stream().sorted(Comparator.comparingInt(Trial::number)).toList()) {
            all.to(trial.number(), trial.value());
            if (!(sign * trial.value() >= sign * best)) {
                bests.to(trial.number(), best).to(trial.number(), trial.value());
                best = trial.value();
            }
        }
        Chart.Line steps = bests.to(study.trials().size() - 1, best).line("best so far", Chart.Style.LINE, 1);
        Chart.Axis numbers = Chart.Axis.of("trial");
        List<String> pictures = new ArrayList<>(List.of(
                panel(new Chart("All trials", numbers, valueAxis(), List.of(all.line("", Chart.Style.DOTS, 0), steps))),
                panel(new Chart("Best so far", numbers, valueAxis(), List.of(steps)))));
        if (!importance.isEmpty()) {
            pictures.add(importanceBars());
        }
        page.panels(pictures);
    }

    private String importanceBars() {
        List<String> names = parameters.stream()
                .limit(MOST_CHARTED)
                .map(Parameter::name)
                .toList()
                .reversed();
        Strokes bars = new Strokes();
        IntStream.range(0, names.size())
                .forEach(i -> bars.box(0, importance.getOrDefault(names.get(i), 0.0), i - 0.35, i + 0.35));
        Chart chart = new Chart(
                "Importance",
                Chart.Axis.of("share"),
                Chart.Axis.naming("", names),
                List.of(bars.line("", Chart.Style.AREA, 0)));
        return Svg.inline(chart, Page.PANEL_WIDTH, Math.max(HEIGHT / 2, Page.BAR_PIXELS * names.size()));
    }

    private static String panel(Chart chart) {
        return Svg.inline(chart, Page.PANEL_WIDTH, HEIGHT);
    }

    private void slices() {
        page.section(
                "Parameters",
                "The value against each parameter, for up to " + MOST_CHARTED + ". The large dot is the best trial.");
        page.panels(parameters.stream()
                .limit(MOST_CHARTED)
                .map(this::slice)
                .map(TrialCharts::panel)
                .toList());
    }

    private Chart slice(Parameter parameter) {
        Chart.Axis axis = switch (parameter.domain()) {
            case Domain.Range range -> new Chart.Axis(parameter.name(), range.log());
            case Domain.Choices choices ->
                Chart.Axis.naming(
                        parameter.name(),
                        choices.values().stream().map(Object::toString).toList());
        };
        return new Chart(
                "",
                axis,
                valueAxis(),
                List.of(
                        against(parameter, ranking).line("", Chart.Style.DOTS, 0),
                        against(parameter, ranking.subList(0, 1)).line("", Chart.Style.MARKS, 1)));
    }

    private static Strokes against(Parameter parameter, List<Trial> some) {
        Strokes dots = new Strokes();
        for (Trial trial : some) {
            if (trial.point().has(parameter.name())) {
                Object value = trial.point().get(parameter.name());
                dots.to(
                        parameter.domain() instanceof Domain.Choices choices
                                ? choices.indexOf(value)
                                : ((Number) value).doubleValue(),
                        trial.value());
            }
        }
        return dots;
    }
}
