package dev.ergode.diagnostics;

import dev.ergode.numerics.Autocovariance;
import dev.ergode.numerics.Statistics;

/** R-hat and effective sample size of half-chains (Vehtari, Gelman, Simpson, Carpenter and Bürkner 2021). */
final class SplitChains {
    private final int size;
    private final int length;
    private final Autocovariance autocovariance;
    private final double within;
    private final double total;

    /** Takes over the values, in which half-chains of the given length lie one after another. */
    SplitChains(double[] values, int length) {
        double[] means = new double[values.length / length];
        for (int half = 0; half < means.length; half++) {
            means[half] = centre(values, half * length, length);
        }
        this.size = values.length;
        this.length = length;
        this.autocovariance = new Autocovariance(values, length);
        double variance = autocovariance.at(0);
        this.within = variance * length / (length - 1);
        this.total = variance + Statistics.variance(means);
    }

    private static double centre(double[] values, int from, int length) {
        double mean = Statistics.mean(values, from, length);
        for (int i = from; i < from + length; i++) {
            values[i] -= mean;
        }
        return mean;
    }

    double rhat() {
        return total == 0 ? 1 : Math.sqrt(total / within);
    }

    /** Sums autocorrelations in pairs while these stay positive, forcing them to decrease (Geyer 1992). */
    double ess() {
        if (total == 0) {
            return size;
        }
        double even = 1;
        double pair = even + correlation(1);
        double bound = pair;
        double sum = 0;
        for (int lag = 2; lag < length - 2 && pair > 0; lag += 2) {
            bound = Math.min(bound, pair);
            sum += bound;
            even = correlation(lag);
            pair = even + correlation(lag + 1);
        }
        double time = -1 + 2 * sum + (pair >= 0 ? even : Math.max(even, 0));
        return size / Math.max(time, 1 / Math.log10(size));
    }

    private double correlation(int lag) {
        return 1 - (within - autocovariance.at(lag)) / total;
    }
}
