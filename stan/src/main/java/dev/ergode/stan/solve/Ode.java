package dev.ergode.stan.solve;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.code.Routine;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Failure;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The solution of a differential equation at some times. The operands are the first time, the n initial values, the
 * times wanted, the n initial rates if it is implicit, and the fixed arguments.
 *
 * @param implicit whether the function gives a residual of the values and their rates, and not the rates
 */
public record Ode(String function, Routine routine, boolean implicit, int n, int times, Tolerances tolerances)
        implements Block {
    @Override
    public String name() {
        return "ode " + function + " " + n + " " + times + " " + tolerances.name();
    }

    @Override
    public int outputs() {
        return times * n;
    }

    @Override
    public Work start(double[] operands) {
        return new Solution(operands);
    }

    private final class Solution implements Work {
        private final Stepper stepper;
        private final int firstFixed = 1 + n + times + (implicit ? n : 0);
        private final int[] varying;
        private final int[] initials;
        private final boolean[] timeVaries = new boolean[1 + times];
        private final double[][] states;
        private final double[] rates;
        private final double[] next;
        private double time;
        private double step;

        Solution(double[] operands) {
            Callee callee = new Callee(routine, firstFixed - times, operands, firstFixed);
            varying = callee.varying;
            initials = IntStream.range(0, n)
                    .filter(i -> isNode(operands[0]) || isNode(operands[1 + i]))
                    .toArray();
            for (int t = 0; t <= times; t++) {
                timeVaries[t] = isNode(operands[t == 0 ? 0 : n + t]);
            }
            stepper = implicit
                    ? new Collocation(callee, n, initials.length, 1 + n + times, tolerances)
                    : new Switching(new Sensitivities(callee, n, initials.length), tolerances);
            states = new double[1 + times][stepper.stateSize()];
            rates = new double[n];
            next = new double[stepper.stateSize()];
        }

        @Override
        public void forward(double[] in, double[] out) {
            System.arraycopy(in, 1, states[0], 0, n);
            for (int c = 0; c < initials.length; c++) {
                states[0][n * (1 + varying.length + c) + initials[c]] = 1;
            }
            time = in[0];
            step = (in[n + times] - time) / 100;
            stepper.begin(in, states[0]);
            for (int t = 1; t <= times; t++) {
                double end = in[n + t];
                if (!(end >= time && end > in[0] && Double.isFinite(end - time))) {
                    throw Failure.rejection(
                            "time " + t + " is " + end + ", but the times must rise from the initial one, " + in[0]);
                }
                System.arraycopy(states[t - 1], 0, states[t], 0, next.length);
                advance(states[t], end);
                System.arraycopy(states[t], 0, out, (t - 1) * n, n);
            }
        }

        private void advance(double[] state, double end) {
            for (long steps = 0; time < end; steps++) {
                boolean lands = time + 1.05 * step >= end;
                double size = lands ? end - time : step;
                if (steps >= tolerances.maxSteps() || time + size == time) {
                    throw Failure.rejection("the solver got no further than time " + time + " in " + steps + " steps")
                            .withFix("The solution may be infinite there, or the function may reject or give NaN.");
                }
                double power = -1.0 / stepper.errorOrder();
                double error = stepper.attempt(time, state, size, next);
                double factor = Double.isNaN(error) ? 0.25 : Math.clamp(0.9 * Math.pow(error, power), 0.2, 5);
                step = lands && error <= 1 ? Math.max(step, size * factor) : size * factor;
                if (error <= 1) {
                    System.arraycopy(next, 0, state, 0, next.length);
                    time = lands ? end : time + size;
                }
            }
        }

        @Override
        public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
            Arrays.fill(inAdjoints, 1, 1 + n, 0);
            for (int t = 1; t <= times; t++) {
                for (int c = 0; c < varying.length + initials.length; c++) {
                    int operand = c < varying.length ? firstFixed + varying[c] : 1 + initials[c - varying.length];
                    inAdjoints[operand] += Kernels.best().dot(outAdjoints, (t - 1) * n, states[t], n * (1 + c), n);
                }
                if (timeVaries[t]) {
                    stepper.rates(in[n + t], states[t], rates);
                    inAdjoints[n + t] = Kernels.best().dot(outAdjoints, (t - 1) * n, rates, 0, n);
                }
            }
            if (timeVaries[0]) {
                // A later start is like initial values moved back along their rates.
                stepper.rates(in[0], states[0], rates);
                inAdjoints[0] = -Kernels.best().dot(inAdjoints, 1, rates, 0, n);
            }
        }
    }
}
