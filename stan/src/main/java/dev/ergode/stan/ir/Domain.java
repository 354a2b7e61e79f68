package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Trace;

/** The numbers that a parameter of a library function takes. The library's source uses these names as types. */
public enum Domain {
    NUMBER(Type.REAL, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false, "a number"),
    FINITE(Type.REAL, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true, "finite"),
    POSITIVE(Type.REAL, 0, Double.POSITIVE_INFINITY, true, "positive and finite"),
    POSITIVES(Type.VECTOR, 0, Double.POSITIVE_INFINITY, true, "positive and finite"),
    NONNEGATIVE(Type.REAL, 0, Double.POSITIVE_INFINITY, false, "at least 0"),
    PROBABILITY(Type.REAL, 0, 1, false, "from 0 to 1"),
    PROPORTION(Type.REAL, 0, 1, true, "above 0 and below 1"),
    COUNT(Type.INT, 0, Double.POSITIVE_INFINITY, false, "at least 0"),
    NATURAL(Type.INT, 1, Double.POSITIVE_INFINITY, false, "at least 1"),
    BINARY(Type.INT, 0, 1, false, "0 or 1");

    @SuppressWarnings("ImmutableEnumChecker")
    public final Type type;

    final String words;
    private final double low;
    private final double high;
    private final boolean open;

    Domain(Type type, double low, double high, boolean open, String words) {
        this.type = type;
        this.low = low;
        this.high = high;
        this.open = open;
        this.words = words;
    }

    /** Compiled code checks only finite bounds: any other failure leaves the density not finite, which rejects too. */
    boolean excludes(Trace trace, double scalar) {
        if (!isNode(scalar) || !trace.isGeneral()) {
            double x = trace.sweep.value(scalar);
            return !(open ? low < x && x < high : low <= x && x <= high) && trace.fails(0);
        }
        Op below = open ? Op.LESS : Op.LESS_EQUAL;
        return trace.fails(Double.isFinite(low) ? trace.graph.apply(below, 0, low, scalar, 0) : 1)
                || trace.fails(Double.isFinite(high) ? trace.graph.apply(below, 0, scalar, high, 0) : 1);
    }

    /** The bounds to declare a parameter with, or nothing. */
    String bounds() {
        return Double.isInfinite(low)
                ? ""
                : "<lower=" + (int) low + (Double.isFinite(high) ? ", upper=" + (int) high : "") + ">";
    }
}
