package dev.ergode.stan.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A constant plus a weighted sum of nodes, which are given by their numbers. Nobody changes the arrays. */
public final class Sum {
    public final double constant;
    public final int[] terms;

    /** The weights are in it from the offset on. It may be a whole matrix of the data. */
    final double[] array;

    final int offset;

    Sum(double constant, int[] terms, double[] array, int offset) {
        this.constant = constant;
        this.terms = terms;
        this.array = array;
        this.offset = offset;
    }

    public double weight(int term) {
        return array[offset + term];
    }

    /** A copy. */
    public double[] weights() {
        return Arrays.copyOfRange(array, offset, offset + terms.length);
    }

    /** From the value of each node. */
    double value(double[] values) {
        double total = constant;
        for (int i = 0; i < terms.length; i++) {
            total += array[offset + i] * values[terms[i]];
        }
        return total;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sum sum
                && Double.compare(constant, sum.constant) == 0
                && Arrays.equals(terms, sum.terms)
                && Arrays.equals(
                        array, offset, offset + terms.length, sum.array, sum.offset, sum.offset + terms.length);
    }

    @Override
    public int hashCode() {
        long hash = Double.doubleToRawLongBits(constant);
        for (int i = 0; i < terms.length; i++) {
            hash = Graph.mix(hash + terms[i], weight(i));
        }
        return (int) hash;
    }
}
