package dev.ergode.regression;

import dev.ergode.glm.Family;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import java.util.Arrays;

/**
 * The posterior of a linear {@link StandardProblem} with few rows for its columns.
 *
 * <p>Such a model can fit the data exactly, so as sigma shrinks it squeezes the coefficients into a funnel that NUTS
 * cannot follow. But given sigma they are normal. So the coordinates here are their standard scores z, which are
 * independent of sigma, and the log of sigma with the coefficients integrated out. The posterior is the same.
 *
 * <p>Let A be the columns times their prior sds, A·Aᵀ = Uᵀ·diag(λ)·U, and r² = λ + σ². Then the elements of c = U·y are
 * independent N(0, r²); and with B = U·A the coefficients, in prior sds, are z + Bᵀ(c/r² − B·z/(r(r + σ))).
 */
final class WideLinearPosterior implements Potential {
    /** Past this many rows the eigendecomposition takes minutes. */
    private static final int MAX_ROWS = 2500;

    /** The eigenvalues are squares, so priors that differ more in size would lose the smaller ones to rounding. */
    private static final double MAX_PRIOR_RATIO = 1e6;

    private final double[] priorSds;
    private final double[] eigenvalues;
    private final double[] rotatedResponse;
    private final Matrix rotatedColumns;

    WideLinearPosterior(StandardProblem problem) {
        priorSds = problem.priorSds();
        Matrix transposed = Matrix.byRows(problem.width(), problem.rows());
        problem.columns().accept((values, column) -> {
            transposed.setRow(column, values);
            transposed.scaleRow(column, priorSds[column]);
        });
        Decompositions.Eigen eigen =
                Decompositions.symmetricEigen(transposed.transposed().times(transposed));
        rotatedColumns = eigen.vectors().timesTransposed(transposed);
        eigenvalues = new double[problem.rows()];
        rotatedResponse = new double[problem.rows()];
        for (int k = 0; k < eigenvalues.length; k++) {
            rotatedResponse[k] = Kernels.best()
                    .dot(eigen.vectors().array(), eigen.vectors().start(k), problem.response(), 0, problem.rows());
            // The row's own length stays accurate where the eigenvalue is lost in the rounding of the largest.
            int from = rotatedColumns.start(k);
            eigenvalues[k] =
                    Kernels.best().dot(rotatedColumns.array(), from, rotatedColumns.array(), from, problem.width());
        }
    }

    static boolean suits(StandardProblem problem) {
        var sds = Arrays.stream(problem.priorSds()).summaryStatistics();
        return problem.family() == Family.LINEAR
                && problem.rows() < Math.min(2 * problem.width(), MAX_ROWS)
                && sds.getMax() < MAX_PRIOR_RATIO * sds.getMin();
    }

    @Override
    public int dimension() {
        return priorSds.length + 1;
    }

    @Override
    public double evaluate(double[] x, double[] gradient) {
        double logSigma = x[priorSds.length];
        double sigma = Math.exp(logSigma);
        double value = sigma - logSigma;
        double slope = sigma - 1;
        for (int k = 0; k < eigenvalues.length; k++) {
            double variance = eigenvalues[k] + sigma * sigma;
            double misfit = rotatedResponse[k] * rotatedResponse[k] / variance;
            value += (Math.log(variance) + misfit) / 2;
            slope += (1 - misfit) * sigma * sigma / variance;
        }
        gradient[priorSds.length] = slope;
        for (int j = 0; j < priorSds.length; j++) {
            gradient[j] = x[j];
            value += x[j] * x[j] / 2;
        }
        return value;
    }

    @Override
    public void constrain(double[] x, double[] values) {
        double sigma = Math.exp(x[priorSds.length]);
        Matrix scores = Matrix.byRows(1, priorSds.length);
        scores.setRow(0, x);
        Matrix weights = scores.timesTransposed(rotatedColumns);
        for (int k = 0; k < eigenvalues.length; k++) {
            double r = Math.sqrt(eigenvalues[k] + sigma * sigma);
            weights.set(0, k, rotatedResponse[k] / (r * r) - weights.get(0, k) / (r * (r + sigma)));
        }
        Matrix shifts = weights.times(rotatedColumns);
        for (int j = 0; j < priorSds.length; j++) {
            values[j] = priorSds[j] * (x[j] + shifts.get(0, j));
        }
        values[priorSds.length] = x[priorSds.length];
    }
}
