package dev.ergode.study;

import dev.ergode.space.Point;

/** An {@link Objective} that also gives its gradient, for the methods anneal and mala. */
@FunctionalInterface
public interface GradientObjective {
    /** The gradient arrives zeroed, with a place for each of the point's values. */
    double evaluate(Point point, double[] gradient) throws Exception;
}
