package dev.ergode.stan.solve;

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

    Sensitivities(Callee function, int n, int followedInitials) {
        this.function = function;
        this.n = n;
        columns = function.varying.length + followedInitials;
        size = n * (1 + columns);
        jacobian = new double[n * n];
        forcing = new double[n * columns];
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
        evaluate(time, state, rates);
        if (columns > 0) {
            differentiate();
            derivativeRates(state, rates);
        }
    }

    /** Follows {@link #differentiate}. */
    void derivativeRates(double[] state, double[] rates) {
        for (int column = n; column < size; column += n) {
            for (int i = 0; i < n; i++) {
                double rate = forcing[column - n + i];
                for (int j = 0; j < n; j++) {
                    rate += jacobian[i * n + j] * state[column + j];
                }
                rates[column + i] = rate;
            }
        }
    }
}
