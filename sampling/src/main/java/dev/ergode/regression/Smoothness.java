package dev.ergode.regression;

import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.sampling.StepRule;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * Bounds on a logistic regression's f, for its standardised columns and with its priors.
 *
 * @param coherence the largest sum, for one row, of the sizes of its cosines with all rows. It is 1 if they are orthogonal
 */
public record Smoothness(double coherence, StepRule rule) {
    private static final int COHERENCE_ROWS = 256;
    private static final int ITERATIONS = 100;

    // The largest third derivative of softplus.
    private static final double THIRD_DERIVATIVE = 1 / (6 * Math.sqrt(3));

    static Smoothness of(StandardProblem problem) {
        Matrix rows = Matrix.byRows(problem.rows(), problem.width());
        problem.columns().accept((values, column) -> {
            for (int row = 0; row < values.length; row++) {
                rows.set(row, column, values[row]);
            }
        });
        double[] squaredLengths = new double[rows.rows()];
        Arrays.setAll(squaredLengths, row -> Kernels.best().dot(rows.row(row), rows.row(row)));
        double spread = Decompositions.largestEigenvalue(rows, ITERATIONS);
        DoubleSummaryStatistics priors =
                Arrays.stream(problem.priorSds()).map(sd -> 1 / (sd * sd)).summaryStatistics();
        double lipschitz = THIRD_DERIVATIVE * Math.sqrt(spread * Kernels.best().dot(squaredLengths, squaredLengths));
        return new Smoothness(
                coherence(rows, squaredLengths),
                new StepRule(problem.width(), priors.getMin(), priors.getMax() + spread / 4, lipschitz));
    }

    /** The largest among evenly spaced rows, if there are many. */
    private static double coherence(Matrix rows, double[] squaredLengths) {
        double largest = 0;
        for (int row = 0; row < rows.rows(); row += Math.ceilDiv(rows.rows(), COHERENCE_ROWS)) {
            double[] products = Matrix.of(rows.row(row)).timesTransposed(rows).row(0);
            double sum = 0;
            for (int other = 0; other < products.length; other++) {
                sum += products[other] == 0
                        ? 0
                        : Math.abs(products[other]) / Math.sqrt(squaredLengths[row] * squaredLengths[other]);
            }
            largest = Math.max(largest, sum);
        }
        return largest;
    }
}
