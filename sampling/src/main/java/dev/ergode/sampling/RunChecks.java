package dev.ergode.sampling;

import static dev.ergode.diagnostics.Verdict.DOUBTFUL;
import static dev.ergode.diagnostics.Verdict.UNTRUSTED;

import dev.ergode.diagnostics.Finding;
import dev.ergode.model.Words;
import dev.ergode.store.RunFolder;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is wrong with a run by its manifest: how it ended, and what it met on the way. */
final class RunChecks {
    private RunChecks() {}

    static List<Finding> of(Manifest manifest, int chainsWithDraws, @Nullable Path folder) {
        List<Finding> findings = MethodChecks.of(manifest);
        String resume = folder == null
                ? "Give the sampler an output folder, so that such a run can be resumed."
                : "Continue it with: " + RunFolder.resumeCommand(folder);
        String essGoal = "an effective sample size of " + manifest.goal().ess();
        switch (manifest.status()) {
            case FINISHED -> {}
            case RUNNING ->
                findings.add(new Finding(
                        DOUBTFUL, "The run has not ended: it is still going, was killed, or failed.", resume));
            case TIME_LIMIT -> findings.add(new Finding(DOUBTFUL, "The run stopped early, at its time limit.", resume));
            case INTERRUPTED ->
                findings.add(new Finding(DOUBTFUL, "The run was interrupted, and stopped early.", resume));
            case DRAW_LIMIT ->
                findings.add(new Finding(
                        DOUBTFUL,
                        "The run reached its limit of draws before " + essGoal + ".",
                        folder == null
                                ? "Raise the limit."
                                : resume + " --until-ess " + manifest.goal().ess()));
            case STALLED ->
                findings.add(new Finding(
                        UNTRUSTED,
                        "The run gave up on " + essGoal + ", because it does not grow with the draws.",
                        "More draws will not help until the chains mix."));
        }
        if (chainsWithDraws > 0 && chainsWithDraws < manifest.settings().chains) {
            findings.add(new Finding(
                    UNTRUSTED,
                    "Only " + chainsWithDraws + " of " + manifest.settings().chains + " chains have any draws.",
                    "A chain that warms up far more slowly than the rest may be in another part of the density."));
        }
        findings.addAll(manifest.origin().findings());
        if (manifest.gaps().draws() > 0) {
            findings.add(new Finding(
                    DOUBTFUL,
                    "In " + Words.count(manifest.gaps().draws(), "draw")
                            + " some generated values could not be computed, and are NaN. The first: "
                            + manifest.gaps().first() + ".",
                    "The parameters of those draws are sound, and are kept."));
        }
        if (manifest.rejections() > 0) {
            findings.add(new Finding(
                    DOUBTFUL,
                    manifest.rejections() + " trajectories were stopped where the potential is not finite, and count as"
                            + " divergent. For example, " + manifest.firstRejection() + ".",
                    "The draws treat such points as impossible. If they are, transform the variables so that they"
                            + " cannot be reached; if not, fix the potential there."));
        }
        return findings;
    }
}
