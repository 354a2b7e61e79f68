package dev.ergode.sampling;

import dev.ergode.adaptation.Start;
import dev.ergode.adaptation.Warmup;
import dev.ergode.dynamics.Kernel;
import dev.ergode.dynamics.Metric;
import dev.ergode.dynamics.Transition;
import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.numerics.RandomStream;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;
import java.util.Arrays;

/**
 * One Markov chain, which is advanced a gradient at a time by {@link #ask} and {@link #tell}.
 *
 * <p>Its saved state is that of the start of the transition under way, which a transition does not touch until it
 * ends. So it can be saved between any two gradients, and a restored chain repeats the transition exactly.
 */
final class Chain {
    private static final int GUESSES = 100;

    final Recorder recorder;
    private final int index;
    private final Potential potential;
    private final Settings settings;
    private final Kernel kernel;
    private final RandomStream random;
    private final Warmup warmup;
    private final Point current;
    private byte[] savedRandom;
    private boolean started;
    private boolean inTransition;
    private int draws;
    private long gradients;
    private long rejections;
    private String firstRejection = "";
    private long warmupNanos;
    private long samplingNanos;

    Chain(int index, Potential potential, Settings settings, Kernel kernel, RandomStream random, Recorder recorder) {
        this.index = index;
        this.potential = potential;
        this.settings = settings;
        this.kernel = kernel;
        this.random = random;
        this.recorder = recorder;
        this.warmup = new Warmup(potential.dimension(), settings.warmup, settings.targetAcceptance, settings.lowRank);
        this.current = new Point(potential.dimension());
        this.savedRandom = random.save();
    }

    boolean isStarted() {
        return started;
    }

    /** Finds the first point, metric and step size. If the batch throws, the chain stays unstarted. */
    void start(Batch batch) {
        random.restore(savedRandom);
        long[] evaluations = {0};
        Batch counted = (points, count) -> {
            batch.evaluate(points, count);
            evaluations[0] += count;
        };
        Start search = new Start(counted, random, current.dimension());
        Metric metric;
        if (settings.starts.isEmpty()) {
            guess(counted);
            Faults.requireGradient(potential, counted, current, random);
            metric = search.descend(current);
        } else {
            double[] given = settings.starts.get(index % settings.starts.size());
            System.arraycopy(given, 0, current.position, 0, given.length);
            counted.evaluate(current);
            if (!current.isFinite()) {
                throw new SamplingException("chain " + (index + 1) + " cannot start where it was told to: "
                        + Faults.describe(potential, current));
            }
            metric = Start.metricAt(current);
        }
        if (settings.inverseMetric != null) {
            metric = Metric.diagonal(
                    Arrays.stream(settings.inverseMetric).map(Math::sqrt).toArray(), false);
        }
        Double stepSize = settings.stepSize;
        warmup.start(metric, stepSize != null ? stepSize : search.stepSize(current, metric, settings.targetAcceptance));
        gradients = evaluations[0];
        started = true;
        savedRandom = random.save();
        finishIfTuned();
    }

    private void guess(Batch batch) {
        for (int attempt = 0; attempt < GUESSES; attempt++) {
            potential.guess(random, current.position);
            batch.evaluate(current);
            if (current.isFinite()) {
                return;
            }
        }
        throw new SamplingException("none of " + GUESSES + " random starting points is usable; at the last, "
                + Faults.describe(potential, current)
                + ". Give a starting point, or transform the variables so that all values are allowed");
    }

    /** The next point to evaluate. */
    Point ask() {
        if (!inTransition) {
            kernel.begin(current, warmup.metric(), stepSize(), random);
            inTransition = true;
        }
        return kernel.pending();
    }

    private double stepSize() {
        return warmup.isOver() ? kernel.settle(warmup.stepSize(), warmup.metric()) : warmup.stepSize();
    }

    /** Uses the evaluation of the point last asked for. */
    void tell() {
        if (kernel.advance()) {
            endTransition();
        }
    }

    private void endTransition() {
        Transition transition = kernel.finish(current);
        inTransition = false;
        savedRandom = random.save();
        gradients += transition.steps();
        Faults.requireBounded(potential, current);
        potential.check(current.position);
        if (!warmup.isOver()) {
            warmup.learn(transition, current);
            finishIfTuned();
            return;
        }
        if (transition.divergent() && !kernel.pending().isFinite() && rejections++ == 0) {
            firstRejection = Faults.describe(potential, kernel.pending());
        }
        draws++;
        recorder.record(current, transition);
    }

    private void finishIfTuned() {
        if (warmup.isOver()) {
            Faults.requireDecaying(potential, current);
            recorder.endWarmup(stepSize(), warmup.metric());
        }
    }

    /** Whether a fresh evaluation at the chain's position gives what it gave before, up to rounding. */
    boolean agreesWith(Batch batch) {
        if (!started) {
            return true;
        }
        Point fresh = new Point(current.dimension());
        fresh.copyFrom(current);
        batch.evaluate(fresh);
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
        return started && warmup.isOver();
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

    double warmupSeconds() {
        return warmupNanos / 1e9;
    }

    double samplingSeconds() {
        return samplingNanos / 1e9;
    }

    void write(StateWriter out) throws IOException {
        out.writeBlob(savedRandom);
        out.writeBoolean(started);
        out.writeDoubles(current.position);
        out.writeDoubles(current.gradient);
        out.writeDouble(current.value);
        out.writeInt(draws);
        out.writeLong(gradients);
        out.writeLong(rejections);
        out.writeUTF(firstRejection);
        out.writeLong(warmupNanos);
        out.writeLong(samplingNanos);
        warmup.write(out);
    }

    void read(StateReader in) throws IOException {
        savedRandom = in.readBlob();
        random.restore(savedRandom);
        started = in.readBoolean();
        in.readDoubles(current.position);
        in.readDoubles(current.gradient);
        current.value = in.readDouble();
        draws = in.readInt();
        gradients = in.readLong();
        rejections = in.readLong();
        firstRejection = in.readUTF();
        warmupNanos = in.readLong();
        samplingNanos = in.readLong();
        warmup.read(in);
    }
}
