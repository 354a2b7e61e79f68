package dev.ergode.dynamics;

/**
 * How a transition went.
 *
 * @param acceptance the statistic by which an exact kernel's step size is tuned
 * @param depth the number of times that the trajectory was doubled
 * @param steps the number of gradients
 * @param divergent whether the energy error grew too large to go on, or the potential failed
 * @param moved whether the new state differs from the old
 * @param energy the Hamiltonian at the new state
 * @param error for an unadjusted kernel, the statistic whose mean gives the {@link Bias}: its steps' mean squared energy error for each dimension
 * @param squaredError the mean square of the same
 */
public record Transition(
        double acceptance,
        double stepSize,
        int depth,
        int steps,
        boolean divergent,
        boolean moved,
        double energy,
        double error,
        double squaredError) {
    /** For a draw that no transition led to. */
    public static final Transition NONE = new Transition(0, 0, 0, 0, false, false, 0, 0, 0);
}
