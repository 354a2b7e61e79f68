package dev.ergode.sampling;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Estimator;
import dev.ergode.draws.Draws;
import dev.ergode.numerics.Team;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether every variable has reached an effective sample size. */
final class EssCheck {
    // Chains in separate modes, or frozen ones, have a few effective draws each however long they run.
    private static final int STALLED_LENGTH = 100_000;
    private static final int STALLED_ESS_PER_CHAIN = 5;

    private final int wanted;
    private final int sampled;
    private final List<String> labels;
    private @Nullable Estimate worst;

    EssCheck(int wanted, List<String> labels, int generated) {
        this.sampled = labels.size() - generated;
        this.wanted = wanted;
        this.labels = labels;
    }

    /** The effective sample size that last failed the check. */
    double shortfall() {
        return worst == null ? Double.NaN : worst.ess();
    }

    /** Whether the run is finished, has stalled, or should keep running. */
    Status judge(Draws draws, Team team) {
        boolean longEnoughToStall = draws.length() >= STALLED_LENGTH;
        if (worst != null && !longEnoughToStall) {
            // The variable that failed last time usually fails again, which spares looking at the rest.
            worst = new Estimator(draws.chains(), draws.length())
                    .estimate(worst.name(), worst.label(), draws.column(worst.name()));
            if (ess(worst) < wanted) {
                return Status.RUNNING;
            }
        }
        double lowest = Double.POSITIVE_INFINITY;
        List<Estimate> estimates = Estimator.estimateAll(draws, labels, team);
        for (int i = 0; i < estimates.size(); i++) {
            Estimate estimate = estimates.get(i);
            // A generated value, such as the flag of a rare event, may well be constant in one chain.
            if (ess(estimate) < lowest && (i < sampled || estimate.state() != Estimate.State.FROZEN)) {
                lowest = ess(estimate);
                worst = estimate;
            }
        }
        if (lowest >= wanted) {
            return Status.FINISHED;
        }
        return longEnoughToStall && lowest < STALLED_ESS_PER_CHAIN * draws.chains() ? Status.STALLED : Status.RUNNING;
    }

    /** No number of draws would change a constant, or mend one that is not finite. */
    private static double ess(Estimate estimate) {
        return switch (estimate.state()) {
            case MIXING -> estimate.ess();
            case CONSTANT, NOT_FINITE -> Double.POSITIVE_INFINITY;
            case FROZEN, TOO_SHORT -> 0;
        };
    }
}
