package dev.ergode.search;

import dev.ergode.numerics.Statistics;
import dev.ergode.surrogate.Surrogate.Link;
import org.apache.commons.numbers.gamma.Erfcx;

/** Costs of a prediction: the lower, the more worth evaluating. */
final class Links {
    private static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

    // Below this, 1 + z·Φ/φ has lost its digits, and its series has them all.
    private static final double FAR_TAIL = -1e3;

    private Links() {}

    /** weight · (mean − sds · sd). */
    static Link bound(double weight, double sds) {
        return (mean, sd, slopes) -> {
            slopes[0] = weight;
            slopes[1] = -weight * sds;
            return weight * (mean - sds * sd);
        };
    }

    /** −ln E max(best − f, 0), which keeps its slope where the improvement underflows (Ament et al. 2023). */
    static Link improvement(double best) {
        return (mean, sd, slopes) -> {
            double z = (best - mean) / sd;
            if (z > 0) {
                double density = Math.exp(logDensity(z));
                double cdf = Statistics.normalCdf(z);
                double expected = sd * (density + z * cdf);
                slopes[0] = cdf / expected;
                slopes[1] = -density / expected;
                return -Math.log(expected);
            }
            double ratio = cdfOverDensity(z);
            double scaled = sd * (z < FAR_TAIL ? (1 - 3 / (z * z)) / (z * z) : 1 + z * ratio);
            slopes[0] = ratio / scaled;
            slopes[1] = -1 / scaled;
            return -Math.log(scaled) - logDensity(z);
        };
    }

    /** The link, with the sd multiplied by the factor. */
    static Link doubting(double factor, Link link) {
        return (mean, sd, slopes) -> {
            double cost = link.score(mean, factor * sd, slopes);
            slopes[1] *= factor;
            return cost;
        };
    }

    /** Discounts an improvement by 1 − noise / √(sd² + noise²), the share that one more result teaches (Huang et al. 2006). */
    static Link despiteNoise(double noise, Link improvement) {
        return (mean, sd, slopes) -> {
            double cost = improvement.score(mean, sd, slopes);
            double total = Math.sqrt(sd * sd + noise * noise);
            slopes[1] -= noise * (total + noise) / (sd * total * total);
            return cost - Math.log(sd * sd / (total * (total + noise)));
        };
    }

    /** −ln P(f &lt; threshold), with the spread added to the sd. */
    static Link below(double threshold, double spread) {
        return (mean, sd, slopes) -> {
            double total = sd + spread;
            double z = (threshold - mean) / total;
            double logCdf = z > 0 ? Math.log(Statistics.normalCdf(z)) : logDensity(z) + Math.log(cdfOverDensity(z));
            slopes[0] = Math.exp(logDensity(z) - logCdf) / total;
            slopes[1] = slopes[0] * z;
            return -logCdf;
        };
    }

    private static double logDensity(double z) {
        return -z * z / 2 - LOG_ROOT_TWO_PI;
    }

    private static double cdfOverDensity(double z) {
        return Math.sqrt(Math.PI / 2) * Erfcx.value(-z / Math.sqrt(2));
    }
}
