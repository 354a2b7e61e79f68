package dev.ergode.numerics;

import java.util.Arrays;
import org.apache.commons.numbers.arrays.Selection;
import org.apache.commons.numbers.gamma.Erfc;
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

    /** With four running sums, so that no addition waits for the one before. */
    public static double sum(double[] values) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int i = 0;
        for (; i + 3 < values.length; i += 4) {
            a += values[i];
            b += values[i + 1];
            c += values[i + 2];
            d += values[i + 3];
        }
        for (; i < values.length; i++) {
            a += values[i];
        }
        return (a + b) + (c + d);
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
        return at(sorted, probability * (sorted.length - 1));
    }

    private static double at(double[] sorted, double place) {
        int below = (int) place;
        if (place == below || sorted[below] == sorted[below + 1]) {
            return sorted[below];
        }
        return sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
    }

    /** A quantile in linear time. Reorders the values. */
    public static double quantile(double[] values, double probability) {
        return select(values, probability * (values.length - 1));
    }

    /** What would be at a place, which need not be whole, if the values were sorted. Reorders them. */
    static double select(double[] values, double place) {
        int below = (int) place;
        Selection.select(values, new int[] {below, Math.min(below + 1, values.length - 1)});
        return at(values, place);
    }

    /** The indices of the values, from that of the lowest on. Ties keep their order. */
    public static int[] order(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int[] order = new int[values.length];
        int[] ties = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            // The search finds the same one of several equal values each time.
            int found = Arrays.binarySearch(sorted, values[i]);
            if (ties[found] == 0) {
                ties[found] = found;
                while (ties[found] > 0 && Double.compare(sorted[ties[found] - 1], values[i]) == 0) {
                    ties[found]--;
                }
            }
            order[ties[found]++] = i;
        }
        return order;
    }

    public static int indexOfLeast(double[] values) {
        int least = 0;
        for (int i = 1; i < values.length; i++) {
            least = values[i] < values[least] ? i : least;
        }
        return least;
    }

    public static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }

    /** Math.log is an intrinsic and Math.log1p is not, so this puts back what rounding took from the sum. */
    public static double log1p(double x) {
        double sum = 1 + x;
        return sum > 0 && sum < 4 ? Math.log(sum) + (x - (sum - 1)) / sum : Math.log(sum);
    }

    /** Stores log(exp a + exp b), and its two derivatives a stride and two strides further on. */
    public static void logSumExp(double a, double b, double[] values, int at, int stride) {
        double small = a == b ? 1 : Math.exp(-Math.abs(a - b));
        double larger = 1 / (1 + small);
        values[at] = Math.max(a, b) + log1p(small);
        values[at + stride] = a > b ? larger : small * larger;
        values[at + 2 * stride] = a > b ? small * larger : larger;
    }

    public static double normalCdf(double z) {
        return Erfc.value(-z / Math.sqrt(2)) / 2;
    }

    public static double normalQuantile(double probability) {
        return -Math.sqrt(2) * InverseErfc.value(2 * probability);
    }
}
