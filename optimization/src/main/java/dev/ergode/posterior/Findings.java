package dev.ergode.posterior;

import static dev.ergode.diagnostics.Verdict.DOUBTFUL;
import static dev.ergode.diagnostics.Verdict.UNTRUSTED;
import static dev.ergode.posterior.Answer.MORE;

import dev.ergode.diagnostics.Finding;
import dev.ergode.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** What is wrong with an answer: the limits of the verdict, and its words. */
final class Findings {
    // In sds, or as a share of an sd.
    static final double GOOD_ERROR = 0.1;
    static final double BAD_ERROR = 0.25;
    static final int BAD_SIZE = 100;

    private static final int GOOD_SIZE = 400;
    private static final double NOTABLE_EDGE = 0.05;
    private static final double GROSS_EDGE = 0.2;
    private static final double GOOD_RHAT = 1.01;
    private static final double BAD_RHAT = 1.05;

    private final List<Finding> findings = new ArrayList<>();

    List<Finding> all() {
        return List.copyOf(findings);
    }

    boolean allowTrust() {
        return findings.stream().noneMatch(finding -> finding.verdict() == UNTRUSTED);
    }

    void noteUnchecked() {
        findings.add(new Finding(UNTRUSTED, "Too few fresh evaluations have checked the surrogate.", MORE));
    }

    void noteOtherMode() {
        findings.add(new Finding(DOUBTFUL, "The budget left too little to rule out another mode.", MORE));
    }

    void noteRhat(double rhat) {
        if (rhat > GOOD_RHAT) {
            findings.add(new Finding(
                    rhat > BAD_RHAT ? UNTRUSTED : DOUBTFUL,
                    "The chains do not agree yet: R-hat is " + Words.decimals(rhat, 3) + " at worst.",
                    MORE));
        }
    }

    void noteErrors(Prior prior, Errors errors) {
        if (errors.worst() > GOOD_ERROR) {
            List<String> names = IntStream.range(0, prior.dimension())
                    .filter(axis -> errors.of(axis) > GOOD_ERROR)
                    .boxed()
                    .sorted(Comparator.comparingDouble(axis -> -errors.of(axis)))
                    .map(prior::name)
                    .toList();
            findings.add(new Finding(
                    errors.worst() > BAD_ERROR ? UNTRUSTED : DOUBTFUL,
                    "The budget has not settled the surrogate: the mean or sd of " + Words.list(names)
                            + " may be off by "
                            + (errors.worst() > 1 ? "more than an sd." : Words.significant(errors.worst(), 2) + " sd."),
                    MORE));
        }
    }

    void noteWeights(Check check) {
        if (check.hasHeavyTail()) {
            findings.add(new Finding(
                    UNTRUSTED,
                    "A few of the fresh evaluations have most of the importance weight"
                            + (Double.isFinite(check.shape())
                                    ? " (Pareto k is " + Words.decimals(check.shape(), 2) + ")"
                                    : "")
                            + ", so the surrogate misses some of the mass.",
                    MORE));
        }
    }

    void noteEdge(double edge) {
        if (edge > NOTABLE_EDGE) {
            findings.add(
                    new Finding(
                            edge > GROSS_EDGE ? UNTRUSTED : DOUBTFUL,
                            percent(edge)
                                    + " of the draws lie at the edge of what has been explored, so the posterior may reach further.",
                            MORE
                                    + " A funnel or a thin curved ridge takes far fewer evaluations in parameters that straighten it."));
        }
    }

    void noteSize(double size) {
        if (!(size >= GOOD_SIZE)) {
            findings.add(new Finding(
                    size >= BAD_SIZE ? DOUBTFUL : UNTRUSTED,
                    "The effective sample size is below " + (size >= BAD_SIZE ? GOOD_SIZE : BAD_SIZE)
                            + ", so the estimates are rough.",
                    MORE));
        }
    }

    void noteFailures(long count) {
        if (count > 0) {
            findings.add(
                    new Finding(
                            DOUBTFUL,
                            Words.count(count, "evaluation")
                                    + " failed where the posterior would have mass. Where failures gather,"
                                    + " the draws take the density for zero.",
                            "If it is zero there, have the function give inf; if not, mend the cause, which the study's trials show."));
        }
    }

    static String percent(double share) {
        return Words.decimals(100 * share, 0) + "%";
    }
}
