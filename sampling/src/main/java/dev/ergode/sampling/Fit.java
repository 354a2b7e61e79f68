package dev.ergode.sampling;

import dev.ergode.diagnostics.Dynamics;
import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Summary;
import dev.ergode.diagnostics.SummaryText;
import dev.ergode.draws.CsvRows;
import dev.ergode.draws.Draws;
import dev.ergode.dynamics.Method;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.numerics.Team;
import dev.ergode.store.RunFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The result of a run: its draws, their summary, and how it ended. Safe for use from several threads. */
public final class Fit {
    private final Manifest manifest;
    private final Draws draws;
    private final @Nullable Path folder;
    private final int threads;
    private @Nullable Summary summary;
    /** Whether this process made the run, and so may leave its summary in the folder. */
    private boolean own;

    Fit(Manifest manifest, Draws draws, @Nullable Path folder, int threads) {
        this.manifest = manifest;
        this.draws = draws;
        this.folder = folder;
        this.threads = threads;
    }

    Fit asOwn() {
        own = true;
        return this;
    }

    /** Reads the chains of one run from Stan CSV files that any program wrote. Saved warm-ups are left out. */
    public static Fit ofFiles(List<Path> files) {
        InputException.require(!files.isEmpty(), "name at least one file of draws");
        files.forEach(
                file -> InputException.require(Files.isRegularFile(file), file + " does not exist, or is not a file"));
        return ofForeign(files, null, Runtime.getRuntime().availableProcessors());
    }

    private static Fit ofForeign(List<Path> files, @Nullable Path folder, int threads) {
        try (Team team = new Team(Math.min(threads, files.size()))) {
            ForeignDraws foreign = ForeignDraws.read(files, team);
            return new Fit(foreign.manifest(), foreign.draws(), folder, threads);
        }
    }

    /** Reads a run folder, even one that is still being written; or CmdStan's draws, from a file or all of a folder. */
    public static Fit open(Path folder) {
        return open(folder, Runtime.getRuntime().availableProcessors());
    }

    /** Reads a run folder, and will summarise it on this many threads. */
    public static Fit open(Path folder, int threads) {
        Sampler.requireThreads(threads);
        List<Path> foreign = RunFolder.hasManifest(folder) ? List.of() : CsvRows.filesAt(folder);
        if (!foreign.isEmpty()) {
            return ofForeign(foreign, folder, threads);
        }
        Manifest manifest = Manifest.read(folder);
        List<String> columns = Selection.columns(manifest.model().names());
        Optional<Summary> kept =
                manifest.status() == Status.FINISHED ? KeptSummary.find(folder, manifest.model()) : Optional.empty();
        CsvRows[] chains = new CsvRows[manifest.settings().chains];
        try (Team team = new Team(Math.min(threads, chains.length))) {
            team.forEach(chains.length, chain -> {
                Path file = RunFolder.chainFile(folder, chain);
                int expected = manifest.draws().get(chain);
                chains[chain] = kept.isPresent() ? CsvRows.counted(file, expected) : CsvRows.open(file);
                InputException.require(
                        manifest.status() == Status.RUNNING || chains[chain].count() == expected,
                        file + " has " + chains[chain].count() + " draws, but the run wrote " + expected);
                chains[chain].requireColumns(columns);
            });
            // With its summary at hand, a large run is seldom read whole.
            Draws draws = kept.isPresent()
                    ? new Draws(columns, List.of(chains))
                    : Draws.ofFiles(columns, List.of(chains), team);
            Fit fit = new Fit(manifest, draws, folder, threads);
            fit.summary = kept.orElse(null);
            return fit;
        }
    }

    /** The names of the variables that were kept. */
    public List<String> names() {
        return Collections.unmodifiableList(manifest.model().names());
    }

    /** One variable, or one of the sampler's columns such as {@code lp__}, by chain and draw, in new arrays. */
    public double[][] draws(String name) {
        int labelled = manifest.model().names().contains(name)
                ? -1
                : manifest.model().labels().indexOf(name);
        return draws.column(labelled < 0 ? name : manifest.model().names().get(labelled));
    }

    /** What summaries call the variables, in the order of their names. */
    public List<String> labels() {
        return Collections.unmodifiableList(manifest.model().labels());
    }

    /** How many of the last variables are only computed from the others. */
    public int generated() {
        return manifest.model().generated();
    }

    /** Several columns by their names, on one pass over the draws. */
    public Map<String, double[][]> columns(List<String> names) {
        int[] wanted = names.stream()
                .mapToInt(draws.columns()::indexOf)
                .distinct()
                .sorted()
                .toArray();
        InputException.require(wanted.length == 0 || wanted[0] >= 0, "the draws lack one of " + Words.list(names));
        double[][][] values = read(wanted);
        return IntStream.range(0, wanted.length)
                .boxed()
                .collect(Collectors.toMap(i -> draws.columns().get(wanted[i]), i -> values[i]));
    }

