package dev.ergode.adaptation;

import dev.ergode.dynamics.Metric;
import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Decompositions.Eigen;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/** The low-rank part of the Fisher metric: the directions whose scale the diagonal part gets wrong. */
final class LowRank {
    private static final Kernels KERNELS = Kernels.best();
    private static final double REGULARISATION = 1e-5;
    private static final int POWER_ITERATIONS = 11;

    /** A direction is corrected if its variance is off by more than this factor. */
    private static final double CUT_OFF = 2;

    /** The same, where there are enough draws for each dimension to tell smaller errors from noise. */
    private static final double FINE_CUT_OFF = 1.5;

    private static final int FINE_DRAWS_PER_DIMENSION = 3;

    /** By this factor a direction must stand out from the largest that noise alone would give. */
    private static final double SIGNIFICANCE = 1.5;

    /**
     * Where no window will span all directions, the others spread as widely as the bulk of those that it does. Correcting
     * that bulk would cost much and allow no longer step, so the cut-offs count from these quantiles of it.
     */
    private static final double BULK_EDGE = 0.2;

    private LowRank() {}

    /** Each row of the matrices is a centred draw, or its gradient, in units of the scales. */
    static Metric estimate(double[] scales, Matrix draws, Matrix gradients) {
        if (!isWorthCorrecting(draws, gradients)) {
            return Metric.diagonal(scales, true);
        }
        if (spanEverything(draws)) {
            Eigen kept = outside(
                    1 / cutOff(draws), cutOff(draws), Decompositions.symmetricEigen(covariance(draws, gradients)));
            return new Metric(scales, kept.vectors(), roots(kept.values()), true);
        }
        Matrix basis = Decompositions.orthonormalRows(stacked(draws, gradients));
        Eigen seen = Decompositions.symmetricEigen(
                covariance(draws.timesTransposed(basis), gradients.timesTransposed(basis)));
        double[] variances = seen.values().clone();
        boolean vast = draws.columns() > FisherWindow.MAX_ORDER;
        double low = vast ? Math.min(1, Statistics.quantile(variances, BULK_EDGE)) : 1;
        double high = vast ? Math.max(1, Statistics.quantile(variances, 1 - BULK_EDGE)) : 1;
        Eigen kept = outside(low / CUT_OFF, high * CUT_OFF, seen);
        return new Metric(scales, kept.vectors().times(basis), roots(kept.values()), true);
    }

    private static double cutOff(Matrix draws) {
        return draws.rows() >= FINE_DRAWS_PER_DIMENSION * draws.columns() ? FINE_CUT_OFF : CUT_OFF;
    }

    private static boolean spanEverything(Matrix draws) {
        return draws.columns() <= 2 * draws.rows();
    }

    /**
     * A test in linear time that spares the decompositions. Along an axis of a Gaussian with variance λ, draw − gradient
     * has variance λ + 1/λ − 2. But few draws in many dimensions have a leading direction by chance; so the mismatch
     * must also be more concentrated than the draws or the gradients are themselves.
     */
    private static boolean isWorthCorrecting(Matrix draws, Matrix gradients) {
        Matrix mismatch = Matrix.byRows(draws.rows(), draws.columns());
        for (int i = mismatch.start(0), end = mismatch.start(draws.rows()); i < end; i++) {
            mismatch.array()[i] = draws.array()[i] - gradients.array()[i];
        }
        if (Decompositions.largestEigenvalue(mismatch, POWER_ITERATIONS) / (draws.rows() - 1)
                <= cutOff(draws) + 1 / cutOff(draws) - 2) {
            return false;
        }
        return spanEverything(draws)
                || concentration(mismatch) > SIGNIFICANCE * Math.min(concentration(draws), concentration(gradients));
    }

    /** The share of the rows' variance that lies in their leading direction. */
    private static double concentration(Matrix rows) {
        int from = rows.start(0);
        return Decompositions.largestEigenvalue(rows, POWER_ITERATIONS)
                / KERNELS.dot(rows.array(), from, rows.array(), from, rows.start(rows.rows()) - from);
    }

    /**
     * Solves Σ·Cg·Σ = Cx for the regularised scatter matrices of the gradients and the draws. With Cg = L·Lᵀ the
     * solution is L⁻ᵀ·(Lᵀ·Cx·L)^½·L⁻¹.
     */
    private static Matrix covariance(Matrix draws, Matrix gradients) {
        Cholesky factor = Cholesky.of(scatter(gradients));
        Matrix lower = factor.lower();
        Eigen inner = Decompositions.symmetricEigen(
                lower.transposed().times(scatter(draws)).times(lower));
        Matrix root = inner.vectors().times(factor.inverseOfLower());
        for (int k = 0; k < root.rows(); k++) {
            // Only rounding can take an eigenvalue below the product of the two regularisations.
            double eigenvalue = Math.max(inner.values()[k], REGULARISATION * REGULARISATION);
            root.scaleRow(k, Math.sqrt(Math.sqrt(eigenvalue)));
        }
        return root.transposed().times(root);
    }

    private static Matrix scatter(Matrix rows) {
        Matrix scatter = rows.transposed().times(rows);
        for (int i = 0; i < scatter.rows(); i++) {
            scatter.set(i, i, scatter.get(i, i) + REGULARISATION);
        }
        return scatter;
    }

    private static Eigen outside(double least, double most, Eigen all) {
        int[] kept = new int[all.values().length];
        int rank = 0;
        for (int k = 0; k < kept.length; k++) {
            double variance = all.values()[k];
            if (variance > most || (variance > 0 && variance < least)) {
                kept[rank++] = k;
            }
        }
        Eigen result = new Eigen(new double[rank], Matrix.byRows(rank, kept.length));
        double[] row = new double[kept.length];
        for (int k = 0; k < rank; k++) {
            result.values()[k] = all.values()[kept[k]];
            all.vectors().copyRow(kept[k], row);
            result.vectors().setRow(k, row);
        }
        return result;
    }

    /** The rows of both, but for the last of each: centring has made that one minus the sum of the others. */
    private static Matrix stacked(Matrix draws, Matrix gradients) {
        int count = draws.rows() - 1;
        Matrix both = Matrix.byRows(2 * count, draws.columns());
        int length = both.start(count) - both.start(0);
        System.arraycopy(draws.array(), draws.start(0), both.array(), both.start(0), length);
        System.arraycopy(gradients.array(), gradients.start(0), both.array(), both.start(count), length);
        return both;
    }

    private static double[] roots(double[] variances) {
        double[] roots = new double[variances.length];
        Arrays.setAll(roots, k -> Math.sqrt(variances[k]));
        return roots;
    }
}
