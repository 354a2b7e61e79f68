package dev.ergode.dynamics;

import dev.ergode.model.Point;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;

/**
 * A point with a momentum in the metric's units, and the leapfrog integrator that moves it. A step is
 * {@link #beginStep}, an evaluation of {@link #point}, and {@link #endStep}.
 */
public final class Particle {
    private static final Kernels KERNELS = Kernels.best();

    public final Point point;
    final double[] momentum;
    private final double[] slope;

    public Particle(int dimension) {
        point = new Point(dimension);
        momentum = new double[dimension];
        slope = new double[dimension];
    }

    /** Puts the particle at an evaluated point, with a fresh momentum. */
    public void launch(Point from, Metric metric, RandomStream random) {
        point.copyFrom(from);
        metric.whiten(point.gradient, slope);
        random.fillNormal(momentum);
    }

    public void copyFrom(Particle other) {
        point.copyFrom(other.point);
        System.arraycopy(other.momentum, 0, momentum, 0, momentum.length);
        System.arraycopy(other.slope, 0, slope, 0, slope.length);
    }

    public void beginStep(Metric metric, double step) {
        KERNELS.axpy(-step / 2 / balance(metric, step), slope, momentum);
        metric.move(point.position, step * balance(metric, step), momentum);
    }

    public void endStep(Metric metric, double step) {
        metric.whiten(point.gradient, slope);
        KERNELS.axpy(-step / 2 / balance(metric, step), slope, momentum);
    }

    /**
     * Shortening the drift and lengthening the kicks by this factor makes a step h an exact rotation, by 2·asin(h/2), of
     * a standard normal. The step stays reversible and keeps volume for any target. Along an axis of curvature λ its
     * energy error grows with λ − 1 and not with λ, so a well-fitted posterior takes long steps in any dimension.
     */
    private static double balance(Metric metric, double step) {
        return metric.isFitted() ? Math.sqrt(1 - step * step / 4) : 1;
    }

    /** The Hamiltonian. Any failure of the potential, minus infinity too, counts as infinite energy. */
    public double energy() {
        double energy = point.value + KERNELS.dot(momentum, momentum) / 2;
        return Double.isFinite(energy) ? energy : Double.POSITIVE_INFINITY;
    }
}
