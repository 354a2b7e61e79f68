package dev.ergode.sampling;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Estimator;
import dev.ergode.draws.Draws;

/** Looks for a variable whose effective sample size is still too low. */
final class EssCheck {
    // Chains in separate modes, or frozen ones, have a few effective draws each however long they run.
    private static final int STALLED_LENGTH = 100_000;
    private static final int STALLED_ESS_PER_CHAIN = 5;

    private final int wanted;
    private int suspect;
    private double shortfall = Double.NaN;

    EssCheck(int wanted) {
        this.wanted = wanted;
    }

    /** The effective sample size that last failed the check. */
    double shortfall() {
        return shortfall;
    }

    /** Whether the run is finished, has stalled, or should keep running. */
    Status judge(Draws draws) {
        if (isMet(draws)) {
            return Status.FINISHED;
        }
        boolean stalled = draws.length() >= STALLED_LENGTH && !(shortfall > STALLED_ESS_PER_CHAIN * draws.chains());
        return stalled ? Status.STALLED : Status.RUNNING;
    }

    /** The variable that failed last time usually fails again, which spares looking at the rest. */
    private boolean isMet(Draws draws) {
        Estimator estimator = new Estimator(draws.chains(), draws.length());
        int columns = draws.columns().size();
        if (suspect > 0 && !areMet(draws, estimator, suspect, suspect + 1)) {
            return false;
        }
        for (int from = draws.firstVariable(), width = draws.blockWidth(); from < columns; from += width) {
            if (!areMet(draws, estimator, from, Math.min(from + width, columns))) {
                return false;
            }
        }
        return true;
    }

    private boolean areMet(Draws draws, Estimator estimator, int from, int to) {
        double[][][] block = draws.read(from, to);
        for (int i = 0; i < block.length; i++) {
            Estimate estimate = estimator.estimate("", "", block[i]);
            boolean exempt =
                    estimate.state() == Estimate.State.CONSTANT || estimate.state() == Estimate.State.NOT_FINITE;
            if (!exempt && !(estimate.ess() >= wanted)) {
                suspect = from + i;
                shortfall = estimate.ess();
                return false;
            }
        }
        return true;
    }
}
