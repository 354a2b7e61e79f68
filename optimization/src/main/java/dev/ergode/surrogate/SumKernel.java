package dev.ergode.surrogate;

import static dev.ergode.surrogate.Hyperparameters.ADDITIVE;
import static dev.ergode.surrogate.Hyperparameters.ADDITIVE_RATE;
import static dev.ergode.surrogate.Hyperparameters.DIAGONAL;
import static dev.ergode.surrogate.Hyperparameters.LINEAR;
import static dev.ergode.surrogate.Hyperparameters.MATERN;
import static dev.ergode.surrogate.Hyperparameters.MATERN_RATE;
import static dev.ergode.surrogate.Hyperparameters.QUADRATIC;
import static dev.ergode.surrogate.Hyperparameters.RELEVANCE;
import static dev.ergode.surrogate.Hyperparameters.ROUND;

import dev.ergode.numerics.Matrix;
import java.util.Arrays;

/**
 * The covariance function at one setting of its hyperparameters, against fixed anchor points. With u the weighted offset
 * of a point from the centre, it is a weighted sum of: Matérn 5/2 in |u − u′|; a one-dimensional kernel for each uᵢ;
 * u·u′; (u·u′)²; Σ uᵢ²u′ᵢ²; |u|²|u′|²; and a constant.
 */
final class SumKernel {
    private static final double CONSTANT = 3;

    // Beyond the reach of the one-dimensional kernels.
    private static final double FAR = 1e6;

    final int dimension;
    final double matern;
    final double maternRate;
    final double additive;
    final double additiveRate;
    final double quadratic;
    /** The variance of each feature. */
    final double[] variances;

    final Matrix anchors;
    /** Right factors that turn a row of features into its products u·u′, its squared distances, and its last terms. */
    final Matrix toProducts;

    final Matrix toDistances;
    final Matrix toFeatureTerms;
    /** For each input, the anchors' coordinates in the one-dimensional kernel. */
    final double[][] columns;

    private final double[] centre;
    private final double[] weights;

    SumKernel(Hyperparameters layout, double[] values, double[] centre, double reach, double[][] anchorPoints) {
        this.centre = centre;
        int d = layout.dimension;
        dimension = d;
        matern = Math.exp(values[MATERN]);
        maternRate = Math.exp(values[MATERN_RATE]);
        additive = Math.exp(values[ADDITIVE]) / d;
        additiveRate = Math.exp(values[ADDITIVE_RATE]) * Math.sqrt(d);
        quadratic = Math.exp(values[QUADRATIC]);
        variances = new double[2 * d + 2];
        Arrays.fill(variances, 0, d, Math.exp(values[LINEAR]));
        variances[d] = Math.exp(values[ROUND]);
        variances[d + 1] = CONSTANT;
        Arrays.fill(variances, d + 2, 2 * d + 2, Math.exp(values[DIAGONAL]) * d);
        weights = new double[d];
        Arrays.setAll(weights, j -> Math.exp(values[RELEVANCE + j]) / reach);

        anchors = embed(anchorPoints);
        int n = anchorPoints.length;
        toFeatureTerms = anchors.transposed();
        toProducts = Matrix.byRows(d, n);
        toDistances = Matrix.byRows(d + 2, n);
        columns = new double[d][toProducts.width()];
        for (int j = 0; j < d; j++) {
            double[] u = toFeatureTerms.row(j);
            toProducts.setRow(j, u);
            toDistances.setRow(j, u);
            toDistances.scaleRow(j, -2);
            Arrays.fill(columns[j], n, columns[j].length, FAR);
            for (int i = 0; i < n; i++) {
                columns[j][i] = additiveRate * u[i];
            }
        }
        toDistances.setRow(d, toFeatureTerms.row(d + 1));
        toDistances.setRow(d + 1, toFeatureTerms.row(d));
        for (int feature = 0; feature < variances.length; feature++) {
            toFeatureTerms.scaleRow(feature, variances[feature]);
        }
    }

    /** The features of each point, as a row: u, |u|², 1, and the squares of u. */
    Matrix embed(double[][] points) {
        int d = dimension;
        Matrix features = Matrix.byRows(points.length, 2 * d + 2);
        double[] out = features.array();
        for (int i = 0; i < points.length; i++) {
            int at = features.start(i);
            double norm = 0;
            for (int j = 0; j < d; j++) {
                double u = (points[i][j] - centre[j]) * weights[j];
                out[at + j] = u;
                out[at + d + 2 + j] = u * u;
                norm += u * u;
            }
            out[at + d] = norm;
            out[at + d + 1] = 1;
        }
        return features;
    }

    /** The prior variance at one of the points. */
    double variance(Matrix points, int row) {
        double[] features = points.array();
        int at = points.start(row);
        double sum = matern + additive * dimension + quadratic * features[at + dimension] * features[at + dimension];
        for (int feature = 0; feature < variances.length; feature++) {
            sum += variances[feature] * features[at + feature] * features[at + feature];
        }
        return sum;
    }

    /** The derivative of the prior variance at the first point by one of its u. */
    double varianceSlope(Matrix points, int j) {
        double u = points.get(0, j);
        double round = (quadratic + variances[dimension]) * points.get(0, dimension);
        return u * (2 * variances[j] + 4 * round + 4 * variances[dimension + 2 + j] * u * u);
    }

    /** The derivative of each u by its input. */
    double[] weights() {
        return weights;
    }
}
