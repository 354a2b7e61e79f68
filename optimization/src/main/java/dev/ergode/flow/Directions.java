package dev.ergode.flow;

import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/** Finds orthonormal directions along which points are furthest from normal, in the Wasserstein distance. */
final class Directions {
    private static final double FIRST_STEP = 1;
    private static final double LEAST_GAIN = 1e-3;

    private final Matrix points;
    private final Matrix transposed;
    private final double[] quantiles;

    /** Directions, their mean squared distance, and how far each projection is from its normal quantile. */
    private record Trial(Matrix directions, double distance, Matrix residuals) {}

    private Directions(Matrix points) {
        this.points = points;
        this.transposed = points.transposed();
        this.quantiles = new double[points.rows()];
        Arrays.setAll(quantiles, i -> Statistics.normalQuantile((i + 0.5) / quantiles.length));
    }

    /** The directions as rows, after at most the given steps of ascent from random ones. */
    static Matrix find(Matrix points, int count, int steps, RandomStream random) {
        double[][] gaussian = new double[count][points.columns()];
        for (double[] row : gaussian) {
            random.fillNormal(row);
        }
        Matrix start = Decompositions.orthonormalRows(Matrix.of(gaussian));
        return steps == 0 || points.columns() == 1 ? start : new Directions(points).ascend(start, steps);
    }

    /** Gradient ascent on the Stiefel manifold, which returns to it by a QR decomposition after each step. */
    private Matrix ascend(Matrix start, int steps) {
        Trial current = measure(start);
        double length = FIRST_STEP;
        for (int step = 0; step < steps; step++) {
            Matrix moved = tangent(current);
            for (int k = 0; k < moved.rows(); k++) {
                moved.scaleRow(k, length);
                Kernels.best().axpy(1, current.directions.row(k), 0, moved.array(), moved.start(k), moved.columns());
            }
            Trial next = measure(Decompositions.orthonormalRows(moved));
            double gain = next.distance / current.distance - 1;
            length *= gain > 0 ? 2 : 0.25;
            current = gain > 0 ? next : current;
            if (gain > 0 && gain < LEAST_GAIN) {
                break;
            }
        }
        return current.directions;
    }

    /** With the order of the projections held fixed, the gradient is G; its part along the manifold is G − A·Gᵀ·A. */
    private Matrix tangent(Trial trial) {
        Matrix gradient = trial.residuals.times(points);
        Matrix normal = trial.directions.timesTransposed(gradient).times(trial.directions);
        for (int k = 0; k < gradient.rows(); k++) {
            Kernels.best().axpy(-1, normal.row(k), 0, gradient.array(), gradient.start(k), gradient.columns());
            gradient.scaleRow(k, 2.0 / quantiles.length);
        }
        return gradient;
    }

    private Trial measure(Matrix directions) {
        Matrix residuals = directions.times(transposed);
        double sum = 0;
        for (int k = 0; k < residuals.rows(); k++) {
            double[] projections = residuals.row(k);
            int[] order = Statistics.order(projections);
            for (int rank = 0; rank < order.length; rank++) {
                projections[order[rank]] -= quantiles[rank];
            }
            sum += Kernels.best().dot(projections, projections);
            residuals.setRow(k, projections);
        }
        return new Trial(directions, sum / quantiles.length, residuals);
    }
}
