package dev.ergode.stan.special;

import dev.ergode.numerics.Statistics;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;

/** The standard normal's tails. */
public final class Normals {
    static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

    private static final double ROOT_HALF = Math.sqrt(0.5);

    private Normals() {}

    public static double logCdf(double z) {
        return z > 0
                ? Math.log1p(-Erfc.value(z * ROOT_HALF) / 2)
                : Math.log(Erfcx.value(-z * ROOT_HALF) / 2) - z * z / 2;
    }

    /** The density over the CDF. */
    public static double logCdfSlope(double z) {
        return Math.sqrt(2 / Math.PI) / Erfcx.value(-z * ROOT_HALF);
    }

    /** The inverse of {@link #logCdf}. */
    public static double quantileOfLog(double logProbability) {
        if (logProbability > -0.7) {
            return -Statistics.normalQuantile(-Math.expm1(logProbability));
        }
        if (!(logProbability < -700) || Double.isInfinite(logProbability)) {
            return Statistics.normalQuantile(Math.exp(logProbability));
        }
        double z = -Math.sqrt(-2 * logProbability);
        for (int i = 0; i < 6; i++) {
            z -= (logCdf(z) - logProbability) / logCdfSlope(z);
        }
        return z;
    }

    /** Φ(z) − 2·T(z, α), except in the lower tail, where that cancels: there the density is integrated. */
    public static double logSkewCdf(double z, double alpha) {
        double mass = Statistics.normalCdf(z) - 2 * owensT(z, alpha);
        if (!(mass < 1e-4) || Double.isInfinite(z)) {
            return Math.log(Math.min(mass, 1));
        }
        DoubleUnaryOperator logDensity = x -> logCdf(alpha * x) - x * x / 2;
        double top = logDensity.applyAsDouble(z);
        double reach = Legendre.reach(t -> logDensity.applyAsDouble(z - t) - top);
        return top
                + Math.log(2 * Legendre.integrate(t -> Math.exp(logDensity.applyAsDouble(z - t) - top), 0, reach, 6))
                - LOG_ROOT_TWO_PI;
    }

    /** Owen's T function, from its integral for |a| ≤ 1 and its reflection beyond. */
    public static double owensT(double h, double a) {
        if (Math.abs(a) > 1) {
            double near = Statistics.normalCdf(-Math.abs(h));
            double far = h == 0 ? 0.5 : Statistics.normalCdf(-Math.abs(a * h));
            return Math.signum(a) * ((near + far) / 2 - near * far) - (Double.isInfinite(a) ? 0 : owensT(a * h, 1 / a));
        }
        double reach = Math.copySign(Math.min(Math.abs(a), 9 / Math.abs(h)), a);
        return Legendre.integrate(x -> Math.exp(-h * h * (1 + x * x) / 2) / (1 + x * x), 0, reach, 2) / (2 * Math.PI);
    }
}
