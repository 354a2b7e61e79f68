package dev.ergode.regression;

import dev.ergode.glm.Family;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Tails;
import java.util.Arrays;

/** The interval for a new observation, from its mean under each draw. Every row uses the same random numbers. Thread-safe. */
final class Outcomes {
    /** Adding up the probability of each count is exact, and up to here it is also faster than simulating. */
    private static final int MOST_ADDED_COUNTS = 400;

    record Interval(double lower, double upper) {}

    private final Family family;
    private final long seed;
    private final double[] noise;

    /** Only the linear family has sigmas. */
    Outcomes(Family family, double[] sigmas, long seed) {
        this.family = family;
        this.seed = seed;
        RandomStream random = RandomStream.of(seed);
        noise = new double[sigmas.length];
        Arrays.setAll(noise, draw -> sigmas[draw] * random.normal());
    }

    /** The means are finite, and the interval leaves out this probability on each side. */
    Interval interval(double[] means, double average, double tail) {
        return switch (family) {
            case LOGISTIC -> new Interval(average > 1 - tail ? 1 : 0, average > tail ? 1 : 0);
            case LINEAR -> {
                double[] simulated = means.clone();
                Kernels.best().axpy(1, noise, simulated);
                yield new Interval(Tails.quantile(simulated, tail), Tails.quantile(simulated, 1 - tail));
            }
            case POISSON -> average < MOST_ADDED_COUNTS ? addedCounts(means, tail) : simulatedCounts(means, tail);
        };
    }

    private Interval addedCounts(double[] means, double tail) {
        double[] probabilities = new double[means.length];
        Kernels.best().axpy(-1, means, probabilities);
        Kernels.best().exp(probabilities, 0, means.length);
        double upToHere = Statistics.sum(probabilities) / means.length;
        int lower = 0;
        for (int count = 0; count < MOST_ADDED_COUNTS; count++) {
            if (upToHere >= 1 - tail) {
                return new Interval(lower, count);
            }
            lower += upToHere < tail ? 1 : 0;
            upToHere += Kernels.best().dot(probabilities, means) / (count + 1) / means.length;
            scale(probabilities, means, 1.0 / (count + 1));
        }
        return simulatedCounts(means, tail);
    }

    private static void scale(double[] values, double[] factors, double common) {
        for (int i = 0; i < values.length; i++) {
            values[i] *= factors[i] * common;
        }
    }

    private Interval simulatedCounts(double[] means, double tail) {
        RandomStream random = RandomStream.of(seed);
        double[] simulated = new double[means.length];
        Arrays.setAll(simulated, draw -> random.poisson(means[draw]));
        return new Interval(
                Math.floor(Tails.quantile(simulated, tail)), Math.ceil(Tails.quantile(simulated, 1 - tail)));
    }
}
