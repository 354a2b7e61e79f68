package dev.ergode.approximation;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The normal that an L-BFGS path suggests: a diagonal, after a BFGS update for each of its last steps. Its covariance is
 * held as C·Cᵀ, and an update multiplies C by I − u·vᵀ (Brodlie, Gourlay and Greenstadt 1973).
 */
final class SecantNormal {
    private static final Kernels KERNELS = Kernels.best();

    private final double[] scales;
    private final List<double[]> us = new ArrayList<>();
    private final List<double[]> vs = new ArrayList<>();
    private final double[] mean;
    private double logDeterminant;

    /** The positions and the gradients are those of the last points of the path, in order. */
    SecantNormal(double[] diagonal, List<double[]> positions, List<double[]> gradients) {
        scales = Arrays.stream(diagonal).map(Math::sqrt).toArray();
        logDeterminant = Arrays.stream(scales).map(Math::log).sum();
        for (int i = 1; i < positions.size(); i++) {
            update(
                    difference(positions.get(i), positions.get(i - 1)),
                    difference(gradients.get(i), gradients.get(i - 1)));
        }
        double[] newton = gradients.getLast().clone();
        for (int i = us.size() - 1; i >= 0; i--) {
            KERNELS.axpy(-KERNELS.dot(us.get(i), newton), vs.get(i), newton);
        }
        Arrays.setAll(newton, i -> newton[i] * scales[i]);
        colour(newton);
        mean = difference(positions.getLast(), newton);
    }

    private static double[] difference(double[] a, double[] b) {
        double[] difference = a.clone();
        KERNELS.axpy(-1, b, difference);
        return difference;
    }

    private void update(double[] step, double[] change) {
        double[] pulled = step.clone();
        for (int i = us.size() - 1; i >= 0; i--) {
            KERNELS.axpy(KERNELS.dot(vs.get(i), pulled) / (1 - KERNELS.dot(vs.get(i), us.get(i))), us.get(i), pulled);
        }
        Arrays.setAll(pulled, i -> pulled[i] / (scales[i] * scales[i]));
        for (int i = 0; i < us.size(); i++) {
            KERNELS.axpy(KERNELS.dot(us.get(i), pulled) / (1 - KERNELS.dot(vs.get(i), us.get(i))), vs.get(i), pulled);
        }
        double curvature = KERNELS.dot(step, change);
        double ratio = Math.sqrt(curvature / KERNELS.dot(step, pulled));
        if (curvature > 0 && ratio > 1e-6 && ratio < 1e6) {
            KERNELS.axpy(-ratio, pulled, change);
            us.add(Arrays.stream(step).map(part -> part / curvature).toArray());
            vs.add(change);
            logDeterminant -= Math.log(ratio);
        }
    }

    private void colour(double[] z) {
        Arrays.setAll(z, i -> z[i] * scales[i]);
        for (int i = 0; i < us.size(); i++) {
            KERNELS.axpy(-KERNELS.dot(vs.get(i), z), us.get(i), z);
        }
    }

    /** Writes a draw, and returns the log density there, up to a constant that depends on the dimension alone. */
    double draw(RandomStream random, double[] x) {
        random.fillNormal(x);
        double logDensity = -KERNELS.dot(x, x) / 2 - logDeterminant;
        colour(x);
        KERNELS.axpy(1, mean, x);
        return logDensity;
    }
}
