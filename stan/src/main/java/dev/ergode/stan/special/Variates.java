package dev.ergode.stan.special;

import dev.ergode.numerics.RandomStream;

/** Draws that take more than one uniform number. Each is seeded by one, so it is a function of its arguments. */
public final class Variates {
    private static final int COUNTED_TRIALS = 32;

    private Variates() {}

    private static RandomStream stream(double uniform) {
        return RandomStream.of(Double.doubleToLongBits(uniform));
    }

    /** The log of a gamma variate, which does not underflow for a small shape. */
    public static double logGamma(double shape, double uniform) {
        if (!(shape > 0 && shape < Double.POSITIVE_INFINITY)) {
            return Double.NaN;
        }
        RandomStream random = stream(uniform);
        return shape >= 1
                ? Math.log(random.gamma(shape))
                : Math.log(random.gamma(shape + 1)) + Math.log1p(-random.uniform()) / shape;
    }

    public static double poisson(double mean, double uniform) {
        return mean >= 0 ? stream(uniform).poisson(mean) : Double.NaN;
    }

    /** Halves the trials by drawing their median uniform number, a beta variate (Devroye 1986, X.4.3). */
    public static double binomial(double trials, double probability, double uniform) {
        if (!(trials >= 0 && trials <= Integer.MAX_VALUE && probability >= 0 && probability <= 1)) {
            return Double.NaN;
        }
        RandomStream random = stream(uniform);
        int left = (int) trials;
        double chance = probability;
        int successes = 0;
        while (left > COUNTED_TRIALS) {
            int rank = left / 2;
            double below = random.gamma(rank);
            double median = below / (below + random.gamma(left - rank + 1.0));
            boolean succeeded = median < chance;
            successes += succeeded ? rank : 0;
            chance = succeeded ? (chance - median) / (1 - median) : chance / median;
            left = succeeded ? left - rank : rank - 1;
        }
        for (; left > 0; left--) {
            successes += random.uniform() < chance ? 1 : 0;
        }
        return successes;
    }

    /** An angle about 0, by Best and Fisher's (1979) rejection from a wrapped Cauchy. */
    public static double vonMises(double concentration, double uniform) {
        RandomStream random = stream(uniform);
        if (!(concentration > 1e-8 && concentration < 1e8)) {
            return concentration <= 1e-8
                    ? random.uniform(-Math.PI, Math.PI)
                    : random.normal() / Math.sqrt(concentration);
        }
        double r = (1 + Math.hypot(1, 2 * concentration)) / (2 * concentration);
        while (true) {
            double z = Math.cos(Math.PI * random.uniform());
            double cosine = (1 + r * z) / (r + z);
            double c = concentration * (r - cosine);
            if (random.uniform() <= c * Math.exp(1 - c)) {
                return Math.copySign(Math.acos(Math.clamp(cosine, -1, 1)), random.uniform() - 0.5);
            }
        }
    }
}
