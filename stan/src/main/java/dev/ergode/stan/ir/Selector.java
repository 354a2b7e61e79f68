package dev.ergode.stan.ir;

import dev.ergode.stan.syntax.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One index: an int, an array of ints, or a range.
 *
 * @param first the int, the array, or the range's lower bound if it has one
 * @param last the range's upper bound if it has one
 */
public record Selector(
        Kind kind, @Nullable Term first, @Nullable Term last, Span span) {
    public enum Kind {
        SINGLE,
        MULTIPLE,
        RANGE
    }

    public boolean isSingle() {
        return kind == Kind.SINGLE;
    }

    /** The indexes from 1, unchecked. A single one may still be a node. */
    double[] indexes(Scope scope, int length) {
        if (kind != Kind.RANGE) {
            return Objects.requireNonNull(first).tensor(scope).data;
        }
        int low = first == null ? 1 : first.integer(scope);
        int high = last == null ? length : last.integer(scope);
        if (low <= high && (low < 1 || high > length)) {
            return new double[] {low < 1 ? low : high};
        }
        double[] indexes = new double[high < low ? 0 : high - low + 1];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = low + i;
        }
        return indexes;
    }
}
