package dev.ergode.numerics;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * L-BFGS, one step at a time, so that the caller sees the path and decides when to stop.
 *
 * <p>The initial inverse Hessian is a diagonal that is updated along the way (Gilbert and Lemaréchal 1989). That copes
 * with badly scaled variables, and doubles as an estimate of their conditional variances. The arrays that the accessors
 * return belong to this object and must not be changed.
 */
public final class Lbfgs {
    /** A function to minimise. It may return NaN or infinity where it is undefined. */
    @FunctionalInterface
    public interface Objective {
        double evaluate(double[] x, double[] gradient);
    }

    private static final Kernels KERNELS = Kernels.best();
    private static final int HISTORY = 6;
    private static final int MAX_TRIALS = 40;
    private static final int MAX_MEASURED = 2000;
    private static final int MAX_PROBES = 10;
    private static final double SUFFICIENT_DECREASE = 1e-4;
    private static final double FLATTENED_SLOPE = 0.9;

    private final Objective objective;
    private final Deque<Secant> history = new ArrayDeque<>();
    private final double[] diagonal;
    private double[] position;
    private double[] gradient;
    private double value;
    private long evaluationsLeft = Long.MAX_VALUE;

    private static final class Secant {
        final double[] step;
        final double[] change;
        final double curvature;
        double weight;

        Secant(double[] step, double[] change) {
            this.step = step;
            this.change = change;
            this.curvature = KERNELS.dot(step, change);
        }
    }

    /** Starts from a point whose value and gradient are known and finite. */
    public Lbfgs(Objective objective, double[] position, double[] gradient, double value) {
        this.objective = objective;
        this.position = position.clone();
        this.gradient = gradient.clone();
        this.value = value;
        this.diagonal = new double[position.length];
        Arrays.fill(diagonal, 1 / Math.max(1, Math.sqrt(KERNELS.dot(gradient, gradient))));
    }

    /**
     * Descends from any point until a step gains less than the tolerance, or the evaluations are spent.
     *
     * @param diagonal a guess at the inverse Hessian, such as an earlier descent's {@link #diagonal}
     */
    public static Lbfgs descend(
            Objective objective, double[] start, double[] diagonal, int evaluations, double tolerance) {
        double[] gradient = new double[start.length];
        double value = objective.evaluate(start, gradient);
        Lbfgs descent = new Lbfgs(objective, start, gradient, value);
        descent.evaluationsLeft = evaluations - 1L;
        // The first step is at most one long.
        double[] step = new double[start.length];
        Arrays.setAll(step, i -> diagonal[i] * gradient[i]);
        double length = Math.max(1, Math.sqrt(KERNELS.dot(step, step)));
        Arrays.setAll(descent.diagonal, i -> diagonal[i] / length);
        // One small gain may only mean that the curvature is still being learnt.
        for (int small = 0; small < 2 && Double.isFinite(value) && descent.step(); value = descent.value) {
            small = value - descent.value < tolerance ? small + 1 : 0;
        }
        return descent;
    }

    public double value() {
        return value;
    }

    public double[] position() {
        return position;
    }

    public double[] gradient() {
        return gradient;
    }

    /** The diagonal estimate of the inverse Hessian. */
    public double[] diagonal() {
        return diagonal;
    }

    /** Moves to a lower point, bisecting for the weak Wolfe conditions. Returns false if it finds none. */
    public boolean step() {
        double[] direction = direction();
        double slope = KERNELS.dot(direction, gradient);
        double tooShort = 0;
        double tooLong = Double.POSITIVE_INFINITY;
        double length = 1;
        double[] nextGradient = new double[position.length];
        for (int trial = 0; trial < MAX_TRIALS && slope < 0 && evaluationsLeft-- > 0; trial++) {
            double[] next = plus(position, length, direction);
            double nextValue = objective.evaluate(next, nextGradient);
            double nextSlope = KERNELS.dot(direction, nextGradient);
            if (!Double.isFinite(nextValue + nextSlope) || nextValue > value + SUFFICIENT_DECREASE * length * slope) {
                tooLong = length;
            } else if (nextSlope < FLATTENED_SLOPE * slope) {
                tooShort = length;
            } else {
                remember(new Secant(plus(next, -1, position), plus(nextGradient, -1, gradient)));
                position = next;
                gradient = nextGradient;
                value = nextValue;
                return true;
            }
            length = Double.isInfinite(tooLong) ? 4 * length : tooShort == 0 ? length / 4 : (tooShort + tooLong) / 2;
        }
        return false;
    }

    /**
     * Forgets the curvature that it has learnt, and measures that of each coordinate. A coordinate whose scale has
     * changed by many powers of ten on the way otherwise stays put, and the path seems to have ended. With too many
     * coordinates for that, it does nothing and returns false.
     */
    public boolean remeasure() {
        if (position.length > MAX_MEASURED) {
            return false;
        }
        history.clear();
        double[] x = position.clone();
        double[] moved = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            double step = Math.max(1e-2 * Math.sqrt(diagonal[i]), 16 * Math.ulp(position[i]));
            for (int trial = 0; trial < MAX_PROBES; trial++) {
                x[i] = position[i] + step;
                double bend = Double.isFinite(objective.evaluate(x, moved))
                        ? Math.abs((moved[i] - gradient[i]) * step)
                        : Double.POSITIVE_INFINITY;
                // In units of f: enough to stand out from rounding, and little enough to be local.
                if (bend > 1e-8 && bend < 1) {
                    diagonal[i] = step * step / bend;
                    break;
                }
                step *= bend <= 1e-8 ? 1e3 : 1e-2;
            }
            x[i] = position[i];
        }
        return true;
    }

    private double[] direction() {
        double[] direction = plus(new double[position.length], -1, gradient);
        for (Secant secant : history.reversed()) {
            secant.weight = KERNELS.dot(secant.step, direction) / secant.curvature;
            KERNELS.axpy(-secant.weight, secant.change, direction);
        }
        for (int i = 0; i < direction.length; i++) {
            direction[i] *= diagonal[i];
        }
        for (Secant secant : history) {
            double correction = secant.weight - KERNELS.dot(secant.change, direction) / secant.curvature;
            KERNELS.axpy(correction, secant.step, direction);
        }
        return direction;
    }

    private void remember(Secant secant) {
        if (!(secant.curvature > 0)) {
            return;
        }
        if (history.size() == HISTORY) {
            history.removeFirst();
        }
        history.addLast(secant);
        double changeNorm = 0;
        double stepNorm = 0;
        for (int i = 0; i < diagonal.length; i++) {
            changeNorm += secant.change[i] * secant.change[i] * diagonal[i];
            stepNorm += secant.step[i] * secant.step[i] / diagonal[i];
        }
        for (int i = 0; i < diagonal.length; i++) {
            double unexplained = 1 - secant.step[i] * secant.step[i] / diagonal[i] / stepNorm;
            double updated =
                    secant.curvature / (changeNorm / diagonal[i] * unexplained + secant.change[i] * secant.change[i]);
            if (updated > 0 && Double.isFinite(updated)) {
                diagonal[i] = updated;
            }
        }
    }

    private static double[] plus(double[] base, double scale, double[] offset) {
        double[] sum = base.clone();
        KERNELS.axpy(scale, offset, sum);
        return sum;
    }
}
