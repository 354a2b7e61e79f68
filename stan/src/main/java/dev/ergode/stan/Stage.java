package dev.ergode.stan;

/** The forms that a program goes through. */
public enum Stage {
    /** The parsed tree. */
    SYNTAX,
    /** With types, with operators and distributions as calls, and still with its loops. */
    TYPED,
    /** The arithmetic that is left once the data is known. */
    GRAPH,
    /** That after the algebraic passes. */
    OPTIMIZED,
    /** The fused loops and kernel calls, in the order in which they run. */
    LOOPS,
    BYTECODE
}
