package dev.ergode.lab;

import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Variables drawn from a prior, and the posterior given data drawn with them. The truth is then a draw from that posterior.
 *
 * @param truth in the order of the posterior's names
 * @param logWeight the log of the prior that the truth came from, less that of the posterior's own prior
 */
@SuppressWarnings("ArrayRecordComponent")
record Simulation(
        Potential posterior,
        double[] truth,
        ToDoubleFunction<double[]> logLikelihood,
        ToDoubleFunction<double[]> logWeight) {
    Simulation(Potential posterior, double[] truth, ToDoubleFunction<double[]> logLikelihood) {
        this(posterior, truth, logLikelihood, _ -> 0);
    }

    /**
     * The truth's rank among the draws, from 0 to 1, for each variable and then for the log likelihood.
     *
     * <p>Given all the points, the chance that any one is the truth is in proportion to its weight. So the weight below
     * the truth, and a random part of its own, is exactly uniform, however few the draws and however uneven the weights.
     */
    double[] ranks(List<double[]> draws, RandomStream random) {
        double own = logWeight.applyAsDouble(truth);
        double[] weights = draws.stream()
                .mapToDouble(draw -> Math.exp(logWeight.applyAsDouble(draw) - own))
                .toArray();
        double total = 1 + Arrays.stream(weights).sum();
        double[] ranks = new double[truth.length + 1];
        for (int i = 0; i < ranks.length; i++) {
            int which = i;
            double below = IntStream.range(0, weights.length)
                    .filter(draw -> quantity(which, draws.get(draw)) < quantity(which, truth))
                    .mapToDouble(draw -> weights[draw])
                    .sum();
            ranks[i] = (below + random.uniform()) / total;
        }
        return ranks;
    }

    private double quantity(int which, double[] values) {
        return which < values.length ? values[which] : logLikelihood.applyAsDouble(values);
    }

    /** Up to a constant. */
    static double logNormal(double value, double mean, double sd) {
        return -Math.pow((value - mean) / sd, 2) / 2 - Math.log(sd);
    }
}
