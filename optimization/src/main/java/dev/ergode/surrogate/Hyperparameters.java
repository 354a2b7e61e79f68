package dev.ergode.surrogate;

import dev.ergode.surrogate.Surrogate.Form;
import java.util.Arrays;

/** The places of a Gaussian process's hyperparameters in one vector, and their normal priors. Variances are in logs. */
final class Hyperparameters {
    static final int MATERN = 0;
    static final int ADDITIVE = 1;
    static final int LINEAR = 2;
    static final int QUADRATIC = 3;
    static final int DIAGONAL = 4;
    static final int ROUND = 5;
    static final int NOISE = 6;
    static final int MATERN_RATE = 7;
    static final int ADDITIVE_RATE = 8;
    static final int WARP = 9;
    /** The log of each input's weight. */
    static final int RELEVANCE = WARP + Warp.PARAMETERS;

    // A variance that rounds to 0.
    private static final double ABSENT = -1000;

    private static final double NEGLIGIBLE = -14;
    private static final double RELEVANCE_SD = 0.5;

    final int dimension;
    final double[] means;
    /** An sd of 0 holds a hyperparameter at its mean. */
    final double[] sds;

    Hyperparameters(int dimension, Form form, boolean noisy) {
        this.dimension = dimension;
        means = new double[RELEVANCE + dimension];
        sds = new double[means.length];
        Arrays.fill(means, ADDITIVE, NOISE, ABSENT);
        Arrays.fill(sds, RELEVANCE, sds.length, RELEVANCE_SD);
        set(MATERN, 0, 2);
        set(MATERN_RATE, 1.1, 0.6);
        set(NOISE, noisy ? -5 : -9, noisy ? 2 : 5);
        if (form != Form.BARE) {
            for (int term = ADDITIVE; term < NOISE; term++) {
                set(term, -1.5, 3);
            }
            // The centre is near a minimum, so the data would call for no slope there, and so leave no room to move.
            set(LINEAR, 0, 0.7);
            set(ADDITIVE_RATE, -1.2, 1.6);
        }
        if (form == Form.WARPED) {
            set(WARP + Warp.POWER, 0, noisy ? 0.2 : 0.5);
            set(WARP + Warp.KNEE, 0, 1.5);
            set(WARP + Warp.MIRROR, 0, 0.5);
            set(WARP + Warp.HEADROOM, 0, 1);
        }
    }

    private void set(int index, double mean, double sd) {
        means[index] = mean;
        sds[index] = sd;
    }

    int size() {
        return means.length;
    }

    boolean has(int term) {
        return sds[term] > 0;
    }

    /**
     * The posterior has several modes, so fresh starts take turns: a quadratic alone; a bowl with fine ripples along each
     * input; and the priors' means, with a plateau at the top or else on the logarithm of the values.
     */
    double[] start(int turn) {
        double[] start = means.clone();
        start[NOISE] = -6;
        if (turn % 3 == 1 && has(ADDITIVE)) {
            Arrays.fill(start, LINEAR, NOISE, 0);
            start[MATERN] = NEGLIGIBLE;
            start[ADDITIVE] = NEGLIGIBLE;
            start[NOISE] = NEGLIGIBLE;
        } else if (turn % 3 == 2 && has(ADDITIVE)) {
            start[MATERN] = -6;
            start[QUADRATIC] = -6;
            start[DIAGONAL] = -4;
            start[ROUND] = 0;
            start[NOISE] = -8;
            start[ADDITIVE_RATE] = 0.7;
        } else if (has(WARP)) {
            start[WARP + Warp.POWER] = turn % 2 == 1 ? -0.9 : 0;
            start[WARP + Warp.MIRROR] = turn % 2 == 1 ? 0.05 : 0.3;
        }
        return start;
    }

    /** Typical posterior variances, which scale a descent's first steps. */
    double[] typicalVariances() {
        double[] variances = new double[size()];
        Arrays.fill(variances, 0.02);
        Arrays.fill(variances, 0, MATERN_RATE, 0.5);
        Arrays.fill(variances, MATERN_RATE, RELEVANCE, 0.05);
        variances[WARP + Warp.POWER] = 0.003;
        variances[WARP + Warp.MIRROR] = 0.003;
        return variances;
    }

    /** Returns the negative log prior, and adds its gradient. */
    double penalty(double[] values, double[] gradient) {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            double z = sds[i] == 0 ? 0 : (values[i] - means[i]) / sds[i];
            sum += z * z / 2;
            gradient[i] = sds[i] == 0 ? 0 : gradient[i] + z / sds[i];
        }
        return sum;
    }
}
