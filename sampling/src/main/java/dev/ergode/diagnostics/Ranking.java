package dev.ergode.diagnostics;

import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/** Finite values in ascending order, each with the index that it came from. */
final class Ranking {
    /** The mean number of values that share a value's bucket, past which insertion is slower than sorting. */
    private static final long CROWDED = 100;

    final double[] sorted;
    private final int[] indexes;

    private Ranking(int size) {
        sorted = new double[size];
        indexes = new int[size];
    }

    /**
     * Deals the values into buckets of equal width, as many as there are values, which leaves a bell-shaped sample all
     * but sorted; insertion does the rest. A heavy tail crowds the buckets, and then each value's place is looked up in
     * a sorted copy.
     */
    static Ranking of(double[] values) {
        int[] buckets = evenBuckets(values);
        int[] starts = starts(buckets);
        if (isCrowded(starts)) {
            buckets = exactBuckets(values);
            starts = starts(buckets);
        }
        Ranking ranking = new Ranking(values.length);
        ranking.deal(buckets, starts);
        ranking.finish(values);
        return ranking;
    }

    private static int[] evenBuckets(double[] values) {
        double lowest = values[0];
        double highest = values[0];
        for (double value : values) {
            lowest = value < lowest ? value : lowest;
            highest = value > highest ? value : highest;
        }
        double scale = (values.length - 1) / (highest - lowest);
        int[] buckets = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            buckets[i] = Math.min((int) ((values[i] - lowest) * scale), values.length - 1);
        }
        return buckets;
    }

    private static int[] exactBuckets(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int[] buckets = new int[values.length];
        Arrays.setAll(buckets, i -> Arrays.binarySearch(sorted, values[i]));
        return buckets;
    }

    /** Where each bucket starts, and where the last one ends. */
    private static int[] starts(int[] buckets) {
        int[] starts = new int[buckets.length + 1];
        for (int bucket : buckets) {
            starts[bucket + 1]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        return starts;
    }

    private static boolean isCrowded(int[] starts) {
        long pairs = 0;
        for (int i = 1; i < starts.length; i++) {
            long size = (long) starts[i] - starts[i - 1];
            pairs += size * size;
        }
        return pairs > CROWDED * starts.length;
    }

    private void deal(int[] buckets, int[] starts) {
        for (int i = 0; i < buckets.length; i++) {
            indexes[starts[buckets[i]]++] = i;
        }
    }

    private void finish(double[] values) {
        for (int i = 0; i < indexes.length; i++) {
            insert(i, values[indexes[i]], indexes[i]);
        }
    }

    private void insert(int end, double value, int index) {
        int place = end;
        for (; place > 0 && sorted[place - 1] > value; place--) {
            sorted[place] = sorted[place - 1];
            indexes[place] = indexes[place - 1];
        }
        sorted[place] = value;
        indexes[place] = index;
    }

    /** The ranking of the distances from the median: a merge of the two sides, inwards from the ends. */
    Ranking folded() {
        double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        Ranking folded = new Ranking(sorted.length);
        int low = 0;
        int high = sorted.length - 1;
        for (int place = high; place >= 0; place--) {
            int from = median - sorted[low] > sorted[high] - median ? low++ : high--;
            folded.sorted[place] = Math.abs(sorted[from] - median);
            folded.indexes[place] = indexes[from];
        }
        return folded;
    }

    /** The normal score of each rank from the first, for {@link #normalScores}. */
    static double[] scoreTable(int size) {
        double[] table = new double[size];
        for (int place = 0; place < (size + 1) / 2; place++) {
            table[place] = score(place, size);
            table[size - 1 - place] = -table[place];
        }
        return table;
    }

    private static double score(double place, int size) {
        return Statistics.normalQuantile((place + 1 - 0.375) / (size + 0.25));
    }

    /** The normal score of each value's rank, in the original order. Ties share their mean rank. */
    double[] normalScores(double[] table) {
        double[] scores = new double[sorted.length];
        int first = 0;
        while (first < sorted.length) {
            int last = first;
            while (last + 1 < sorted.length && sorted[last + 1] == sorted[first]) {
                last++;
            }
            double score =
                    (last - first) % 2 == 0 ? table[(first + last) / 2] : score((first + last) / 2.0, table.length);
            while (first <= last) {
                scores[indexes[first++]] = score;
            }
        }
        return scores;
    }
}
