package dev.ergode.search;

/** The kind of surrogate. */
public enum Model {
    /** The Gaussian process, or the network where that would be slow. */
    AUTO,
    GP,
    NETWORK
}
