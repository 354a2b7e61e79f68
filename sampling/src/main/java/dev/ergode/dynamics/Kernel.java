package dev.ergode.dynamics;

import dev.ergode.model.Point;
import dev.ergode.numerics.RandomStream;

/**
 * A Markov transition that asks for its gradients and does not fetch them. So the runner can evaluate several chains on
 * one read of the data, and can stop between any two gradients.
 *
 * <p>A kernel belongs to one chain, allocates nothing per gradient, and remembers nothing between transitions.
 */
public interface Kernel {
    /** The step size to sample with, given the largest that warm-up found acceptable. */
    default double settle(double stepSize, Metric metric) {
        return stepSize;
    }

    /** Starts a transition from an evaluated point, which is left as it is. */
    void begin(Point from, Metric metric, double stepSize, RandomStream random);

    /** The point whose value and gradient the caller must set before {@link #advance}. */
    Point pending();

    /** Uses the evaluation. Returns true if the transition is over, and false if another point is pending. */
    boolean advance();

    /** Writes the new state of the chain, once the transition is over. */
    Transition finish(Point to);
}
