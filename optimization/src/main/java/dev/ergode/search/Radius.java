package dev.ergode.search;

import java.util.List;
import java.util.Set;

/** The adaptive radius, as a share of each range: it follows the steps that improve, and shrinks while none does. */
final class Radius {
    private static final double FIRST = 0.3;
    private static final double LARGEST = 0.8;
    private static final double SMALLEST = 0.02;
    private static final double FAILURES_TO_HALVE = 1.3;
    private static final double STEPS = 3.5;
    private static final double GROWTH = 1.5;

    private Radius() {}

    /** Replays the results of a descent. A leap that fails says nothing about the region, and so does not count. */
    static double after(Result start, List<Result> results, Set<Integer> leaps) {
        double radius = FIRST;
        double shrink = Math.pow(0.5, 1 / (FAILURES_TO_HALVE * Math.max(4, start.position().length)));
        Result best = start;
        for (Result result : results) {
            if (result.value() < best.value()) {
                radius = Math.min(LARGEST, Math.clamp(STEPS * result.distance(best), radius * shrink, radius * GROWTH));
                best = result;
            } else if (!leaps.contains(result.trial())) {
                radius *= shrink;
            }
            radius = radius < SMALLEST ? FIRST : radius;
        }
        return radius;
    }
}
