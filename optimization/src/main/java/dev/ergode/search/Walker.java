package dev.ergode.search;

/** A search that is a chain. Its state follows from its results alone, so a resume has nothing else to keep. */
public interface Walker {
    /**
     * Takes in the results in the order in which they came.
     *
     * @param own whether it suggested the point
     * @param gradient along the cube's axes; empty if there is none
     */
    void observe(Result result, boolean own, double[] gradient);

    /** The point for a trial, when this many of the budget's evaluations have been handed out. */
    double[] suggest(int trial, int spent);
}
