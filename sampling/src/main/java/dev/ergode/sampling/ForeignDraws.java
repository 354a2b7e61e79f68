package dev.ergode.sampling;

import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.draws.CsvRows;
import dev.ergode.draws.Draws;
import dev.ergode.draws.StanCsv;
import dev.ergode.model.InputException;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Stan CSV files that another program wrote, with what their comments tell of the run. */
record ForeignDraws(Manifest manifest, Draws draws) {
    // The first file that CmdStan names is the data's.
    private static final List<String> SHARED_KEYS =
            List.of("model", "method", "num_samples", "thin", "file", StanCsv.FINGERPRINT);

    static ForeignDraws read(List<Path> files, Team team) {
        CsvRows[] opened = new CsvRows[files.size()];
        team.forEach(opened.length, i -> opened[i] = CsvRows.open(files.get(i)).withoutWarmup());
        List<CsvRows> chains = List.of(opened);
        List<String> columns = List.of();
        for (int i = 0; i < files.size(); i++) {
            InputException.require(chains.get(i).count() > 0, files.get(i) + " has no draws");
            List<String> own = chains.get(i).columns();
            columns = i == 0 ? own : columns;
            InputException.require(
                    own.getFirst().endsWith("__"),
                    files.get(i) + " is not Stan CSV, whose first column is one such as lp__");
            InputException.require(
                    own.equals(columns), severalRuns(files.getFirst(), files.get(i), "have different columns"));
        }
        List<Map<String, String>> configurations =
                chains.stream().map(CsvRows::configuration).toList();
        requireOneRun(files, configurations);
        Draws draws = Draws.ofFiles(columns, chains, team);
        requireNoCopies(files, draws);
        List<String> names =
                draws.columns().subList(draws.firstVariable(), draws.columns().size());
        InputException.require(!names.isEmpty(), files.getFirst() + " has no variables");
        Map<String, String> configuration = configurations.getFirst();
        Settings settings = new Settings();
        settings.chains = files.size();
        settings.seed = number(configuration, "seed", 0);
        settings.maxDepth = (int) number(configuration, "max_depth", settings.maxDepth);
        String method = configuration.getOrDefault("method", "sample");
        List<Finding> doubts = method.equals("sample")
                ? List.of()
                : List.of(new Finding(
                        Verdict.DOUBTFUL,
                        "These draws are from the method " + method + ", whose error the checks cannot see.",
                        "Sample, for results to rely on."));
        List<String> notes = IntStream.range(0, files.size())
                .filter(i -> opened[i].isUnfinished())
                .mapToObj(i ->
                        "the last row of " + files.get(i) + " has no line end, so it may be cut short, and is left out")
                .toList();
        return new ForeignDraws(
                Manifest.ofDraws(
                        settings,
                        new ModelFacts("", names.size(), names, names, 0, notes),
                        draws.length(),
                        0,
                        0,
                        Gaps.NONE,
                        new Origin(Origin.FOREIGN, doubts)),
                draws);
    }

    /** A folder that is used again collects the chains of several runs, which R-hat may not tell apart. */
    private static void requireOneRun(List<Path> files, List<Map<String, String>> configurations) {
        List<String> ids =
                configurations.stream().map(each -> each.getOrDefault("id", "")).toList();
        // Chains that are started by hand all have the default id.
        boolean numbered = Set.copyOf(ids).size() > 1;
        for (int i = 1; i < files.size(); i++) {
            for (String key : SHARED_KEYS) {
                InputException.require(
                        Objects.equals(
                                configurations.get(i).get(key),
                                configurations.getFirst().get(key)),
                        severalRuns(files.getFirst(), files.get(i), "differ in the setting " + key));
            }
            int first = ids.indexOf(ids.get(i));
            InputException.require(
                    !numbered || first == i,
                    severalRuns(files.get(first), files.get(i), "are both chain " + ids.get(i)));
        }
    }

    private static void requireNoCopies(List<Path> files, Draws draws) {
        double[][] energies = draws.columns().contains("energy__") ? draws.column("energy__") : new double[0][];
        for (int i = 0; i < energies.length; i++) {
            for (int j = 0; j < i; j++) {
                if (Arrays.equals(energies[j], energies[i]) && Statistics.variance(energies[i]) > 0) {
                    throw new InputException(severalRuns(files.get(j), files.get(i), "hold the same draws"));
                }
            }
        }
    }

    private static String severalRuns(Path one, Path other, String sign) {
        return one + " and " + other + " " + sign + ", so they are not chains of one run; give each run its own folder";
    }

    private static long number(Map<String, String> configuration, String key, long absent) {
        String text = configuration.getOrDefault(key, "");
        return text.matches("-?\\d{1,18}") ? Long.parseLong(text) : absent;
    }
}
