package dev.ergode.stan.special;

import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The gamma and beta functions, and the logs of their incomplete forms far into the tails. */
public final class Gammas {
    /** Below this a probability is about to underflow, and its log comes from a series instead. */
    private static final double TINY = 1e-280;

    private static final int MAX_TERMS = 1_000_000;

    /** From here on, the asymptotic series below are right to the last digit. */
    private static final double ASYMPTOTIC = 12;

    private Gammas() {}

    /** The log of |Γ(x)|. */
    public static double logGamma(double x) {
        if (x >= ASYMPTOTIC && x < Double.POSITIVE_INFINITY) {
            double s = 1 / (x * x);
            double series = 1.0 / 12
                    - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s * (1.0 / 1188 - s * 691 / 360_360))));
            return (x - 0.5) * Math.log(x) - x + Normals.LOG_ROOT_TWO_PI + series / x;
        }
        if (x == Math.rint(x) && (x <= 0 || Double.isInfinite(x))) {
            return Double.POSITIVE_INFINITY;
        }
        return x < 0 ? Math.log(Math.PI / Math.abs(Math.sin(Math.PI * (x % 1)))) - logGamma(1 - x) : LogGamma.value(x);
    }

    /** Several times quicker than the library's, whose recurrence climbs to 49 with a division at each step. */
    public static double digamma(double x) {
        if (!(x > 1e-100)) {
            return Digamma.value(x);
        }
        double numerator = 0;
        double denominator = 1;
        double z = x;
        for (; z < ASYMPTOTIC; z++) {
            numerator = numerator * z + denominator;
            denominator *= z;
        }
        double s = 1 / (z * z);
        double series =
                1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252 - s * (1.0 / 240 - s * (1.0 / 132 - s * 691 / 32_760))));
        return Math.log(z) - 0.5 / z - s * series - numerator / denominator;
    }

    public static double logBeta(double a, double b) {
        return Math.min(a, b) == 0 ? Double.POSITIVE_INFINITY : LogBeta.value(a, b);
    }

    public static double logGammaDensity(double shape, double x) {
        return (shape == 1 ? 0 : (shape - 1) * Math.log(x)) - x - logGamma(shape);
    }

    public static double logBetaDensity(double a, double b, double x) {
        return (a == 1 ? 0 : (a - 1) * Math.log(x)) + (b == 1 ? 0 : (b - 1) * Math.log1p(-x)) - logBeta(a, b);
    }

    /** The log of the regularised incomplete gamma function: the lower P, or the upper Q. */
    public static double logIncomplete(double a, double x, boolean lower) {
        if (x == 0 || x == Double.POSITIVE_INFINITY) {
            return (x == 0) == lower ? Double.NEGATIVE_INFINITY : 0;
        }
        double mass = incomplete(a, x, lower);
        if (!(mass < TINY)) {
            return mass > 0.9 ? Math.log1p(-incomplete(a, x, !lower)) : Math.log(mass);
        }
        // DLMF 8.7.1 for the lower tail, and the asymptotic 8.11.2 for the upper.
        double sum = 1;
        double term = 1;
        for (int n = 1; n < MAX_TERMS && Math.abs(term) > 1e-17 * sum && (lower || n - a < x); n++) {
            term *= lower ? x / (a + n) : (a - n) / x;
            sum += term;
        }
        return logGammaDensity(a, x) + Math.log(lower ? sum * x / a : sum);
    }

    private static double incomplete(double a, double x, boolean lower) {
        try {
            return lower ? RegularizedGamma.P.value(a, x, 0, MAX_TERMS) : RegularizedGamma.Q.value(a, x, 0, MAX_TERMS);
        } catch (ArithmeticException _) {
            return Double.NaN;
        }
    }

    /** The log of the regularised incomplete beta function. */
    public static double logIncompleteBeta(double a, double b, double x) {
        try {
            double mass = RegularizedBeta.value(x, a, b, 0, MAX_TERMS);
            if (!(mass < TINY) || x == 0) {
                return mass > 0.9 ? Math.log1p(-RegularizedBeta.complement(x, a, b, 0, MAX_TERMS)) : Math.log(mass);
            }
        } catch (ArithmeticException _) {
            return Double.NaN;
        }
        // DLMF 8.17.8.
        double sum = 1;
        double term = 1;
        for (int n = 0; n < MAX_TERMS && term > 1e-17 * sum; n++) {
            term *= x * (a + b + n) / (a + 1 + n);
            sum += term;
        }
        return logBetaDensity(a, b, x) + Math.log(x * (1 - x) * sum / a);
    }
}
