package dev.ergode.numerics;

import org.apache.commons.numbers.arrays.Selection;
import org.apache.commons.numbers.gamma.InverseErfc;

/** Moments and quantiles of arrays. Quantiles interpolate linearly, as is the default in R and NumPy. */
public final class Statistics {
    private Statistics() {}

    public static double mean(double[] values) {
        return mean(values, 0, values.length);
    }

    /** Sums differences from the first value, so a large offset costs no digits and a constant comes back exactly. */
    public static double mean(double[] values, int from, int length) {
        double first = values[from];
        double sum = 0;
        for (int i = from; i < from + length; i++) {
            sum += values[i] - first;
        }
        return first + sum / length;
    }

    /** The sample variance, with divisor n − 1. */
    public static double variance(double[] values) {
        return sumOfSquares(values, mean(values)) / (values.length - 1);
    }

    public static double sumOfSquares(double[] values, double centre) {
        double sum = 0;
        for (double value : values) {
            sum += (value - centre) * (value - centre);
        }
        return sum;
    }

    public static double quantileOfSorted(double[] sorted, double probability) {
        double place = probability * (sorted.length - 1);
        int below = (int) place;
        if (place == below || sorted[below] == sorted[below + 1]) {
            return sorted[below];
        }
        return sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
    }

    /** A quantile in linear time. Reorders the values. */
    public static double quantile(double[] values, double probability) {
        int below = (int) (probability * (values.length - 1));
        Selection.select(values, new int[] {below, Math.min(below + 1, values.length - 1)});
        return quantileOfSorted(values, probability);
    }

    public static double normalQuantile(double probability) {
        return -Math.sqrt(2) * InverseErfc.value(2 * probability);
    }
}
