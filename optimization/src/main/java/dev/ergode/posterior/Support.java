package dev.ergode.posterior;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where the density is not zero: a classifier of the widest margin, since such an edge is sharp. */
final class Support {
    // Much more amplitude than margin, and a long scale: an edge is taken for flat until points show otherwise.
    private static final double AMPLITUDE = 1e5;
    private static final double WIDTH = 8;
    private static final double JITTER = 1e-10;
    private static final int MOST_STEPS = 40;

    private final Frame frame;
    private final RationalKernel kernel;
    private final double[] weights;
    /** A score that is about an sd from the edge. */
    private final double depth;
    /** How many points lie just outside. */
    private final long pins;

    private Support(
            Frame frame, RationalKernel kernel, double[] weights, List<double[]> inside, List<double[]> outside) {
        this.frame = frame;
        this.kernel = kernel;
        this.weights = weights;
        depth = Statistics.quantile(inside.stream().mapToDouble(this::score).toArray(), 0.75);
        pins = outside.stream().filter(this::isNear).count();
    }

    /** Minimises the squared hinge loss by Newton's method, each step a regression on the points within the margin (Chapelle 2007). */
    static Support between(List<double[]> inside, List<double[]> outside, Frame near) {
        double width = WIDTH * Math.sqrt(near.scales().length);
        Frame frame = new Frame(
                near.centre(),
                Arrays.stream(near.scales()).map(scale -> width * scale).toArray());
        List<double[]> all = Stream.concat(inside.stream(), outside.stream()).toList();
        Matrix rows = frame.rows(all);
        Matrix covariances = kernel(rows).at(rows).values();
        IntToDoubleFunction label = i -> i < inside.size() ? 1 : -1;
        int[] active = IntStream.range(0, all.size()).toArray();
        for (int step = 1; ; step++) {
            Matrix system = Matrix.byRows(active.length, active.length);
            for (int i = 0; i < active.length; i++) {
                for (int j = 0; j < active.length; j++) {
                    system.set(
                            i,
                            j,
                            i == j
                                    ? covariances.get(active[i], active[j]) * (1 + JITTER) + 1
                                    : covariances.get(active[i], active[j]));
                }
            }
            double[] weights = Cholesky.of(system)
                    .solve(Arrays.stream(active).mapToDouble(label).toArray());
            double[] scores = new double[all.size()];
            for (int i = 0; i < active.length; i++) {
                Kernels.best().axpy(weights[i], covariances.row(active[i]), scores);
            }
            int[] next = IntStream.range(0, all.size())
                    .filter(i -> scores[i] * label.applyAsDouble(i) < 1)
                    .toArray();
            if (step == MOST_STEPS || next.length == 0 || Arrays.equals(next, active)) {
                return new Support(
                        frame,
                        kernel(frame.rows(
                                Arrays.stream(active).mapToObj(all::get).toList())),
                        weights,
                        inside,
                        outside);
            }
            active = next;
        }
    }

    private static RationalKernel kernel(Matrix anchors) {
        int d = anchors.columns() - 1;
        Matrix metric = Matrix.byRows(d + 1, d);
        for (int j = 0; j < d; j++) {
            metric.set(j, j, 1);
        }
        return new RationalKernel(AMPLITUDE, 0, metric, anchors);
    }

    boolean holds(double[] position) {
        return score(position) > 0;
    }

    /** Whether it lies between the nearest points on either side. */
    boolean isMarginal(double[] position) {
        return Math.abs(score(position)) < 1;
    }

    /** Inside or not far out. Away from the points that pin it, an edge may be wrong by far more than its margin. */
    boolean isNear(double[] position) {
        return score(position) > -Math.max(1, depth / 2);
    }

    /** The share of a draw that may be on the wrong side. An edge is placed to about its dimension over its pins. */
    double doubt(double[] position) {
        return score(position) < depth / 2 ? Math.min(1, 0.5 * position.length / (pins + 1)) : 0;
    }

    /** It is 1 and −1 at the nearest points inside and outside. */
    private double score(double[] position) {
        return Kernels.best()
                .dot(kernel.at(frame.rows(List.of(position))).values().row(0), weights);
    }
}
