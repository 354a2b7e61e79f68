package dev.ergode.sampling;

import dev.ergode.dynamics.Kernel;
import dev.ergode.dynamics.Trait;
import dev.ergode.dynamics.Transition;
import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One Markov chain, which is advanced a gradient at a time by {@link #ask} and {@link #tell}.
 *
 * <p>Its saved state is that of the start of the transition under way, which a transition does not touch until it
 * ends. So it can be saved between any two gradients, and a restored chain repeats the transition exactly.
 */
final class Chain {
    final Recorder recorder;
    final ErrorTally errors = new ErrorTally();
    private final int index;
    private final Potential potential;
    private final Settings settings;
    private final RandomStream random;
    private final Ladder ladder;
    // Those of the coldest temperature.
    private final Tuning warmup;
    private final Point current;
    private byte[] savedRandom;
    private boolean started;
    /** That of the transition under way. */
    private @Nullable Kernel kernel;

    /** A point of this transition at which the potential failed, in words. */
    private String failure = "";

    private int draws;
    private long gradients;
    private long rejections;
    private String firstRejection = "";
    private long warmupNanos;
    private long samplingNanos;

    Chain(int index, Potential potential, Settings settings, RandomStream random, Recorder recorder) {
        this.index = index;
        this.potential = potential;
        this.settings = settings;

        this.random = random;
        this.recorder = recorder;
        // With no parameters a chain only generates values, and its ladder stays idle.
        this.ladder = new Ladder(settings, Math.max(1, potential.dimension()), potential.walls());
        this.warmup = ladder.coldest().tuning();
        this.current =
                potential.dimension() == 0 ? new Point(0) : ladder.coldest().point();
        this.savedRandom = random.save();
    }

    boolean isStarted() {
        return started;
    }

    /** Finds the first point, metric and step size. If the batch throws, the chain stays unstarted. */
    void start(Batch batch) {
        started = current.dimension() == 0;
        if (started) {
            recorder.endWarmup(0, new double[0]);
            return;
        }
        random.restore(savedRandom);
        gradients = new Outset(potential, settings, random, batch).start(index, ladder);
        started = true;
        savedRandom = random.save();
        finishIfTuned();
    }

    /** The next point to evaluate. */
    Point ask() {
        if (current.dimension() == 0) {
            return current;
        }
        if (kernel == null) {
            Ladder.Rung rung = ladder.active();
            kernel = rung.tuning().kernel();
            Tuning tuning = rung.tuning();
            kernel.begin(rung.point(), tuning.geometry(tuning.metric()), tuning.stepSize(), random);
        }
        return kernel.pending();
    }

    /** Uses the evaluation of the point last asked for. */
    void tell() {
        if (current.dimension() == 0) {
            recorder.record(current, Transition.NONE, drawSeed(settings.seed(), index, draws++));
            return;
        }
        Kernel moving = Objects.requireNonNull(kernel);
        Ladder.Rung rung = ladder.active();
        Point evaluated = moving.pending();
        evaluated.divide(rung.temperature());
        if (!Double.isFinite(evaluated.value) && failure.isEmpty() && isFailure(evaluated.value)) {
            failure = rejections == 0 && isWarm() ? Faults.describe(potential, evaluated) : "more";
        }
        if (moving.advance()) {
            endTransition(moving, rung);
        }
    }

    /** Without a gradient, infinity is just a density of 0. */
    private boolean isFailure(double value) {
        return !settings.method.has(Trait.VALUES_ONLY) || value != Double.POSITIVE_INFINITY;
    }

    private void endTransition(Kernel moving, Ladder.Rung rung) {
        Transition transition = moving.finish(rung.point());
        kernel = null;
        gradients += transition.steps();
        boolean cold = rung.equals(ladder.coldest());
        Faults.requireBounded(
                potential, rung.point(), cold ? "" : ". That is at a raised temperature, so a lower --hottest may do");
        if (cold) {
            potential.check(current.position);
        }
        if (!rung.tuning().isOver()) {
            rung.tuning().learn(transition, rung.point());
            if (cold) {
                recorder.warmup(current, transition, ~drawSeed(settings.seed(), index, warmup.done()));
                finishIfTuned();
            }
        } else if (cold) {
            record(transition, moving.pending());
        }
        failure = "";
        ladder.next(random);
        savedRandom = random.save();
    }

    private void record(Transition transition, Point last) {
        if (transition.divergent() && (!failure.isEmpty() || !last.isFinite()) && rejections++ == 0) {
            firstRejection = failure.isEmpty() ? Faults.describe(potential, last) : failure;
        }
        errors.add(transition);
        recorder.record(current, transition, drawSeed(settings.seed(), index, draws++));
    }

    /** Generated values have a stream for each draw, so they do not change where a chain goes. */
    static long drawSeed(long seed, int chain, int draw) {
        return seed * 0x9e3779b97f4a7c15L + ((chain + 1L) << 32 | draw);
    }

    private void finishIfTuned() {
        if (warmup.isOver()) {
            Faults.requireDecaying(potential, current, settings.temperature);
            recorder.endWarmup(warmup.stepSize(), warmup.metric().variances());
        }
    }

    /** Whether a fresh evaluation at the chain's position gives what it gave before, up to rounding. */
    boolean agreesWith(Batch batch) {
        if (!started || current.dimension() == 0) {
            return true;
        }
        Point fresh = new Point(current.dimension());
        fresh.copyFrom(current);
        batch.evaluate(fresh);
        fresh.divide(settings.temperature);
        double[] scales = warmup.metric().scales();
        double tolerance = 1e-9 * (1 + Math.abs(current.value));
        boolean agrees = Math.abs(fresh.value - current.value) <= tolerance;
        for (int i = 0; i < scales.length; i++) {
            agrees &= Math.abs(fresh.gradient[i] - current.gradient[i]) * scales[i] <= 1000 * tolerance;
        }
        return agrees;
    }

    void addTime(long nanos) {
        if (isWarm()) {
            samplingNanos += nanos;
        } else {
            warmupNanos += nanos;
        }
    }

    boolean isWarm() {
        return started && (current.dimension() == 0 || warmup.isOver());
    }

    int draws() {
        return draws;
    }

    long transitions() {
        return (long) warmup.done() + draws;
    }

    long gradients() {
        return gradients;
    }

    /** The draws whose trajectories ended where the potential is not finite. */
    long rejections() {
        return rejections;
    }

    String firstRejection() {
        return firstRejection;
    }

    double lowestSwapRate() {
        return ladder.lowestSwapRate();
    }

    double warmupSeconds() {
        return warmupNanos / 1e9;
    }

    double samplingSeconds() {
        return samplingNanos / 1e9;
    }

    void write(StateWriter out) throws IOException {
        out.writeBlob(savedRandom);
        out.writeBoolean(started);
        out.writePoint(current);
        out.writeInt(draws);
        out.writeLong(gradients);
        out.writeLong(rejections);
        out.writeUTF(firstRejection);
        out.writeLong(warmupNanos);
        out.writeLong(samplingNanos);
        recorder.write(out);
        warmup.write(out);
        if (!settings.isPlainNuts()) {
            errors.write(out);
            ladder.write(out);
        }
    }

    void read(StateReader in) throws IOException {
        savedRandom = in.readBlob();
        random.restore(savedRandom);
        started = in.readBoolean();
        in.readPoint(current);
        draws = in.readInt();
        gradients = in.readLong();
        rejections = in.readLong();
        firstRejection = in.readUTF();
        warmupNanos = in.readLong();
        samplingNanos = in.readLong();
        recorder.read(in);
        warmup.read(in);
        if (!settings.isPlainNuts()) {
            errors.read(in);
            ladder.read(in);
        }
    }
}
