package dev.ergode.sampling;

import static dev.ergode.model.InputException.require;

import dev.ergode.dynamics.Method;
import dev.ergode.dynamics.Scheme;
import dev.ergode.model.Potential;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Draws from exp(−f).
 *
 * {@snippet :
 * Fit fit = Sampler.nuts().seed(1).sample(Potential.of(1, (x, gradient) -> {
 *     gradient[0] = x[0];
 *     return x[0] * x[0] / 2;
 * }));
 * }
 *
 * <p>A sampler is immutable: each setter returns a new one, and throws {@link dev.ergode.model.InputException} for a
 * value out of range. The draws depend on the seed and the settings, and never on the threads.
 */
public final class Sampler {
    private static final int MAX_CHAINS = 1000;
    private static final int MAX_THREADS = 1024;
    private static final int MAX_DEPTH = 30;
    private static final int MAX_TRANSITIONS = 1_000_000_000;

    final Settings settings;
    final Goal goal;
    final Controls controls;
    final @Nullable Path output;

    private Sampler(Settings settings, Goal goal, Controls controls, @Nullable Path output) {
        this.settings = settings;
        this.goal = goal;
        this.controls = controls;
        this.output = output;
    }

    /** The No-U-Turn sampler with a low-rank Fisher metric: four chains of 1,000 draws, on all processors. */
    public static Sampler nuts() {
        return of(Method.NUTS);
    }

    /** Any method, which tunes whatever is not set. */
    public static Sampler of(Method method) {
        return new Sampler(new Settings(), new Goal(0, 0), Controls.defaults(), null)
                .with(changed -> changed.method = method);
    }

    /** Without a seed each run makes one up, which {@link Fit#seed} tells. */
    public Sampler seed(long seed) {
        return with(changed -> changed.seed = seed);
    }

    public Sampler chains(int chains) {
        requireWithin("chains", chains, 1, MAX_CHAINS);
        return with(changed -> changed.chains = chains);
    }

    public int chains() {
        return settings.chains;
    }

    /** The transitions that each chain spends on tuning, and discards. */
    public Sampler warmup(int warmup) {
        requireWithin("warmup", warmup, 0, MAX_TRANSITIONS);
        return with(changed -> changed.warmup = warmup);
    }

    /** A trajectory has fewer than 2 to this power steps. */
    public Sampler maxDepth(int maxDepth) {
        requireWithin("the maximum depth", maxDepth, 1, MAX_DEPTH);
        return with(changed -> changed.maxDepth = maxDepth);
    }

    /** The mean acceptance statistic to tune the step size for. A higher one gives smaller steps. */
    public Sampler targetAcceptance(double target) {
        require(target > 0 && target < 1, "the target acceptance must lie between 0 and 1, not " + target);
        return with(changed -> changed.targetAcceptance = target);
    }

    /** Whether the metric corrects correlations too, as it does by default, or only each variable's scale. */
    public Sampler lowRank(boolean lowRank) {
        return with(changed -> changed.lowRank = lowRank);
    }

    /** Without adaptation the metric stays the {@linkplain #inverseMetric given} one, or else the unit one. */
    public Sampler adaptMetric(boolean adapt) {
        return with(changed -> changed.adaptMetric = adapt);
    }

    /** The relative error of the variances that a method without a Metropolis test tunes its step size for. */
    public Sampler bias(double tolerance) {
        require(tolerance > 0 && tolerance <= 1, "the bias must be above 0 and at most 1, not " + tolerance);
        return with(changed -> changed.bias = tolerance);
    }

    /** The steps between draws, exactly. */
    public Sampler steps(int steps) {
        requireWithin("steps", steps, 1, MAX_TRANSITIONS);
        return with(changed -> changed.steps = steps);
    }

    /** The steps between draws times their size. For a Hamiltonian trajectory it varies by a quarter. */
    public Sampler length(double length) {
        requirePositive("the length", length);
        return with(changed -> changed.length = length);
    }

    /** The rate at which a lasting momentum is forgotten, for each unit of length. */
    public Sampler friction(double friction) {
        requirePositive("the friction", friction);
        return with(changed -> changed.friction = friction);
    }

    public Sampler scheme(Scheme scheme) {
        return with(changed -> changed.scheme = scheme);
    }

    /** Draws from exp(−f / temperature). */
    public Sampler temperature(double temperature) {
        requirePositive("the temperature", temperature);
        return with(changed -> changed.temperature = temperature);
    }

    /** Parallel tempering: each chain also runs at hotter temperatures, and so crosses between separate modes. */
    public Sampler temperatures(int count) {
        requireWithin("temperatures", count, 1, MAX_CHAINS);
        return with(changed -> changed.temperatures = count);
    }

    /** The last of the {@link #temperatures}, which rise geometrically. */
    public Sampler hottest(double temperature) {
        requirePositive("the hottest temperature", temperature);
        return with(changed -> changed.hottest = temperature);
    }

    /** The step size, in the metric's units. NUTS and WALNUTS only start from it, unless there is no warm-up. */
    public Sampler stepSize(double stepSize) {
        requirePositive("the step size", stepSize);
        return with(changed -> changed.stepSize = stepSize);
    }

    /** The diagonal inverse mass matrix to start from; with no warm-up, the one to use. */
    public Sampler inverseMetric(double... variances) {
        require(Arrays.stream(variances).allMatch(Sampler::isPositive), "the inverse metric must be positive numbers");
        return with(changed -> changed.inverseMetric = variances.clone());
    }

