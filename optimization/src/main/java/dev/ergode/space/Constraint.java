package dev.ergode.space;

import dev.ergode.model.InputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Σ coefficient · value ≤ {@code atMost}, on the parameters' own scales. An inactive parameter counts as 0. */
public record Constraint(Map<String, Double> coefficients, double atMost) {
    public Constraint {
        // Sorted, so that the sum does not depend on the kind of map.
        coefficients = Collections.unmodifiableMap(new TreeMap<>(coefficients));
        InputException.require(!coefficients.isEmpty(), "a constraint has no coefficients");
        InputException.require(
                Double.isFinite(atMost) && coefficients.values().stream().allMatch(Double::isFinite),
                "the constraint on " + coefficients.keySet() + " has a number that is not finite");
    }

    static Constraint of(Map<String, ? extends Number> coefficients, double bound, int sign) {
        Map<String, Double> signed = new LinkedHashMap<>();
        coefficients.forEach((name, coefficient) -> signed.put(name, sign * coefficient.doubleValue()));
        return new Constraint(signed, sign * bound);
    }

    /** How far the point is past the bound: 0 or less if it obeys. What rounding alone can add, as in 0.1 + 0.2, is none. */
    public double excess(Point point) {
        double sum = 0;
        double size = 0;
        for (Map.Entry<String, Double> entry : coefficients.entrySet()) {
            if (point.values().get(entry.getKey()) instanceof Number number) {
                sum += entry.getValue() * number.doubleValue();
                size += Math.abs(entry.getValue() * number.doubleValue());
            }
        }
        double excess = sum - atMost;
        return excess > 0 && excess <= coefficients.size() * Math.ulp(size) ? 0 : excess;
    }
}
