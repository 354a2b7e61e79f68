package dev.ergode.cli;

import static dev.ergode.cli.Arguments.option;

import dev.ergode.chart.Chart;
import dev.ergode.chart.Svg;
import dev.ergode.lab.Experiment;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.store.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.cli.Option;

final class LabCommand implements Command {
    private static final int MOST_SEEDS = 10_000;

    private static final Option SEED = option("seed", "N", "The first seed (default: 1).");
    private static final Option SEEDS = option("seeds", "N", "Runs of each method (default: 20).");

    @Override
    public Usage usage() {
        return new Usage(
                "lab",
                List.of("EXPERIMENT"),
                "Rerun a published comparison: " + Words.list(List.of(Experiment.values())) + ".",
                "ablations --seeds 5");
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
                .orElseThrow(() -> new InputException("there is no experiment " + Words.quote(name) + "; they are "
                        + Words.list(List.of(Experiment.values()))));
        int seeds = arguments.integer(SEEDS).orElse(20);
        long first = arguments.longInteger(SEED).orElse(1L);
        InputException.require(seeds >= 1 && seeds <= MOST_SEEDS, "--seeds must be from 1 to " + MOST_SEEDS);
        OutputOptions.requireUnused(arguments);
        Path folder = OutputOptions.inFolder(arguments, path -> path);
        if (!console.quiet()) {
            console.err().println("running " + Words.count(seeds, "seed") + " of each method");
        }
        try {
            Files.createDirectories(folder);
            List<Chart> charts = experiment.run(first, seeds, Math.clamp(console.threads(), 1, seeds));
            Files.writeString(folder.resolve(name + ".csv"), csv(charts));
            Files.writeString(folder.resolve(name + ".svg"), Svg.of(charts));
            print(charts, folder, console);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Main.DONE;
    }

    private static String csv(List<Chart> charts) {
        Chart first = charts.getFirst();
        StringBuilder text = new StringBuilder(
                ("case,method," + first.x().label() + "," + first.y().label() + "\n").replace(' ', '_'));
        for (Chart chart : charts) {
            for (Chart.Line line : chart.lines()) {
                for (int i = 0; i < line.xs().length; i++) {
                    text.append(chart.title() + "," + line.name() + "," + Math.round(line.xs()[i]) + "," + line.ys()[i]
                            + "\n");
                }
            }
        }
        return text.toString();
    }

    /** The last point of each line. */
    private static void print(List<Chart> charts, Path folder, Console console) {
        Map<String, Map<String, Double>> ends = new LinkedHashMap<>();
        for (Chart chart : charts) {
            Map<String, Double> byMethod = ends.computeIfAbsent(chart.title(), _ -> new LinkedHashMap<>());
            chart.lines().forEach(line -> byMethod.put(line.name(), line.ys()[line.ys().length - 1]));
        }
        if (console.json()) {
            console.out().println(Json.write(new TreeMap<>(Map.of("folder", folder.toString(), "final", ends))));
            return;
        }
        Chart first = charts.getFirst();
        double[] xs = first.lines().getFirst().xs();
        TextTable table = new TextTable();
        table.add("", first.lines().stream().map(Chart.Line::name).toList());
        ends.forEach((title, byMethod) -> table.add(
                title,
                byMethod.values().stream()
                        .map(value -> Words.significant(value, 3))
                        .toList()));
        console.out()
                .println("The " + first.y().label() + " at " + Math.round(xs[xs.length - 1]) + " "
                        + first.x().label() + ":");
        console.out().print(table);
        console.out().println("The curves are in " + folder + ", as CSV and SVG.");
    }
}
