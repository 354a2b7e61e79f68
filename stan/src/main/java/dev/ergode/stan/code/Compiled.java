package dev.ergode.stan.code;

import dev.ergode.numerics.Team;

/** What an {@link Evaluation} runs. Its inputs are in the slots from {@link Planner#FIRST_INPUT} on. Immutable. */
sealed interface Compiled permits Plan, SplitPlan {
    /** For one evaluation, of at most so many frames at once. */
    Step[] steps(int capacity, Team team);

    Frame newFrame();

    /** The slot of each output, or −1 if it is a constant. */
    int[] outputSlots();

    /** The value of each output that is a constant. */
    double[] outputs();

    /** Whether several points are evaluated faster together, on one read of the data. */
    boolean sharesReads();

    LoopClasses classes();
}