    /** Every value, by column, chain and draw. */
    public double[][][] allColumns() {
        return read(IntStream.range(0, draws.columns().size()).toArray());
    }

    private double[][][] read(int[] wanted) {
        try (Team team = new Team(Math.clamp(draws.chains(), 1, threads))) {
            return draws.read(wanted, team);
        }
    }

    /** All columns, for reading many at a time. */
    public Draws draws() {
        return draws;
    }

    /** The estimates and the verdict, computed on first use. */
    public synchronized Summary summary() {
        if (summary == null) {
            try (Team team = new Team(Math.min(threads, manifest.model().names().size()))) {
                summary = Summary.of(
                        draws,
                        manifest.model().labels(),
                        manifest.model().generated(),
                        manifest.settings().maxDepth,
                        MethodChecks.smallerSteps(manifest.settings()),
                        findings(),
                        team);
            }
            if (basis().isPresent()) {
                summary = summary.restingOn(manifest.origin().sizes(), findings());
            }
            if (own && folder != null && status() == Status.FINISHED) {
                KeptSummary.keep(folder, draws, summary);
            }
        }
        return summary;
    }

    /** What the model said of how it was built, such as the rows that it left out. */
    public List<String> notes() {
        return manifest.model().notes();
    }

    /** That of the potential which was sampled. */
    public String fingerprint() {
        return manifest.model().fingerprint();
    }

    /** The command that made the draws, unless they are those of Markov chains. */
    public Optional<String> origin() {
        return manifest.origin().isChains()
                ? Optional.empty()
                : Optional.of(manifest.origin().command());
    }

    /** Whether the draws are from Stan CSV files that another program wrote. */
    public boolean isForeign() {
        return origin().equals(Optional.of(Origin.FOREIGN));
    }

    /** Whether the sampler's columns after {@code lp__} mean anything. */
    public boolean hasTrajectories() {
        return isForeign() || (origin().isEmpty() && !method().isWalk());
    }

    /** For the posterior of an expensive function: its true evaluations, and the log evidence. */
    public Optional<Basis> basis() {
        return manifest.origin().basis();
    }

    public Method method() {
        return manifest.settings().method;
    }

    public Status status() {
        return manifest.status();
    }

    /** The seed, which was made up if none was given. */
    public long seed() {
        return manifest.settings().seed();
    }

    /** Evaluations of the potential over all chains, those of the start and the warm-up included. */
    public long gradients() {
        return manifest.gradients();
    }

    /** The wall-clock time spent sampling, over all resumptions. */
    public double seconds() {
        return manifest.seconds();
    }

    /** For a method without a Metropolis test, the estimated relative error of its variances, once a draw has shown it. */
    public OptionalDouble bias() {
        return Double.isNaN(manifest.bias()) ? OptionalDouble.empty() : OptionalDouble.of(manifest.bias());
    }

    /** The summary, cut to this many rows, and any estimate of the bias. */
    public String toText(int maxRows) {
        return toText(summary().estimates(), maxRows);
    }

    /** The same with only some of its estimates. The verdict still covers them all. */
    public String toText(List<Estimate> shown, int maxRows) {
        if (origin().equals(Optional.of(Origin.MODE))) {
            return PointText.of(shown, maxRows, draws("lp__")[0][0], findings());
        }
        return SummaryText.of(summary(), shown, maxRows) + remarks();
    }

    /** Lines on the error of an inexact method, or on how an inference made its draws. */
    public String remarks() {
        String bias = bias().isEmpty()
                ? ""
                : "The method " + manifest.settings().method + " is not exact: its variances are off by about "
                        + MethodChecks.percent(manifest.bias()) + ", which mcse leaves out.\n";
        return bias + basis().map(Basis::toText).orElse("");
    }

    public Optional<Path> folder() {
        return Optional.ofNullable(folder);
    }

    @Override
    public String toString() {
        return toText(Integer.MAX_VALUE);
    }

    /** What is wrong with the run that its variables' draws do not show, and so also with anything computed from them. */
    public List<Finding> findingsOfRun() {
        List<Finding> findings = new ArrayList<>(manifest.origin().findings());
        Dynamics.of(draws, manifest.settings().maxDepth)
                .addFindings(draws.chainNumbers(), MethodChecks.smallerSteps(manifest.settings()), findings);
        return findings;
    }

    private List<Finding> findings() {
        return RunChecks.of(manifest, draws.chains(), folder);
    }
}
