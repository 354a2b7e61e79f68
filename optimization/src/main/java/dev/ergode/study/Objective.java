package dev.ergode.study;

import dev.ergode.space.Point;

/** The function to optimize. With several workers, several threads call it at once. */
@FunctionalInterface
public interface Objective {
    /** An exception, NaN or an infinity is recorded as a failure, and the search learns to keep away. */
    double evaluate(Point point) throws Exception;
}
