package dev.ergode.dynamics;

/** An integrator for underdamped Langevin dynamics. */
public enum Scheme {
    /** Leapfrog, with the momentum partly refreshed between steps. */
    OBABO,
    /** The refreshment in the middle of the drift (Leimkuhler and Matthews 2013). Exact in position on a normal density. */
    BAOAB,
    /** The exact Gaussian step under a frozen gradient (Cheng, Chatterji, Bartlett and Jordan 2017). First order. */
    EXACT
}
