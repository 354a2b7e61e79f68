package dev.ergode.surrogate;

import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/**
 * A rising map from a sample's values to standardised ones, whose shape is fitted. A Box-Cox power of the gap to the
 * lowest value tames long tails and rounds off cones; a mirrored logarithm then opens up a plateau at the top.
 */
final class Warp {
    // The places in a shape of: the power less 1, the log of the gap at which it sets in, the root of the mirror's
    // weight, and the log of its distance above the highest value.
    static final int POWER = 0;
    static final int KNEE = 1;
    static final int MIRROR = 2;
    static final int HEADROOM = 3;
    static final int PARAMETERS = 4;

    // The likelihood has no upper bound as either of these goes to 0.
    private static final double LEAST_KNEE = 0.02;
    private static final double LEAST_HEADROOM = 0.002;

    private static final double LARGEST_GAP = 1e100;

    private final double least;
    private final double unit;
    private final double power;
    private final double knee;
    private final double mirror;
    private final double headroom;
    private final double top;
    private final double mean;
    private final double sd;

    final double[] targets;
    /** The sum of the log slopes at the sample's values. */
    final double logJacobian;

    /** Values as gaps to the lowest, in units of the median gap, so that neither an offset nor a factor matters. */
    @SuppressWarnings("ArrayRecordComponent")
    record Gaps(double least, double unit, double[] gaps) {
        static Gaps of(double[] values) {
            double least = values[Statistics.indexOfLeast(values)];
            // Halves, since the difference of two finite values may overflow.
            double[] gaps =
                    Arrays.stream(values).map(value -> value / 2 - least / 2).toArray();
            double[] positive = Arrays.stream(gaps).filter(gap -> gap > 0).toArray();
            double unit = positive.length == 0 ? 1 : Statistics.quantile(positive, 0.5);
            Arrays.setAll(gaps, i -> Math.min(gaps[i] / unit, LARGEST_GAP));
            return new Gaps(least, unit, gaps);
        }
    }

    /** A shape of zeros is a straight line. */
    Warp(Gaps values, double[] shape, int from) {
        least = values.least;
        unit = values.unit;
        power = 1 + shape[from + POWER];
        knee = Math.exp(shape[from + KNEE]) + LEAST_KNEE;
        mirror = shape[from + MIRROR] * shape[from + MIRROR];
        headroom = Math.exp(shape[from + HEADROOM] - 3) + LEAST_HEADROOM;
        targets = new double[values.gaps.length];
        double sum = 0;
        double highest = Double.MIN_NORMAL;
        for (int i = 0; i < targets.length; i++) {
            double log = Math.log1p(values.gaps[i] / knee);
            targets[i] = boxCox(log);
            sum += (power - 1) * log;
            highest = Math.max(highest, targets[i]);
        }
        top = highest;
        for (int i = 0; i < targets.length; i++) {
            double share = targets[i] / top;
            targets[i] = mirrored(share);
            sum += Math.log1p(mirror / (1 + headroom - share));
        }
        mean = Statistics.mean(targets);
        double squares = Statistics.sumOfSquares(targets, mean);
        sd = squares > 0 ? Math.sqrt(squares / targets.length) : 1;
        Arrays.setAll(targets, i -> (targets[i] - mean) / sd);
        logJacobian = squares > 0 ? sum - targets.length * Math.log(knee * top * sd) : 0;
    }

    /** A Box-Cox power alone, given less 1, that sets in early. */
    static Warp ofPower(Gaps values, double power) {
        double[] shape = new double[PARAMETERS];
        shape[POWER] = power;
        shape[KNEE] = -2;
        return new Warp(values, shape, 0);
    }

    /** The inverse, by bisection. Below the lowest value it runs on straight. */
    double original(double target) {
        double wanted = mean + sd * target;
        double gap;
        if (wanted <= mirrored(0)) {
            gap = (wanted - mirrored(0)) / (1 + mirror / (1 + headroom)) * top * knee;
        } else {
            double low = 0;
            double high = Math.log1p(LARGEST_GAP / knee);
            for (int i = 0; i < 64; i++) {
                double middle = (low + high) / 2;
                double share = boxCox(middle) / top;
                boolean below = mirrored(share) < wanted;
                low = below ? middle : low;
                high = below ? high : middle;
            }
            gap = Math.expm1(low) * knee;
        }
        return least + gap * unit * 2;
    }

    private double boxCox(double log) {
        return power == 0 ? log : Math.expm1(power * log) / power;
    }

    private double mirrored(double share) {
        return mirror == 0 ? share : share - mirror * Math.log(Math.max(0, 1 + headroom - share));
    }
}
