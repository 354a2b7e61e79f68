package dev.ergode.stan.solve;

import dev.ergode.stan.code.Evaluation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An ODE together with the equations of its derivatives. A state is n values, then n derivatives by each varying fixed
 * argument, then n by each initial value that is followed.
 */
final class Sensitivities {
    final int n;
    final int columns;
    final int size;
    final Callee function;
    /** By rows, at the last point differentiated: the derivatives by the values, and by the varying arguments. */
    final double[] jacobian;

    final double[] forcing;

    /** Gives the rates of the whole state at once, where it could be compiled. */
    private final @Nullable Evaluation whole;

    private final double[] wholeInputs;

    Sensitivities(Callee function, int n, int followedInitials) {
        this.function = function;
        this.n = n;
        columns = function.varying.length + followedInitials;
        size = n * (1 + columns);
        jacobian = new double[n * n];
        forcing = new double[n * columns];
        int[] moved =
                Arrays.stream(function.varying).map(place -> 1 + n + place).toArray();
        wholeInputs = new double[function.inputs.length + n * columns];
        whole = columns == 0
                ? null
                : function.routine
                        .withTangents(1, n, moved, columns)
                        .map(routine -> new Evaluation(routine, 1))
                        .orElse(null);
    }

    void fix(double[] in) {
        function.fix(in);
        System.arraycopy(function.inputs, 0, wholeInputs, 0, function.inputs.length);
    }

    /** The rates of the values alone. */
    void evaluate(double time, double[] state, double[] rates) {
        function.inputs[0] = time;
        for (int i = 0; i < n; i++) {
            function.inputs[1 + i] = state[i];
        }
        function.evaluate(rates, n);
    }

    /** Follows {@link #evaluate}. */
    void differentiate() {
        for (int i = 0; i < n; i++) {
            double[] slopes = function.slopes(i);
            for (int j = 0; j < n; j++) {
                jacobian[i * n + j] = slopes[1 + j];
            }
            for (int c = 0; c < function.varying.length; c++) {
                forcing[c * n + i] = slopes[1 + n + function.varying[c]];
            }
        }
    }

    /** The rates of the whole state. */
    void rates(double time, double[] state, double[] rates) {
        if (whole != null) {
            wholeInputs[0] = time;
            for (int i = 0, past = wholeInputs.length - size; i < size; i++) {
                wholeInputs[i < n ? 1 + i : past + i] = state[i];
            }
            whole.set(0, wholeInputs);
            whole.forward(1);
            whole.values(0, rates, size);
            // Only the reverse pass takes care that 0 times infinity is 0.
            double sum = 0;
            for (int i = n; i < size; i++) {
                sum += rates[i];
            }
            if (!Double.isNaN(sum)) {
                return;
            }
        }
        evaluate(time, state, rates);
        if (columns > 0) {
            differentiate();
            derivativeRates(state, rates);
        }
    }

    /** Follows {@link #differentiate}. */
    void derivativeRates(double[] state, double[] rates) {
        System.arraycopy(forcing, 0, rates, n, forcing.length);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double slope = jacobian[i * n + j];
                for (int column = n; slope != 0 && column < size; column += n) {
                    rates[column + i] += slope * state[column + j];
                }
            }
        }
    }
}
