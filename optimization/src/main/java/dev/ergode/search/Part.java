package dev.ergode.search;

/** A part of DLO that can be left out, to see what it is worth. */
public enum Part {
    /** Without it the surrogate has its final weight from the start. */
    ANNEALING,
    /** Without it the proposals cover the whole space. */
    LOCAL_PROPOSALS,
    LATENT_PROPOSALS,
    DENSITY
}
