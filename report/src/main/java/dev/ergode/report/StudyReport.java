package dev.ergode.report;

import dev.ergode.diagnostics.Verdict;
import dev.ergode.model.Words;
import dev.ergode.space.Parameter;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A study's verdict and tables, with its charts between them. */
final class StudyReport {
    private static final int MOST_CELLS = 300_000;

    private final Page page;
    private final Study study;
    private final List<Trial> trials;
    private final List<Trial> ranking;
    private final List<Trial> failed;
    private final Map<String, Double> importance;
    /** From the most important on. */
    private final List<Parameter> parameters;

    StudyReport(Page page, Study study) {
        this.page = page;
        this.study = study;
        trials = study.trials();
        ranking = study.ranking();
        failed = trials.stream()
                .filter(trial -> trial.state() == Trial.State.FAILED)
                .toList();
        importance = study.importance();
        parameters = study.space().parameters().stream()
                .filter(parameter -> parameter.domain().size() > 1)
                .sorted(Comparator.comparingDouble(parameter -> -importance.getOrDefault(parameter.name(), 0.0)))
                .toList();
    }

    void writeVerdict() {
        List<String> facts = new ArrayList<>();
        ranking.stream().findFirst().ifPresent(best -> facts.add("It is at " + place(best) + "."));
        study.bestEstimated()
                .ifPresent(
                        best -> facts.add("The values are noisy, so that is partly luck. The best estimated is trial "
                                + best.trial().number() + ", with about " + Words.significant(best.value(), 4) + ", at "
                                + place(best.trial()) + "."));
        int budget = study.terms().search().budget();
        boolean over = study.status().isOver();
        facts.add(Words.count(study.evaluations(), "evaluation")
                + (budget == 0 ? "" : " of a budget of " + budget)
                + (failed.isEmpty() ? "" : ", and " + failed.size() + " failed")
                + (over ? "." : ". The study has not ended."));
        page.verdict(
                ranking.isEmpty() ? Verdict.UNTRUSTED : over ? Verdict.TRUSTED : Verdict.DOUBTFUL,
                ranking.isEmpty()
                        ? "There is no best trial: " + study.whyNoBest()
                        : "The " + (study.terms().maximize() ? "highest" : "lowest") + " value is "
                                + Words.significant(ranking.getFirst().value(), 7) + ", in trial "
                                + ranking.getFirst().number() + ".",
                facts,
                List.of());
    }

    private static String place(Trial trial) {
        return cut(trial.point().values().entrySet().stream()
                .map(each -> each.getKey() + " = "
                        + (each.getValue() instanceof Double x ? Words.significant(x, 6) : each.getValue()))
                .collect(Collectors.joining(", ")));
    }

    private static String cut(String text) {
        return text.length() > 600 ? text.substring(0, 600) + "…" : text;
    }

    void writeSections() {
        if (!ranking.isEmpty()) {
            new TrialCharts(page, study, ranking, parameters, importance).write();
        }
        Timeline.write(page, study);
        failures();
        table();
    }

    private void failures() {
        if (failed.isEmpty()) {
            return;
        }
        Map<String, List<Integer>> byCause = failed.stream()
                .collect(Collectors.groupingBy(
                        trial -> trial.cause().isEmpty() ? "none recorded" : cut(trial.cause()),
                        LinkedHashMap::new,
                        Collectors.mapping(Trial::number, Collectors.toList())));
        page.section("Failures", "The search learns to keep away from these.");
        page.table(
                List.of("cause", "count", "trials"),
                byCause.entrySet().stream()
                        .map(each -> Stream.of(each.getKey(), each.getValue().size(), Words.list(each.getValue()))
                                .map(Page.Cell::of)
                                .toList())
                        .toList(),
                true);
    }

    private void table() {
        List<String> names = parameters.stream()
                .limit(Math.max(4, MOST_CELLS / Math.max(1, trials.size())))
                .map(Parameter::name)
                .toList();
        Set<Integer> ranked = ranking.stream().map(Trial::number).collect(Collectors.toSet());
        page.section(
                "Trials",
                "From the best on."
                        + (names.size() < parameters.size()
                                ? " Only the most important parameters are shown; export has all."
                                : ""));
        page.table(
                Stream.concat(Stream.of("trial", "value", "state", "seconds"), names.stream())
                        .toList(),
                Stream.concat(ranking.stream(), trials.stream().filter(trial -> !ranked.contains(trial.number())))
                        .map(trial -> row(trial, names))
                        .toList(),
                false);
    }

    private static List<Page.Cell> row(Trial trial, List<String> names) {
        List<Page.Cell> row = new ArrayList<>(List.of(
                Page.Cell.of(trial.number()),
                Page.Cell.of(Double.isNaN(trial.value()) ? "-" : Words.significant(trial.value(), 7)),
                new Page.Cell(trial.state().toString(), trial.state() == Trial.State.FAILED),
                Page.Cell.of(Words.decimals(trial.seconds(), 2))));
        names.forEach(name ->
                row.add(Page.Cell.of(Parallel.shown(trial.point().values().getOrDefault(name, "-")))));
        return row;
    }
}
