package dev.ergode.cli;

import static dev.ergode.cli.Arguments.option;

import dev.ergode.chart.Chart;
import dev.ergode.chart.Svg;
import dev.ergode.lab.Experiment;
import dev.ergode.lab.Outcome;
import dev.ergode.model.InputException;
import dev.ergode.model.TextTable;
import dev.ergode.model.Words;
import dev.ergode.numerics.Team;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;

final class LabCommand implements Command {
    private static final int MOST_SEEDS = 10_000;

    private static final String NAMES =
            Arrays.stream(Experiment.values()).map(Experiment::toString).collect(Collectors.joining(", "));

    private static final Option SEED = option("seed", "N", "The first seed (default: 1).");
    private static final Option SEEDS =
            option("seeds", "N", "Repeats of each run; for calibration, in 25s (default: 20).");

    @Override
    public Usage usage() {
        return new Usage(
                "lab", List.of("EXPERIMENT"), "Rerun a published experiment: " + NAMES + ".", "ablations --seeds 5");
    }

    @Override
    public List<Option> options() {
        return List.of(OutputOptions.OUTPUT, SEED, SEEDS);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        String name = arguments.operands().getFirst();
        Experiment experiment = Arrays.stream(Experiment.values())
                .filter(each -> each.toString().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new InputException("there is no experiment " + Words.quote(name) + "; they are " + NAMES));
        int seeds = arguments.integer(SEEDS).orElse(20);
        long first = arguments.longInteger(SEED).orElse(1L);
        InputException.require(seeds >= 1 && seeds <= MOST_SEEDS, "--seeds must be from 1 to " + MOST_SEEDS);
        OutputOptions.requireUnused(arguments);
        Path folder = OutputOptions.inFolder(arguments, path -> path);
        if (!console.quiet()) {
            console.err().println("running " + name + ", which may take a minute or two");
        }
        try (RunFolder claimed = RunFolder.create(folder);
                Team team = new Team(
                        Math.clamp(console.threads(), 1, Runtime.getRuntime().availableProcessors()))) {
            Outcome outcome = experiment.run(first, seeds, team);
            claimed.write(name + ".csv", csv(outcome.charts()));
            claimed.write(name + ".svg", Svg.of(outcome.charts()));
            print(outcome, folder, console);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Main.DONE;
    }

    private static String csv(List<Chart> charts) {
        StringBuilder text = new StringBuilder("case,method,x,y\n");
        for (Chart chart : charts) {
            for (Chart.Line line : chart.lines()) {
                for (int i = 0; i < line.xs().length; i++) {
                    text.append(chart.title() + "," + line.name() + "," + line.xs()[i] + "," + line.ys()[i] + "\n");
                }
            }
        }
        return text.toString();
    }

    private static void print(Outcome outcome, Path folder, Console console) {
        if (console.json()) {
            console.out()
                    .println(Json.write(
                            new TreeMap<>(Map.of("folder", folder.toString(), outcome.key(), outcome.figures()))));
            return;
        }
        List<String> names = outcome.figures().values().stream()
                .flatMap(byName -> byName.keySet().stream())
                .distinct()
                .toList();
        TextTable table = new TextTable();
        table.add("", names);
        outcome.figures()
                .forEach((title, byName) -> table.add(
                        title,
                        names.stream()
                                .map(name -> byName.containsKey(name) ? Words.significant(byName.get(name), 3) : "-")
                                .toList()));
        console.out().println(outcome.caption() + ":");
        console.out().print(table);
        console.out().println("The curves are in " + folder + ", as CSV and SVG.");
    }
}
