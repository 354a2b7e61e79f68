package dev.ergode.model;

/**
 * Evaluates a potential at several points. It may keep scratch space: one thread at a time calls it.
 *
 * <p>A point's result must not depend, in any bit, on the other points or on the number of threads.
 */
@FunctionalInterface
public interface Batch {
    /** Sets the value and the gradient of the first {@code count} points from their positions. */
    void evaluate(Point[] points, int count);

    default void evaluate(Point point) {
        evaluate(new Point[] {point}, 1);
    }
}
