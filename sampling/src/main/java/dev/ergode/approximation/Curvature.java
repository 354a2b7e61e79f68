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
        double[] scales = Arrays.stream(descent.diagonal()).map(Math::sqrt).toArray();
        // The first guess at a scale sets only the step that measures it.
        measure(descent, counter, scales, hessian);
        Arrays.setAll(scales, i -> hessian.get(i, i) > 0 ? 1 / Math.sqrt(hessian.get(i, i)) : scales[i]);
        measure(descent, counter, scales, hessian);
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

    /** Points 2i and 2i + 1 lie above and below the centre, along coordinate i. */
    private static void measure(Lbfgs descent, Counter counter, double[] scales, Matrix hessian) {
        double[] centre = descent.position();
        double[] slopes = descent.gradient();
        double[] steps = new double[centre.length];
        Arrays.setAll(steps, i -> Math.max(DIFFERENCE_STEP * scales[i], 1e4 * Math.ulp(centre[i])));
        double[] above = new double[centre.length];
        counter.evaluateEach(
                0,
                2 * centre.length,
                (x, index) -> {
                    System.arraycopy(centre, 0, x, 0, x.length);
                    x[index / 2] += index % 2 == 0 ? steps[index / 2] : -steps[index / 2];
                },
                (point, index) -> {
                    int i = index / 2;
                    if (index % 2 == 0) {
                        System.arraycopy(point.gradient, 0, above, 0, above.length);
                    } else {
                        double[] below = point.gradient;
                        boolean curvesBothWays = below[i] < slopes[i] && slopes[i] < above[i];
                        Arrays.setAll(above, j -> curvesBothWays ? (above[j] - below[j]) / (2 * steps[i]) : 0);
                        hessian.setRow(i, above);
                    }
                });
    }
}
