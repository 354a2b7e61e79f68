package dev.ergode.stan.solve;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.code.Routine;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Failure;
import java.util.Arrays;

/**
 * An integral by the double-exponential rule (Takahasi and Mori 1974). The operands are the two limits and the fixed
 * arguments; the function's own inputs are x and its distance from the nearer finite limit.
 */
public record Quadrature(String function, Routine routine, double tolerance) implements Block {
    private static final int LEAST_LEVELS = 3;
    private static final int MAX_LEVELS = 12;

    /** Beyond this the points are within 1e-270 of a limit, or past 1e130. */
    private static final double REACH = 6;

    /** Beyond this, an integrand that is not finite is taken as having ended. */
    private static final double CORE = 2;

    @Override
    public String name() {
        return "integral " + function + " " + tolerance;
    }

    @Override
    public int outputs() {
        return 1;
    }

    @Override
    public Work start(double[] operands) {
        return new Integral(new Callee(routine, 2, operands, 2), isNode(operands[0]), isNode(operands[1]));
    }

    private final class Integral implements Work {
        private final Callee callee;
        private final boolean[] limitVaries;
        private final double[] value = new double[1];
        /** As the function's slopes are laid out. */
        private final double[] slopes;

        private final double[] slopeSums;
        private double sum;
        private double sumOfSizes;

        Integral(Callee callee, boolean... limitVaries) {
            this.callee = callee;
            this.limitVaries = limitVaries;
            slopes = new double[callee.inputs.length];
            slopeSums = new double[slopes.length];
        }

        @Override
        public void forward(double[] in, double[] out) {
            if (!(in[0] <= in[1]) || (in[0] == in[1] && Double.isInfinite(in[0]))) {
                throw Failure.rejection(
                        "the limits are " + in[0] + " and " + in[1] + ", but the first must be the lower");
            }
            callee.fix(in);
            Arrays.fill(slopes, 0);
            // An integrand often has a kink or a peak at 0.
            out[0] = in[0] < 0 && in[1] > 0
                    ? integrate(in[0], 0) + integrate(0, in[1])
                    : in[0] == in[1] ? 0 : integrate(in[0], in[1]);
        }

        private double integrate(double low, double high) {
            sum = 0;
            sumOfSizes = 0;
            Arrays.fill(slopeSums, 0);
            double before = Double.NaN;
            for (int level = 0; level <= MAX_LEVELS; level++) {
                double step = Math.scalb(1.0, -level);
                for (int side = -1; side <= 1; side += 2) {
                    double t = level == 0 && side == 1 ? 0 : step;
                    while (t <= REACH && add(side * t, low, high)) {
                        t += level == 0 ? step : 2 * step;
                    }
                }
                if (level >= LEAST_LEVELS && Math.abs(step * sum - before) <= tolerance * step * sumOfSizes) {
                    Kernels.best().axpy(step, slopeSums, slopes);
                    return step * sum;
                }
                before = step * sum;
            }
            throw Failure.rejection("the integral does not reach a relative tolerance of " + tolerance)
                    .withFix("Split it at any kink or narrow peak, or allow a larger tolerance.");
        }

        /** Adds one point, unless the integrand has ended before it. */
        private boolean add(double t, double low, double high) {
            double u = Math.PI / 2 * Math.sinh(t);
            double weight = Math.PI / 2 * Math.cosh(t);
            if (Double.isFinite(high - low)) {
                double share = 1 / (1 + Math.exp(2 * Math.abs(u)));
                callee.inputs[1] = (t < 0 ? low - high : high - low) * share;
                callee.inputs[0] = (t < 0 ? low : high) - callee.inputs[1];
                weight *= 2 * (high - low) * share * (1 - share);
            } else {
                callee.inputs[0] = Double.isFinite(low) ? low + Math.exp(u) : high - Math.exp(u);
                callee.inputs[1] = Double.NaN;
                weight *= Math.exp(u);
            }
            callee.evaluate(value, 1);
            if (!Double.isFinite(value[0]) && Math.abs(t) > CORE) {
                return false;
            }
            if (!Double.isFinite(value[0])) {
                throw Failure.rejection("the integrand is " + value[0] + ", or rejects, at " + callee.inputs[0]);
            }
            sum += weight * value[0];
            sumOfSizes += weight * Math.abs(value[0]);
            if (callee.varying.length > 0 && value[0] != 0) {
                Kernels.best().axpy(weight, callee.slopes(0), slopeSums);
            }
            return Math.abs(t) <= CORE + 1 || weight * Math.abs(value[0]) > 1e-20 * sumOfSizes || sumOfSizes == 0;
        }

        @Override
        public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
            callee.addToFixed(outAdjoints[0], slopes, inAdjoints);
            for (int limit = 0; limit < 2; limit++) {
                if (limitVaries[limit] && Double.isFinite(in[limit])) {
                    callee.inputs[0] = in[limit];
                    callee.inputs[1] = 0;
                    callee.evaluate(value, 1);
                    inAdjoints[limit] = (2 * limit - 1) * outAdjoints[0] * value[0];
                }
            }
        }
    }
}
