package dev.ergode.sampling;

import static dev.ergode.diagnostics.Verdict.DOUBTFUL;
import static dev.ergode.diagnostics.Verdict.UNTRUSTED;

import dev.ergode.diagnostics.Finding;
import dev.ergode.model.Words;
import java.util.ArrayList;
import java.util.List;

/** What can be wrong with a run because of its method, which its draws do not show. */
final class MethodChecks {
    private static final double NOTABLE_BIAS = 0.05;
    private static final double GROSS_BIAS = 0.2;
    private static final double NOTABLE_JUMPS = 0.02;
    private static final double RARE_SWAPS = 0.03;

    private MethodChecks() {}

    static List<Finding> of(Manifest manifest) {
        List<Finding> findings = new ArrayList<>();
        if (manifest.bias() > NOTABLE_BIAS) {
            findings.add(new Finding(
                    manifest.bias() > GROSS_BIAS ? UNTRUSTED : DOUBTFUL,
                    "The method " + manifest.settings().method + " has no Metropolis test, and at this step size its"
                            + " variances are off by about " + percent(manifest.bias()) + ". R-hat cannot see that.",
                    "Take smaller steps, with a lower --bias and no --step-size, or use an exact method such as hmc."));
        }
        if (manifest.jumps() > NOTABLE_JUMPS) {
            findings.add(new Finding(
                    manifest.jumps() > 10 * NOTABLE_JUMPS ? UNTRUSTED : DOUBTFUL,
                    "A few steps have large energy errors, so f has a jump or a steep wall. Without a Metropolis test the"
                            + " draws may be far more biased there than the estimate says.",
                    "Use an exact method, such as nuts."));
        }
        if (manifest.swapRate() < RARE_SWAPS) {
            findings.add(new Finding(
                    DOUBTFUL,
                    "Two neighbouring temperatures swap only " + percent(manifest.swapRate()) + " of the time, so the"
                            + " hotter ones do little for the draws.",
                    "Use more --temperatures, or a lower --hottest."));
        }
        return findings;
    }

    /** What to try after divergences. */
    static String smallerSteps(Settings settings) {
        if (settings.stepSize != null && settings.fixesStep()) {
            return "The step size " + settings.stepSize
                    + " is unstable there. Lower it, or let the warm-up choose one.";
        }
        return settings.method.isExact()
                ? "Take smaller steps, with --target-acceptance 0.95 or more."
                : "Take smaller steps, with a lower --bias, or use an exact method.";
    }

    static String percent(double share) {
        return Words.significant(100 * share, 2) + "%";
    }
}
