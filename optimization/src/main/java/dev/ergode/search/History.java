package dev.ergode.search;

import java.util.List;
import java.util.function.Predicate;

/**
 * What a search knows.
 *
 * @param results in the order in which they came
 * @param pending the positions that are being evaluated
 * @param untried whether a snapped position is none of these
 */
public record History(List<Result> results, List<double[]> pending, Predicate<double[]> untried) {
    public int size() {
        return results.size() + pending.size();
    }
}
