package dev.ergode.cmdstan;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Estimator;
import dev.ergode.draws.Draws;
import dev.ergode.draws.Variable;
import dev.ergode.model.InputException;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Fit;
import dev.ergode.store.WholeFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** CmdStan's {@code stansummary}, with the columns of its CSV file. */
final class StanSummary {
    // So that it estimates the sd of a normal.
    private static final double MAD_FACTOR = 1.4826;

    private static final Option PERCENTILES = new Option("p", "percentiles", true, "");
    private static final Option FIGURES = new Option("s", "sig_figs", true, "");
    private static final Option TARGET = new Option("c", "csv_filename", true, "");

    private StanSummary() {}

    static void run(List<String> words, PrintWriter console) {
        CommandLine line = parse(words);
        List<String> percentiles = Pattern.compile("[, ]+")
                .splitAsStream(line.getOptionValue(PERCENTILES, "5,50,95").strip())
                .toList();
        String figures = line.getOptionValue(FIGURES, "6");
        InputException.require(
                percentiles.stream().allMatch(each -> each.matches("\\d\\d?(\\.\\d+)?|100(\\.0+)?"))
                        && figures.matches("\\d\\d?"),
                "percentiles are numbers from 0 to 100 with commas between, and sig_figs is a whole number");
        Fit fit = Fit.ofFiles(line.getArgList().stream().map(Path::of).toList());
        if (!line.hasOption(TARGET)) {
            console.print(Diagnosis.inCmdStansTerms(fit.toText(Integer.MAX_VALUE)));
            return;
        }
        List<List<String>> rows = rows(fit.draws(), percentiles, Integer.parseInt(figures));
        WholeFile.replace(Path.of(line.getOptionValue(TARGET)), unfinished -> {
            try (CsvWriter out = CsvWriter.builder().build(unfinished)) {
                rows.forEach(out::writeRecord);
            }
        });
    }

    private static CommandLine parse(List<String> words) {
        try {
            return new DefaultParser()
                    .parse(
                            new Options()
                                    .addOption(PERCENTILES)
                                    .addOption(FIGURES)
                                    .addOption(TARGET),
                            words.toArray(String[]::new));
        } catch (ParseException e) {
            throw new InputException(
                    e.getMessage() + ". Ergode's stansummary takes --percentiles, --sig_figs and --csv_filename", e);
        }
    }

    private static List<List<String>> rows(Draws draws, List<String> percentiles, int figures) {
        Estimator estimator = new Estimator(draws.chains(), draws.length());
        double[][] numbers = new double[draws.columns().size()][];
        int first = draws.firstVariable();
        try (Team team = new Team(Runtime.getRuntime().availableProcessors())) {
            draws.forEachVariable(
                    team,
                    -first,
                    numbers.length - first,
                    (chains, i) -> numbers[first + i] = figures(estimator, chains, percentiles));
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(
                        Stream.of("name", "Mean", "MCSE", "StdDev", "MAD"),
                        percentiles.stream().map(each -> each + "%"),
                        Stream.of("ESS_bulk", "ESS_tail", "R_hat"))
                .flatMap(part -> part)
                .toList());
        for (Variable variable : Variable.of(draws.columns())) {
            for (int column : variable.byRows()) {
                String indexes = variable.shape().isEmpty()
                        ? ""
                        : variable.indexesOf(column - variable.first())
                                .toString()
                                .replace(" ", "");
                rows.add(Stream.concat(
                                Stream.of(variable.name() + indexes),
                                Arrays.stream(numbers[column]).mapToObj(value -> OutputFile.number(value, figures)))
                        .toList());
            }
        }
        return rows;
    }

    private static double[] figures(Estimator estimator, double[][] chains, List<String> percentiles) {
        Estimate estimate = estimator.estimate("", "", chains);
        double[] all = Draws.pooled(chains);
        double[] distances =
                Arrays.stream(all).map(x -> Math.abs(x - estimate.median())).toArray();
        return Stream.of(
                        DoubleStream.of(
                                estimate.mean(),
                                estimate.mcseMean(),
                                estimate.sd(),
                                MAD_FACTOR * Statistics.quantile(distances, 0.5)),
                        percentiles.stream()
                                .mapToDouble(each -> Statistics.quantile(all, Double.parseDouble(each) / 100)),
                        DoubleStream.of(estimate.essBulk(), estimate.essTail(), estimate.rhat()))
                .flatMapToDouble(part -> part)
                .toArray();
    }
}
