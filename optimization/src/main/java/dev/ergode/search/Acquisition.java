package dev.ergode.search;

/** What ranks the proposals. */
public enum Acquisition {
    /** DLO's proposal competes with those of expected improvement and of the surrogate alone. In a plain search, DLO. */
    AUTO,
    /** The annealed surrogate, and the flow's log density of the points tried. */
    DLO,
    /** Expected improvement, in logs. */
    EI,
    /** The confidence bound at two sds. */
    UCB,
    /** The best of one joint draw from the surrogate. */
    THOMPSON
}
