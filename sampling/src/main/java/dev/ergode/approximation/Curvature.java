package dev.ergode.approximation;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Matrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The Hessian where a descent ended, by differences of gradients. */
final class Curvature {
    private static final double DIFFERENCE_STEP = 1e-4;

    /** Below this share of a coordinate's own curvature, what the others leave of it is rounding. */
    private static final double FLAT_SHARE = 1e-10;

    private Curvature() {}

    static Matrix at(Lbfgs descent, Counter counter) {
        int dimension = descent.position().length;
        Matrix hessian = Matrix.byRows(dimension, dimension);
        for (int i = 0; i < dimension; i++) {
            // The first guess at the scale sets only the step that measures it.
            double[] column = column(counter, descent, i, Math.sqrt(descent.diagonal()[i]));
            hessian.setRow(i, column[i] > 0 ? column(counter, descent, i, 1 / Math.sqrt(column[i])) : column);
        }
        return hessian;
    }

    static boolean isFlat(Matrix hessian) {
        Cholesky cholesky = new Cholesky(hessian.rows());
        if (!cholesky.factor(hessian)) {
            return true;
        }
        Matrix lower = cholesky.lower();
        return IntStream.range(0, hessian.rows())
                .anyMatch(i -> lower.get(i, i) < Math.sqrt(FLAT_SHARE * hessian.get(i, i)));
    }

    private static double[] column(Counter counter, Lbfgs descent, int coordinate, double scale) {
        double[] centre = descent.position();
        double[] x = centre.clone();
        double[] above = new double[x.length];
        double[] below = new double[x.length];
        double step = Math.max(DIFFERENCE_STEP * scale, 1e4 * Math.ulp(centre[coordinate]));
        x[coordinate] = centre[coordinate] + step;
        counter.evaluate(x, above);
        x[coordinate] = centre[coordinate] - step;
        counter.evaluate(x, below);
        double slope = descent.gradient()[coordinate];
        boolean curvesBothWays = below[coordinate] < slope && slope < above[coordinate];
        Arrays.setAll(above, i -> curvesBothWays ? (above[i] - below[i]) / (2 * step) : 0);
        return above;
    }
}
