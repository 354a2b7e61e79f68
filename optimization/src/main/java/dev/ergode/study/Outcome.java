package dev.ergode.study;

import dev.ergode.model.Words;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What an evaluation gave.
 *
 * @param value NaN if it failed
 * @param attributes for its trial: the cause of a failure, or any gradient
 */
record Outcome(double value, Map<String, Object> attributes) {
    private static final int LONGEST_CAUSE = 2000;

    static Outcome of(double value, double... gradient) {
        if (!Double.isFinite(value) || !Arrays.stream(gradient).allMatch(Double::isFinite)) {
            return failure(
                    Double.isFinite(value)
                            ? "the gradient was not finite"
                            : "the value was " + Words.decimals(value, 0));
        }
        String text = Arrays.stream(gradient).mapToObj(Double::toString).collect(Collectors.joining(" "));
        return new Outcome(value, gradient.length == 0 ? Map.of() : Map.of(Ledger.GRADIENT, text));
    }

    static Outcome failure(String cause) {
        String kept = cause.length() > LONGEST_CAUSE ? cause.substring(0, LONGEST_CAUSE) + "..." : cause;
        return new Outcome(Double.NaN, Map.of(Ledger.CAUSE, kept));
    }

    boolean hasValue() {
        return !Double.isNaN(value);
    }

    /** Its attributes, and where it came from. */
    Map<String, Object> from(String origin) {
        Map<String, Object> all = new LinkedHashMap<>(attributes);
        all.put(Ledger.ORIGIN, origin);
        return all;
    }
}
