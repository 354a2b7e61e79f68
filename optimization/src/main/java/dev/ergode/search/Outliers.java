package dev.ergode.search;

import java.util.Arrays;
import java.util.List;

/** Finds values so far above the rest that they must be a penalty or a blow-up. The search takes them for failures. */
final class Outliers {
    // A jump between neighbouring values, as a multiple of the range of all those below it.
    private static final double JUMP = 1e4;

    private static final double LEAST_ORDINARY_SHARE = 0.25;

    private Outliers() {}

    /** @param spread the results from the first on that were spread over the space, and so show its ordinary range */
    static List<Result> asFailures(List<Result> results, int spread) {
        double[] values = results.stream()
                .filter(result -> !result.failed())
                .mapToDouble(Result::value)
                .toArray();
        double[] sorted = Arrays.stream(values).sorted().toArray();
        // Polishing also leaves such jumps, among the lowest values. The first results show where those end.
        double[] early = Arrays.stream(values).limit(spread).sorted().distinct().toArray();
        if (early.length < 3) {
            return results;
        }
        double ordinary = early[Math.max(1, (int) (LEAST_ORDINARY_SHARE * early.length))];
        for (int i = Arrays.binarySearch(sorted, ordinary); i + 1 < sorted.length; i++) {
            if (sorted[i + 1] - sorted[i] > JUMP * (sorted[i] - sorted[0])) {
                double limit = sorted[i];
                return results.stream()
                        .map(result -> result.value() > limit ? result.withValue(Double.NaN) : result)
                        .toList();
            }
        }
        return results;
    }
}
