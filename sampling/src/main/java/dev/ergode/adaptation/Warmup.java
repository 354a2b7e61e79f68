package dev.ergode.adaptation;

import dev.ergode.dynamics.Metric;
import dev.ergode.dynamics.Transition;
import dev.ergode.model.Point;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One chain's step size and metric, and their tuning over a fixed number of transitions.
 *
 * <p>The metric is estimated at the ends of segments that grow geometrically, each time from the last two. The rest of
 * the warm-up tunes only the step size. It serves any kernel that reports an acceptance statistic.
 */
public final class Warmup {
    private static final double METRIC_SHARE = 0.8;
    private static final double SEGMENT_GROWTH = 1.6;
    private static final int FIRST_SEGMENT = 4;

    /** Until this share of the warm-up is over, a new metric is too unlike the old for the step size to carry over. */
    private static final double EARLY_SHARE = 0.15;

    /** A step size fitted to a new metric in fewer transitions than this is worse than keeping the old pair. */
    private static final int MIN_FINAL_TRANSITIONS = 10;

    /** This step turns a standard normal a quarter round. Exact as that is, acceptance alone would never stop it. */
    public static final double LARGEST_FITTED_STEP = Math.sqrt(2);

    private final int length;
    private final int[] segmentEnds;
    private final DualAveraging steps;
    private @Nullable FisherWindow window;
    private Metric metric;
    private int done;

    /** What of the metric is learnt, and whether gradients help with that. */
    public record Learning(boolean scales, boolean correlations, boolean fromGradients) {}

    public Warmup(int dimension, int length, double targetAcceptance, Learning learning) {
        this.length = length;
        this.segmentEnds = segmentEnds(length);
        this.steps = new DualAveraging(targetAcceptance);
        this.window = segmentEnds.length == 0 || !learning.scales
                ? null
                : new FisherWindow(dimension, learning.correlations, learning.fromGradients);
        this.metric = Metric.unit(dimension);
    }

    private static int[] segmentEnds(int length) {
        int[] ends = new int[64];
        int first = ends.length;
        double last = Math.min(METRIC_SHARE * length, length - MIN_FINAL_TRANSITIONS);
        for (double end = last; end >= FIRST_SEGMENT; end /= SEGMENT_GROWTH) {
            ends[--first] = (int) end;
        }
        return Arrays.copyOfRange(ends, first, ends.length);
    }

    public void start(Metric metric, double stepSize) {
        this.metric = metric;
        steps.restart(stepSize);
    }

    public boolean isOver() {
        return done == length;
    }

    /** The number of warm-up transitions so far. */
    public int done() {
        return done;
    }

    public Metric metric() {
        return metric;
    }

    public double stepSize() {
        return Math.min(isOver() ? steps.average() : steps.step(), largestStep());
    }

    private double largestStep() {
        return metric.isFitted() ? LARGEST_FITTED_STEP : Double.POSITIVE_INFINITY;
    }

    /** Learns from a transition that ended at the point. */
    public void learn(Transition transition, Point point) {
        done++;
        steps.learn(transition, largestStep());
        if (window == null) {
            return;
        }
        if (transition.moved()) {
            window.add(point);
        }
        int segment = Arrays.binarySearch(segmentEnds, done);
        if (segment < 0) {
            return;
        }
        metric = window.estimate(metric);
        window.nextSegment();
        if (done < Math.max(EARLY_SHARE * length, 2 * MIN_FINAL_TRANSITIONS)) {
            steps.restart(steps.average());
        } else {
            steps.restartAverage();
        }
        if (segment == segmentEnds.length - 1) {
            window = null;
        }
    }

    public void write(StateWriter out) throws IOException {
        out.writeInt(done);
        steps.write(out);
        out.writeDoubles(metric.scales());
        out.writeMatrix(metric.directions());
        out.writeDoubles(metric.stretches());
        out.writeBoolean(metric.isFitted());
        out.writeBoolean(window != null);
        if (window != null) {
            window.write(out);
        }
    }

    /** Restores the state into a new warm-up with the same settings. */
    public void read(StateReader in) throws IOException {
        done = in.readInt();
        steps.read(in);
        metric = new Metric(in.readDoubles(), in.readMatrix(), in.readDoubles(), in.readBoolean());
        if (in.readBoolean() && window != null) {
            window.read(in);
        } else {
            window = null;
        }
    }
}
