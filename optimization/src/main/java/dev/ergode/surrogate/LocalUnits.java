package dev.ergode.surrogate;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/**
 * Radial units on the points nearest the centre, which take up what a network's other units leave unexplained there.
 * They are whitened, so that independent weights make their sum a Gaussian process with the kernel 1 / √(1 + r²), where
 * r is 1 from the centre to the furthest of those points.
 */
final class LocalUnits {
    private static final Kernels KERNELS = Kernels.best();
    private static final double JITTER = 1e-8;

    final int count;

    private final double[] centre;
    private final double scale;
    private final Matrix anchors;
    private final Matrix transposed;
    private final double[] squaredLengths;
    private final Cholesky cholesky;

    /** There may be none, and at most one for each of the sample's points. */
    LocalUnits(Sample sample, int count) {
        this.count = count;
        centre = sample.centre();
        double[] distances = sample.squaredDistances();
        int[] nearest = Arrays.copyOf(Statistics.order(distances), count);
        double furthest = count == 0 ? 0 : distances[nearest[count - 1]];
        scale = furthest > 0 ? 1 / Math.sqrt(furthest) : 1;
        anchors =
                offsets(Arrays.stream(nearest).mapToObj(i -> sample.points()[i]).toArray(double[][]::new));
        transposed = anchors.transposed();
        squaredLengths = new double[count];
        Arrays.setAll(squaredLengths, anchors::squaredLength);
        Matrix covariances = covariances(anchors);
        for (int i = 0; i < count; i++) {
            covariances.set(i, i, 1 + JITTER);
        }
        cholesky = Cholesky.of(covariances);
    }

    /** A row for each point. */
    Matrix outputs(double[][] points) {
        Matrix whitened = Matrix.byRows(points.length, count);
        cholesky.whiten(covariances(offsets(points)), points.length, whitened);
        return whitened;
    }

    /** Adds the gradient at a point, given the derivatives by these units. */
    void pullBack(double[] point, double[] byUnit, double[] gradient) {
        Matrix offset = offsets(new double[][] {point});
        Matrix byCovariance = Matrix.byRows(1, count);
        cholesky.finishSolving(Matrix.of(byUnit), 1, byCovariance);
        double[] pulls = covariances(offset).row(0);
        Arrays.setAll(pulls, i -> scale * byCovariance.get(0, i) * pulls[i] * pulls[i] * pulls[i]);
        anchors.addRows(pulls, gradient);
        KERNELS.axpy(-Statistics.sum(pulls), offset.row(0), gradient);
    }

    private Matrix offsets(double[][] points) {
        Matrix offsets = Matrix.byRows(points.length, centre.length);
        for (int row = 0; row < points.length; row++) {
            for (int j = 0, at = offsets.start(row); j < centre.length; j++) {
                offsets.array()[at + j] = (points[row][j] - centre[j]) * scale;
            }
        }
        return offsets;
    }

    private Matrix covariances(Matrix offsets) {
        Matrix covariances = offsets.times(transposed);
        double[] values = covariances.array();
        for (int row = 0; row < offsets.rows(); row++) {
            double own = 1 + offsets.squaredLength(row);
            for (int i = 0, at = covariances.start(row); i < count; i++) {
                values[at + i] = 1 / Math.sqrt(own + squaredLengths[i] - 2 * values[at + i]);
            }
        }
        return covariances;
    }
}
