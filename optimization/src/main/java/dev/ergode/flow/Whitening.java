package dev.ergode.flow;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Statistics;

/** The affine map that gives points a mean of 0 and, but for some shrinkage, a unit covariance. */
final class Whitening {
    final double logDeterminant;

    private final double[] mean;
    private final Matrix root;
    private final Matrix inverse;
    private final Matrix inverseTransposed;

    Whitening(double[][] points, double leastSd) {
        int n = points.length;
        int d = points[0].length;
        Matrix columns = Matrix.of(points).transposed();
        mean = new double[d];
        for (int j = 0; j < d; j++) {
            mean[j] = Statistics.mean(columns.row(j));
        }
        Matrix centred = centred(points);
        Matrix covariance = centred.transposed().times(centred);
        // With about as many points as dimensions, the sample's correlations are mostly chance.
        double kept = 1 - (double) d / (d + n) * Math.min(1, 4.0 * d / n);
        for (int j = 0; j < d; j++) {
            double variance = covariance.get(j, j) / n + leastSd * leastSd;
            covariance.scaleRow(j, kept / n);
            covariance.set(j, j, variance > 0 ? variance : 1);
        }
        Cholesky cholesky = Cholesky.of(covariance);
        root = cholesky.lower().transposed();
        inverse = cholesky.inverseOfLower();
        inverseTransposed = inverse.transposed();
        logDeterminant = -cholesky.logDeterminantOfLower();
    }

    Matrix forward(double[][] points) {
        return centred(points).times(inverseTransposed);
    }

    double[][] inverse(Matrix whitened) {
        Matrix centred = whitened.times(root);
        double[][] points = new double[whitened.rows()][];
        for (int i = 0; i < points.length; i++) {
            points[i] = centred.row(i);
            Kernels.best().axpy(1, mean, points[i]);
        }
        return points;
    }

    Matrix pullBack(Matrix gradient) {
        return gradient.times(inverse);
    }

    private Matrix centred(double[][] points) {
        Matrix centred = Matrix.of(points);
        for (int i = 0; i < points.length; i++) {
            Kernels.best().axpy(-1, mean, 0, centred.array(), centred.start(i), mean.length);
        }
        return centred;
    }
}
