package dev.ergode.stan.solve;

import java.util.Arrays;

/** The explicit Runge–Kutta pair of orders 5 and 4 (Dormand and Prince 1980), which notices when it is stiff. */
final class DormandPrince {
    private static final double[] TIMES = {0, 0.2, 0.3, 0.8, 8.0 / 9, 1, 1};
    private static final double[][] STAGES = {
        {},
        {0.2},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}
    };
    private static final double[] ERRORS = {
        71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40
    };

    // Steps near the edge of stability, this often, mean stiffness (Hairer and Wanner 1996, IV.2).
    private static final double EDGE = 2.5;
    private static final int PATIENCE = 40;

    private final Sensitivities system;
    private final Tolerances tolerances;
    private final double[][] rates;
    private final double[] before;
    private final double[] zeros;
    private final double[] errors;
    private final double[][] padded = new double[STAGES.length + 1][];
    private int stepsAtEdge;

    DormandPrince(Sensitivities system, Tolerances tolerances) {
        this.system = system;
        this.tolerances = tolerances;
        rates = new double[STAGES.length][system.size];
        zeros = new double[system.size];
        errors = new double[system.size];
        Arrays.setAll(padded, count -> count < STAGES.length ? Arrays.copyOf(STAGES[count], STAGES.length) : ERRORS);
        before = new double[system.n];
    }

    void begin(double time, double[] state) {
        stepsAtEdge = 0;
        system.rates(time, state, rates[0]);
    }

    boolean isStiff() {
        return stepsAtEdge > PATIENCE;
    }

    /** Writes the next state, and returns its error in tolerances. If that is at most 1 the step must be taken. */
    double attempt(double time, double[] state, double step, double[] next) {
        for (int stage = 1; stage < STAGES.length; stage++) {
            for (int i = 0; stage == STAGES.length - 1 && i < before.length; i++) {
                before[i] = next[i];
            }
            combine(state, step, stage, next);
            system.rates(time + TIMES[stage] * step, next, rates[stage]);
        }
        combine(zeros, step, STAGES.length, errors);
        double error = 0;
        for (int i = 0; i < next.length; i++) {
            double allowed =
                    tolerances.absolute() + tolerances.relative() * Math.max(Math.abs(state[i]), Math.abs(next[i]));
            error = Math.max(error, Math.abs(errors[i]) / allowed);
        }
        if (error <= 1) {
            watchStiffness(step, next);
            double[] last = rates[6];
            rates[6] = rates[0];
            rates[0] = last;
        }
        return error;
    }

    /** One loop for all stages. A stage that has no weight reads zeros, since its rates may be left from a failed step. */
    private void combine(double[] base, double step, int count, double[] out) {
        double[] a = rates[0];
        double[] b = count > 1 ? rates[1] : zeros;
        double[] c = count > 2 ? rates[2] : zeros;
        double[] d = count > 3 ? rates[3] : zeros;
        double[] e = count > 4 ? rates[4] : zeros;
        double[] f = count > 5 ? rates[5] : zeros;
        double[] g = count > 6 ? rates[6] : zeros;
        double[] w = padded[count];
        for (int i = 0; i < out.length; i++) {
            out[i] = base[i]
                    + step
                            * ((w[0] * a[i] + w[1] * b[i])
                                    + (w[2] * c[i] + w[3] * d[i])
                                    + (w[4] * e[i] + w[5] * f[i] + w[6] * g[i]));
        }
    }

    /** The last two stages are at one time, so they give the size of the Jacobian. */
    private void watchStiffness(double step, double[] next) {
        double change = 0;
        double distance = 0;
        for (int i = 0; i < before.length; i++) {
            change += (rates[6][i] - rates[5][i]) * (rates[6][i] - rates[5][i]);
            distance += (next[i] - before[i]) * (next[i] - before[i]);
        }
        stepsAtEdge += step * step * change > EDGE * EDGE * distance ? 1 : 0;
    }
}
