package dev.ergode.cli;

import dev.ergode.model.TextTable;
import dev.ergode.model.Words;
import dev.ergode.space.Parameter;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import dev.ergode.study.Study;
import dev.ergode.study.Terms;
import dev.ergode.study.Trial;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints the summary of a study, for people or for programs. */
final class StudyPrinter {
    private static final int USUAL_ROWS = 5;
    private static final int USUAL_COLUMNS = 10;

    private StudyPrinter() {}

    static void print(Study study, boolean all, Console console) {
        if (console.json()) {
            console.out().println(Json.write(StudyJson.of(study)));
            return;
        }
        PrintWriter out = console.out();
        List<Trial> trials = study.trials();
        List<Trial> ranking = study.ranking();
        Terms terms = study.terms();
        if (ranking.isEmpty()) {
            out.println("There is no best trial: " + Words.printable(study.whyNoBest()));
        } else {
            printTable(study, all ? ranking : ranking.stream().limit(USUAL_ROWS).toList(), all, out);
            Optional<Study.Estimate> estimate = study.bestEstimated();
            Trial best = ranking.getFirst();
            printBest(estimate.isPresent() ? "Best observed: " : "Best: ", Double.toString(best.value()), best, out);
            estimate.ifPresent(each ->
                    printBest("Best estimated: ", "about " + Words.significant(each.value(), 4), each.trial(), out));
        }
        List<Trial> failed = Trial.State.FAILED.among(trials).stream()
                .filter(trial -> !terms.meansZeroDensity(trial.cause()))
                .toList();
        for (Trial trial : failed.subList(all ? 0 : Math.max(0, failed.size() - 1), failed.size())) {
            out.println("Trial " + trial.number() + " failed: " + Words.printable(trial.cause()));
        }
        Path folder = study.folder().orElseThrow();
        out.println(counts(study, trials) + ". The study is in " + folder + " (seed "
                + terms.search().seed() + ").");
        String resume = RunFolder.resumeCommand(folder);
        switch (study.status()) {
            case EXHAUSTED -> out.println("The space is exhausted: every point of it has been tried.");
            case TIME_LIMIT -> out.println("It stopped at its time limit. Continue it with: " + resume);
            case INTERRUPTED -> out.println("It was interrupted. Continue it with: " + resume);
            case RUNNING -> {
                List<Integer> open = Trial.State.RUNNING.among(trials).stream()
                        .map(Trial::number)
                        .toList();
                if (!open.isEmpty() && terms.aim().isEmpty()) {
                    out.println("It awaits " + Words.numbered("trial", open)
                            + ". If a result will never come, retract its trial.");
                }
            }
            case FINISHED, STABLE -> {}
        }
        if (terms.aim().isPresent() && !ranking.isEmpty() && !study.hasDraws()) {
            out.println("It has no draws of its posterior yet; those come when " + resume + " ends.");
        }
    }

    private static void printBest(String label, String value, Trial trial, PrintWriter out) {
        out.println(label + value + " in trial " + trial.number() + ", at "
                + Words.printable(trial.point().toString()));
    }

    private static void printTable(Study study, List<Trial> trials, boolean all, PrintWriter out) {
        List<String> names =
                study.space().parameters().stream().map(Parameter::name).toList();
        TextTable table = new TextTable();
        table.add(
                "trial",
                trials.stream().map(trial -> Integer.toString(trial.number())).toList());
        table.add(
                "value",
                trials.stream()
                        .map(trial -> Words.significant(trial.value(), 7))
                        .toList());
        List<String> shown = all ? names : names.stream().limit(USUAL_COLUMNS).toList();
        for (String name : shown) {
            table.add(
                    name,
                    trials.stream()
                            .map(trial -> cell(trial.point().values().getOrDefault(name, "-")))
                            .toList());
        }
        if (shown.size() < names.size()) {
            table.add("...", Collections.nCopies(trials.size(), "..."));
        }
        out.println(table);
    }

    private static String cell(Object value) {
        return value instanceof Double number ? Words.significant(number, 4) : value.toString();
    }

    private static String counts(Study study, List<Trial> trials) {
        int budget = study.terms().search().budget();
        StringBuilder text = new StringBuilder(
                budget == 0
                        ? Words.count(study.evaluations(), "evaluation")
                        : study.evaluations() + " of " + Words.count(budget, "evaluation"));
        Map<String, Integer> others = new LinkedHashMap<>();
        for (Trial.State state : List.of(Trial.State.FAILED, Trial.State.RUNNING, Trial.State.RETRACTED)) {
            others.put(
                    state == Trial.State.RUNNING ? "unfinished" : state.toString(),
                    state.among(trials).size());
        }
        others.put("imported", (int) trials.stream().filter(Trial::imported).count());
        others.forEach((word, count) -> text.append(count == 0 ? "" : ", " + count + " " + word));
        return text.toString();
    }
}
