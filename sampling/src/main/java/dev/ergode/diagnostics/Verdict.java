package dev.ergode.diagnostics;

/** Whether the draws can be trusted to represent the density, from best to worst. It does not judge the model. */
public enum Verdict {
    /** Every check passed. */
    TRUSTED,
    /** The estimates are probably near the truth, but a check failed. */
    DOUBTFUL,
    /** The estimates may be far off. */
    UNTRUSTED
}
