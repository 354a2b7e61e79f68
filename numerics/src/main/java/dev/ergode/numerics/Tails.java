package dev.ergode.numerics;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The extremes of many values, none of them NaN. A threshold from a few of them leaves the rest to one pass with no
 * branch, which is several times as fast as a selection among all.
 */
public final class Tails {
    private static final int SAMPLE = 128;

    private Tails() {}

    /** The indices of so many of the largest values, from the least of those on. Ties keep their order. */
    public static int[] largest(double[] values, int count) {
        int[] candidates = candidates(values, count, 1);
        int[] order = Statistics.order(at(values, candidates));
        int[] largest = new int[count];
        for (int i = 0; i < count; i++) {
            largest[i] = candidates[order[order.length - count + i]];
        }
        return largest;
    }

    /** As {@link Statistics#quantile}, but it leaves the values in their order. */
    public static double quantile(double[] values, double probability) {
        double place = probability * (values.length - 1);
        boolean upper = probability > 0.5;
        int count = upper ? values.length - (int) place : Math.min(values.length, (int) place + 2);
        double[] tail = at(values, candidates(values, count, upper ? 1 : -1));
        return Statistics.select(tail, upper ? place - (values.length - tail.length) : place);
    }

    /** In order, the indices of at least so many values, which are the largest after a change to this sign. */
    private static int[] candidates(double[] values, int count, double sign) {
        double[] sample = new double[Math.min(SAMPLE, values.length)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = -sign * values[(int) ((long) i * values.length / sample.length)];
        }
        double expected = (double) count * sample.length / values.length;
        double threshold =
                -Statistics.select(sample, Math.min(sample.length - 1, (int) (expected + 2 * Math.sqrt(expected) + 1)));
        int[] found = new int[values.length];
        int size = 0;
        for (int i = 0; i < values.length; i++) {
            found[size] = i;
            size += sign * values[i] >= threshold ? 1 : 0;
        }
        return size >= count
                ? Arrays.copyOf(found, size)
                : IntStream.range(0, values.length).toArray();
    }

    private static double[] at(double[] values, int[] indices) {
        double[] chosen = new double[indices.length];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = values[indices[i]];
        }
        return chosen;
    }
}