    /** Where the chains start, in place of the search for good points: one point for all, or one for each. */
    public Sampler start(double[]... points) {
        require(
                Arrays.stream(points).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite),
                "a starting point must be finite");
        return with(changed ->
                changed.starts = Arrays.stream(points).map(double[]::clone).toList());
    }

    /** Keeps only these variables. A stem such as {@code theta} stands for all of {@code theta.1}, {@code theta.2}, …. */
    public Sampler variables(String... names) {
        return with(changed -> changed.variables = List.of(names));
    }

    /** The draws for each chain; with {@link #untilEss}, their limit. */
    public Sampler draws(int draws) {
        requireWithin("draws", draws, 1, MAX_TRANSITIONS);
        return new Sampler(settings, new Goal(draws, goal.ess()), controls, output);
    }

    /** Samples until every variable's bulk and tail effective sample size, over all chains, is at least this. */
    public Sampler untilEss(int ess) {
        requireWithin("the effective sample size", ess, 1, MAX_TRANSITIONS);
        return new Sampler(settings, new Goal(goal.draws(), ess), controls, output);
    }

    public Sampler threads(int threads) {
        requireThreads(threads);
        return with(controls.withThreads(threads));
    }

    /** Stops within a gradient of this much time, and keeps the draws so far. */
    public Sampler timeLimit(Duration limit) {
        require(limit.isPositive(), "the time limit must be positive");
        return with(controls.withTimeLimit(limit));
    }

    /**
     * Stops when the condition holds, as it does when the calling thread is interrupted. Any thread may test the
     * condition, after every gradient, so it should be as quick as reading a flag.
     */
    public Sampler stopWhen(BooleanSupplier condition) {
        return with(controls.withStop(condition));
    }

    /** Calls the listener about ten times a second, on the thread that samples, while the chains wait. */
    public Sampler onProgress(Consumer<Progress> listener) {
        return with(controls.withListener(listener));
    }

    /** Has the chains run elsewhere, to the same draws. Checks, checkpoints and the output stay here. */
    public Sampler on(ChainExecutor executor) {
        return with(controls.withExecutor(executor));
    }

    /** What decides the draws, in a form that can be sent to another machine. */
    public Portable portable() {
        return new Portable(settings, goal);
    }

    /** A sampler without its threads, listeners, time limit and folder. */
    public static final class Portable implements Serializable {
        private static final long serialVersionUID = 1;

        private final Settings settings;
        private final Goal goal;

        private Portable(Settings settings, Goal goal) {
            this.settings = settings;
            this.goal = goal;
        }

        public Sampler sampler() {
            return new Sampler(settings, goal, Controls.defaults(), null);
        }
    }

    /** Streams the draws to a folder that is absent or empty, with checkpoints for {@link #resume}. */
    public Sampler output(Path folder) {
        return new Sampler(settings, goal, controls, folder);
    }

    /**
     * Runs the chains.
     *
     * @throws dev.ergode.model.SamplingException if the density has no usable starting point, or seems improper
     * @throws UncheckedIOException if the output cannot be written; the run can then be resumed
     */
    public Fit sample(Potential potential) {
        Runner runner = runner(potential);
        try {
            if (output == null) {
                return runner.runInMemory();
            }
            try (RunFolder folder = RunFolder.create(output)) {
                return runner.runIn(folder, null);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Runs a chain for each listener, which takes its rows; nothing is kept or checked.
     *
     * @param firstChain the index of the first among all of the seed's chains, so that processes can share those out
     */
    public void stream(Potential potential, int firstChain, List<? extends ChainListener> listeners) {
        require(goal.ess() == 0 && output == null, "streamed chains have no folder, and stop at a number of draws");
        chains(listeners.size()).with(changed -> changed.firstChain = firstChain).runner(potential).stream(listeners);
    }

    private Runner runner(Potential potential) {
        require(
                potential.dimension() >= 1 || potential.generated() > 0,
                "the model has neither parameters nor generated values: it needs at least one dimension");
        requireFitting(potential.dimension());
        settings.requireCoherent(potential);
        return new Runner(potential, settings.completed(potential.dimension()), goal, controls);
    }

    /**
     * Continues a run with the potential that it began with, to exactly the draws of an unbroken run. Its seed and
     * settings come from the folder. So does its goal, unless this sampler has {@link #draws} or {@link #untilEss}.
     */
    public Fit resume(Path run, Potential potential) {
        try (RunFolder folder = RunFolder.reopen(run)) {
            Manifest earlier = Manifest.read(run);
            require(
                    earlier.origin().isChains(),
                    run + " was made by " + earlier.origin().command()
                            + " in one go, and cannot be resumed: run that again");
            Goal wanted = goal.draws() + goal.ess() == 0 ? earlier.goal() : goal;
            return new Runner(potential, earlier.settings(), wanted, controls).runIn(folder, earlier);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void requireFitting(int dimension) {
        double[] variances = settings.inverseMetric;
        require(
                variances == null || variances.length == dimension,
                "the inverse metric needs " + dimension + " values");
        int starts = settings.starts.size();
        require(starts <= 1 || starts == settings.chains, "give one starting point, or one for each of the chains");
        for (double[] start : settings.starts) {
            require(start.length == dimension, "a starting point needs " + dimension + " values, not " + start.length);
        }
    }

    public static void requireThreads(int threads) {
        requireWithin("threads", threads, 1, MAX_THREADS);
    }

    private static void requireWithin(String what, int value, int least, int most) {
        require(value >= least && value <= most, what + " must be from " + least + " to " + most + ", not " + value);
    }

    private static void requirePositive(String what, double value) {
        require(isPositive(value), what + " must be a positive number, not " + value);
    }

    private static boolean isPositive(double value) {
        return value > 0 && Double.isFinite(value);
    }

    private Sampler with(Consumer<Settings> change) {
        Settings changed = settings.clone();
        change.accept(changed);
        return new Sampler(changed, goal, controls, output);
    }

    private Sampler with(Controls changed) {
        return new Sampler(settings, goal, changed, output);
    }
}
