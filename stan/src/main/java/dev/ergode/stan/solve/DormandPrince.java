package dev.ergode.stan.solve;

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
    private int stepsAtEdge;

    DormandPrince(Sensitivities system, Tolerances tolerances) {
        this.system = system;
        this.tolerances = tolerances;
        rates = new double[STAGES.length][system.size];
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
            System.arraycopy(next, 0, before, 0, before.length);
            for (int i = 0; i < next.length; i++) {
                next[i] = state[i] + step * combine(STAGES[stage], i);
            }
            system.rates(time + TIMES[stage] * step, next, rates[stage]);
        }
        double error = 0;
        for (int i = 0; i < next.length; i++) {
            double allowed =
                    tolerances.absolute() + tolerances.relative() * Math.max(Math.abs(state[i]), Math.abs(next[i]));
            error = Math.max(error, Math.abs(step * combine(ERRORS, i)) / allowed);
        }
        if (error <= 1) {
            watchStiffness(step, next);
            double[] last = rates[6];
            rates[6] = rates[0];
            rates[0] = last;
        }
        return error;
    }

    private double combine(double[] weights, int i) {
        double sum = 0;
        for (int stage = 0; stage < weights.length; stage++) {
            sum += weights[stage] * rates[stage][i];
        }
        return sum;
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
