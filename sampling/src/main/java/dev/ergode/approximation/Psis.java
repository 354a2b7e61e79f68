package dev.ergode.approximation;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Tails;
import java.util.Arrays;

/**
 * Pareto-smoothed importance weights (Vehtari, Simpson, Gelman, Yao and Gabry 2024).
 *
 * @param weights they sum to 1
 * @param shape the fitted tail's k: above 0.7, estimates from the weights cannot be trusted
 */
@SuppressWarnings("ArrayRecordComponent")
public record Psis(double[] weights, double shape) {
    public static final double WORST_SHAPE = 0.7;

    private static final int SHORTEST_TAIL = 5;

    /** A log ratio that is NaN counts as a weight of 0. */
    public static Psis of(double[] logRatios) {
        return of(logRatios, 1);
    }

    /** For draws of which this share is effective. The fewer, the longer the tail that is fitted. */
    public static Psis of(double[] logRatios, double efficiency) {
        double top = Double.NEGATIVE_INFINITY;
        for (double log : logRatios) {
            top = log > top && Double.isFinite(log) ? log : top;
        }
        double[] weights = new double[logRatios.length];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = Double.isFinite(logRatios[i]) ? logRatios[i] - top : Double.NEGATIVE_INFINITY;
        }
        Kernels.best().exp(weights, 0, weights.length);
        int tail = (int) Math.min(weights.length / 5.0, 3 * Math.sqrt(weights.length / efficiency));
        double shape = tail < SHORTEST_TAIL
                ? Double.POSITIVE_INFINITY
                : smooth(weights, Tails.largest(weights, tail + 1), tail);
        double scale = 1 / Statistics.sum(weights);
        for (int i = 0; i < weights.length; i++) {
            weights[i] *= scale;
        }
        return new Psis(weights, shape);
    }

    /** Replaces the largest weights with the quantiles of a generalised Pareto fit, and returns its shape. */
    private static double smooth(double[] weights, int[] order, int tail) {
        int first = order.length - tail;
        double cutoff = weights[order[first - 1]];
        double[] excesses = new double[tail];
        Arrays.setAll(excesses, i -> weights[order[first + i]] - cutoff);
        if (excesses[(tail + 2) / 4 - 1] <= Math.ulp(cutoff)) {
            // Either the weights are as good as equal, or a few hold everything.
            return cutoff > 0.5 ? 0 : Double.POSITIVE_INFINITY;
        }
        double rate = rate(excesses);
        double fitted = shapeAt(rate, excesses);
        double shape = (tail * fitted + 10 * 0.5) / (tail + 10);
        for (int i = 0; i < tail; i++) {
            double quantile = -fitted / rate * Math.expm1(-shape * Math.log1p(-(i + 0.5) / tail)) / shape;
            weights[order[first + i]] = Math.min(1, cutoff + quantile);
        }
        return shape;
    }

    /** Zhang and Stephens's (2009) estimate of minus the shape over the scale: a posterior mean on a grid. */
    private static double rate(double[] sorted) {
        int n = sorted.length;
        int points = 30 + (int) Math.sqrt(n);
        double[] rates = new double[points];
        double[] fits = new double[points];
        for (int j = 0; j < points; j++) {
            rates[j] = 1 / sorted[n - 1] + (1 - Math.sqrt(points / (j + 0.5))) / (3 * sorted[(n + 2) / 4 - 1]);
            double shape = shapeAt(rates[j], sorted);
            fits[j] = n * (Math.log(-rates[j] / shape) - shape - 1);
        }
        double best = Arrays.stream(fits).max().orElseThrow();
        double[] shares = Arrays.stream(fits).map(fit -> Math.exp(fit - best)).toArray();
        return Kernels.best().dot(shares, rates) / Arrays.stream(shares).sum();
    }

    private static double shapeAt(double rate, double[] excesses) {
        double[] terms = new double[excesses.length];
        Kernels.best().axpy(-rate, excesses, terms);
        Kernels.best().log1p(terms, 0, terms.length);
        return Statistics.sum(terms) / terms.length;
    }

    /** The number of equally weighted draws that these are worth. */
    public double effectiveSize() {
        return 1 / Kernels.best().dot(weights, weights);
    }
}
