package dev.ergode.surrogate;

import static dev.ergode.surrogate.Hyperparameters.ADDITIVE;
import static dev.ergode.surrogate.Hyperparameters.ADDITIVE_RATE;
import static dev.ergode.surrogate.Hyperparameters.DIAGONAL;
import static dev.ergode.surrogate.Hyperparameters.LINEAR;
import static dev.ergode.surrogate.Hyperparameters.MATERN;
import static dev.ergode.surrogate.Hyperparameters.MATERN_RATE;
import static dev.ergode.surrogate.Hyperparameters.QUADRATIC;
import static dev.ergode.surrogate.Hyperparameters.ROUND;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;

/**
 * The covariances of some points with a kernel's anchors, and the derivatives of any weighted sum of them. Both the
 * marginal likelihood's gradient and a prediction's are of that form. The matrices are used again for each call.
 */
final class Covariances {
    private static final Kernels KERNELS = Kernels.best();

    /** A row for each point. Its padding is not zero. */
    final Matrix values;

    private final Matrix products;
    private final Matrix distances;
    private final Matrix decays;
    private final Matrix materns;
    private final Matrix additives;

    /** Derivatives of a weighted sum by the points' own u, and by the hyperparameters that are not inputs' weights. */
    @SuppressWarnings("ArrayRecordComponent")
    record Slopes(Matrix byOffset, double[] byHyperparameter) {}

    Covariances(int mostPoints, int anchors) {
        values = Matrix.byRows(mostPoints, anchors);
        products = Matrix.byRows(mostPoints, anchors);
        distances = Matrix.byRows(mostPoints, anchors);
        decays = Matrix.byRows(mostPoints, anchors);
        materns = Matrix.byRows(mostPoints, anchors);
        additives = Matrix.byRows(mostPoints, anchors);
    }

    void compute(SumKernel kernel, Matrix points) {
        int count = points.rows();
        int from = values.start(0);
        int to = values.start(count);
        products.clearRows(count);
        distances.clearRows(count);
        additives.clearRows(count);
        KERNELS.addProduct(points, count, kernel.toDistances, distances);
        if (kernel.quadratic > 0) {
            KERNELS.addProduct(points, count, kernel.toProducts, products);
        }
        for (int row = 0; kernel.additive > 0 && row < count; row++) {
            for (int j = 0, at = points.start(row); j < kernel.dimension; j++) {
                double centre = kernel.additiveRate * points.array()[at + j];
                KERNELS.addWendland(centre, kernel.columns[j], additives.array(), additives.start(row));
            }
        }
        PairLoops.roots(kernel.maternRate, distances.array(), decays.array(), from, to);
        KERNELS.exp(decays.array(), from, to - from);
        PairLoops.matern(distances.array(), decays.array(), materns.array(), from, to);
        PairLoops.combine(kernel, materns.array(), additives.array(), products.array(), values.array(), from, to);
        KERNELS.addProduct(points, count, kernel.toFeatureTerms, values);
    }

    /** Follows {@link #compute}, once. The weights have the shape of the values, and zeros as padding. */
    Slopes slopes(SumKernel kernel, Matrix points, Matrix weights) {
        int count = points.rows();
        int d = kernel.dimension;
        int from = values.start(0);
        int to = values.start(count);
        double[] byHyperparameter = new double[Hyperparameters.WARP];
        byHyperparameter[MATERN] = kernel.matern * KERNELS.dot(weights.array(), from, materns.array(), from, to - from);
        byHyperparameter[ADDITIVE] =
                kernel.additive * KERNELS.dot(weights.array(), from, additives.array(), from, to - from);
        PairLoops.weigh(weights.array(), distances.array(), decays.array(), products.array(), from, to);
        Matrix features = kernel.anchors;
        Matrix weighted = times(weights, count, features);
        Matrix pulls = times(decays, count, features);
        Matrix curved = times(products, count, features);

        Matrix byU = Matrix.byRows(count, d);
        double[] own = points.array();
        double[] sums = weighted.array();
        double pull = kernel.matern * kernel.maternRate * kernel.maternRate / 3;
        double[] variances = kernel.variances;
        for (int row = 0; row < count; row++) {
            int at = weighted.start(row);
            int in = byU.start(row);
            double totalPull = pulls.array()[at + d + 1];
            byHyperparameter[ROUND] += variances[d] * own[at + d] * sums[at + d];
            for (int j = 0; j < d; j++) {
                double u = own[at + j];
                double maternSlope = pull * (pulls.array()[at + j] - totalPull * u);
                double squareSlope = variances[d + 2 + j] * sums[at + d + 2 + j];
                double additiveSlope = kernel.additive == 0
                        ? 0
                        : kernel.additive
                                * kernel.additiveRate
                                * KERNELS.wendlandSlope(
                                        kernel.additiveRate * u,
                                        kernel.columns[j],
                                        weights.array(),
                                        weights.start(row));
                byU.array()[in + j] = maternSlope
                        + variances[j] * sums[at + j]
                        + 2 * kernel.quadratic * curved.array()[at + j]
                        + 2 * variances[d] * sums[at + d] * u
                        + 2 * squareSlope * u
                        + additiveSlope;
                byHyperparameter[LINEAR] += variances[j] * sums[at + j] * u;
                byHyperparameter[QUADRATIC] += kernel.quadratic * curved.array()[at + j] * u;
                byHyperparameter[DIAGONAL] += squareSlope * u * u;
                // A rate stretches the anchors too, which doubles its effect if they are the points themselves.
                byHyperparameter[MATERN_RATE] += 2 * maternSlope * u;
                byHyperparameter[ADDITIVE_RATE] += 2 * additiveSlope * u;
            }
        }
        return new Slopes(byU, byHyperparameter);
    }

    private static Matrix times(Matrix left, int count, Matrix right) {
        Matrix product = Matrix.byRows(count, right.columns());
        KERNELS.addProduct(left, count, right, product);
        return product;
    }
}
