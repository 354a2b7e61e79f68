package dev.ergode.diagnostics;

import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/** Finite values in ascending order, each with the index that it came from. */
final class Ranking {
    final double[] sorted;
    private final int[] indexes;

    private Ranking(int size) {
        sorted = new double[size];
        indexes = new int[size];
    }

    /**
     * Sorts primitive keys that hold a value's leading bits above its index, then puts right the few neighbours that
     * those bits could not tell apart. Keys are taken from a typical value, so that an offset does not use the bits up.
     */
    static Ranking of(double[] values) {
        long indexMask = -1L >>> Long.numberOfLeadingZeros(values.length);
        long[] keys = new long[values.length];
        double typical = values[values.length / 2];
        for (int i = 0; i < keys.length; i++) {
            long bits = Double.doubleToRawLongBits(values[i] - typical);
            keys[i] = ((bits ^ ((bits >> 63) >>> 1)) & ~indexMask) | i;
        }
        Arrays.sort(keys);
        Ranking ranking = new Ranking(values.length);
        for (int i = 0; i < keys.length; i++) {
            int index = (int) (keys[i] & indexMask);
            ranking.insert(i, values[index], index);
        }
        return ranking;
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
