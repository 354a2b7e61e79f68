package dev.ergode.surrogate;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;

/** Bayesian linear regression on a network's units. Each group of weights has a prior precision, over that of the noise. */
final class OutputLayer {
    private static final Kernels KERNELS = Kernels.best();
    private static final double LEAST_PRECISION = 1e-12;
    private static final double LARGEST_PRECISION = 1e5;
    private static final double LEAST_SQUARES = 1e-20;

    private final Matrix units;
    private final double[] trust;
    private final int[] groups;
    private final double[] precisions;
    private final Matrix gram;
    private final Cholesky cholesky;
    private double[] weights = new double[0];
    private double variance;

    /** @param trust for each row, the noise's sd at the centre over that at its point */
    OutputLayer(Matrix units, double[] trust, int[] groups, double[] precisions) {
        this(units, trust, groups, precisions, gram(units, trust, groups, precisions));
    }

    private OutputLayer(Matrix units, double[] trust, int[] groups, double[] precisions, Matrix gram) {
        this.trust = trust;
        this.units = units;
        this.groups = groups;
        this.precisions = precisions;
        this.gram = gram;
        cholesky = Cholesky.of(gram);
    }

    static double[] firstPrecisions(int[] groups) {
        return Arrays.stream(groups).mapToDouble(size -> 0.02 * size).toArray();
    }

    private static Matrix gram(Matrix units, double[] trust, int[] groups, double[] precisions) {
        Matrix weighted = Matrix.byRows(units.columns(), units.rows());
        for (int row = 0; row < trust.length; row++) {
            for (int i = 0, at = units.start(row); i < units.columns(); i++) {
                weighted.array()[weighted.start(i) + row] = trust[row] * trust[row] * units.array()[at + i];
            }
        }
        Matrix gram = weighted.times(units);
        for (int group = 0, i = 0; group < groups.length; group++) {
            for (int end = i + groups[group]; i < end; i++) {
                // The share keeps the matrix definite in floating point, whatever the units' sizes.
                gram.set(i, i, gram.get(i, i) * (1 + 1e-12) + precisions[group]);
            }
        }
        return gram;
    }

    /** Fits the weights, and returns the noise's variance. */
    double solve(double[] targets) {
        double[] weighted = new double[targets.length];
        Arrays.setAll(weighted, i -> trust[i] * trust[i] * targets[i]);
        Matrix moments = Matrix.of(weighted).times(units);
        weights = solved(moments);
        double squares = KERNELS.dot(weighted, targets) - KERNELS.dot(weights, moments.row(0));
        variance = Math.max(squares, LEAST_SQUARES) / targets.length;
        return variance;
    }

    /** One of MacKay's steps towards the precisions of highest marginal likelihood. */
    double[] likelierPrecisions() {
        double[] covariances = new double[weights.length];
        Matrix inverse = cholesky.inverseOfLower();
        for (int row = 0; row < covariances.length; row++) {
            for (int i = 0, at = inverse.start(row); i <= row; i++) {
                covariances[i] += inverse.array()[at + i] * inverse.array()[at + i];
            }
        }
        double[] next = new double[groups.length];
        for (int group = 0, from = 0; group < groups.length; from += groups[group++]) {
            int size = groups[group];
            double determined = size
                    - precisions[group]
                            * Arrays.stream(covariances, from, from + size).sum();
            double squares = KERNELS.dot(weights, from, weights, from, size) + LEAST_SQUARES;
            next[group] = Math.clamp(determined * variance / squares, LEAST_PRECISION, LARGEST_PRECISION);
        }
        return next;
    }

    OutputLayer believing(Matrix more) {
        Matrix wider = more.transposed().times(more);
        KERNELS.axpy(1, gram.array(), wider.array());
        OutputLayer believed = new OutputLayer(units, trust, groups, precisions, wider);
        believed.weights = weights;
        believed.variance = variance;
        return believed;
    }

    double[] weights() {
        return weights;
    }

    double noise() {
        return Math.sqrt(variance);
    }

    double[] fitted() {
        return means(units);
    }

    double[] means(Matrix rows) {
        return times(rows, weights);
    }

    double[] sds(Matrix rows) {
        Matrix whitened = whitened(rows);
        double[] sds = new double[rows.rows()];
        for (int row = 0; row < sds.length; row++) {
            int at = whitened.start(row);
            sds[row] = Math.sqrt(variance * KERNELS.dot(whitened.array(), at, whitened.array(), at, weights.length));
        }
        return sds;
    }

    /** The weights' covariance times one row. */
    double[] covarianceTimes(Matrix row) {
        return Arrays.stream(solved(row)).map(value -> value * variance).toArray();
    }

    double[] draw(Matrix rows, RandomStream random) {
        double[] normals = new double[weights.length];
        random.fillNormal(normals);
        double[] draw = means(rows);
        KERNELS.axpy(noise(), times(whitened(rows), normals), draw);
        return draw;
    }

    private double[] solved(Matrix row) {
        Matrix solved = Matrix.byRows(1, row.columns());
        cholesky.finishSolving(whitened(row), 1, solved);
        return solved.row(0);
    }

    private Matrix whitened(Matrix rows) {
        Matrix whitened = Matrix.byRows(rows.rows(), rows.columns());
        cholesky.whiten(rows, rows.rows(), whitened);
        return whitened;
    }

    private static double[] times(Matrix rows, double[] vector) {
        double[] products = new double[rows.rows()];
        Arrays.setAll(products, row -> KERNELS.dot(rows.array(), rows.start(row), vector, 0, vector.length));
        return products;
    }
}
