package dev.ergode.stan.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A constant plus a weighted sum of nodes, which are given by their numbers. Nobody changes the arrays. */
public final class Sum {
    public final double constant;
    public final int[] terms;
    public final double[] weights;

    Sum(double constant, int[] terms, double[] weights) {
        this.constant = constant;
        this.terms = terms;
        this.weights = weights;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sum sum
                && Double.compare(constant, sum.constant) == 0
                && Arrays.equals(terms, sum.terms)
                && Arrays.equals(weights, sum.weights);
    }

    @Override
    public int hashCode() {
        long hash = Double.doubleToRawLongBits(constant);
        for (int i = 0; i < terms.length; i++) {
            hash = Graph.mix(hash + terms[i], weights[i]);
        }
        return (int) hash;
    }
}
