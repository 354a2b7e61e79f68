package dev.ergode.sampling;

import dev.ergode.dynamics.Bias;
import dev.ergode.dynamics.Transition;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;

/** The errors of an inexact method's steps, over the draws that did not diverge. */
final class ErrorTally {
    // Smooth densities give a kurtosis of 3 in many dimensions, and of some tens in one.
    private static final double LOPSIDED = 100;

    private static final int DRAWS = 0;
    private static final int STEPS = 1;
    private static final int ERRORS = 2;
    private static final int SQUARES = 3;

    private final double[] sums = new double[4];

    void add(Transition transition) {
        if (!transition.divergent()) {
            sums[DRAWS]++;
            sums[STEPS] += transition.steps();
            sums[ERRORS] += transition.steps() * transition.error();
            sums[SQUARES] += transition.steps() * transition.squaredError();
        }
    }

    void add(ErrorTally other) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += other.sums[i];
        }
    }

    /** NaN if there was no such draw. */
    double bias() {
        return Bias.ofError(sums[ERRORS] / sums[STEPS]);
    }

    /**
     * A draw's squared energy error, if it comes from a few steps; else 0. Those cross a jump or a wall, which no shorter
     * step mends, and whose bias falls on one direction whatever the average over all of them says.
     */
    double jumps(int dimension) {
        boolean lopsided = sums[SQUARES] * sums[STEPS] > LOPSIDED * sums[ERRORS] * sums[ERRORS];
        return lopsided ? dimension * sums[ERRORS] / sums[DRAWS] : 0;
    }

    void write(StateWriter out) throws IOException {
        out.writeDoubles(sums);
    }

    void read(StateReader in) throws IOException {
        in.readDoubles(sums);
    }
}
