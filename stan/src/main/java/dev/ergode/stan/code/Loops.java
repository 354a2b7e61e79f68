package dev.ergode.stan.code;

/** A generated class. It is public because that class has a loader of its own. */
public interface Loops {
    /** Runs loops one after another. The order has two numbers for each: which loop, and where its header is. */
    void run(double[] values, double[] adjoints, int[] table, double[] constants, int[] order);
}
