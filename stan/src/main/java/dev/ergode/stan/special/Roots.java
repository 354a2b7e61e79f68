package dev.ergode.stan.special;

import java.util.function.DoubleUnaryOperator;

/** Functions that are defined as inverses. */
public final class Roots {
    private Roots() {}

    /** The w for which w·exp w = x: the one above −1 on the principal branch, and else the one below. */
    public static double lambertW(boolean principal, double x) {
        if (!(x >= -1 / Math.E) || (!principal && x >= 0)) {
            return Double.NaN;
        }
        if (x == 0 || Double.isInfinite(x)) {
            return x;
        }
        if (!principal) {
            return -bisect(size -> size - Math.log(size) + Math.log(-x), 1, 800);
        }
        return x > 0 ? bisect(w -> w * Math.exp(w) - x, 0, 710) : -bisect(size -> size * Math.exp(-size) + x, 0, 1);
    }

    public static double betaQuantile(double a, double b, double probability) {
        if (!(probability > 0 && probability < 1)) {
            return probability == 0 || probability == 1 ? probability : Double.NaN;
        }
        return bisect(x -> Gammas.logIncompleteBeta(a, b, x) - Math.log(probability), 0, 1);
    }

    /** The root of a rising function between bounds of at least 0. Halving the bits ends at the last one in 64 steps. */
    private static double bisect(DoubleUnaryOperator rising, double low, double high) {
        long below = Double.doubleToLongBits(low);
        long above = Double.doubleToLongBits(high);
        while (above - below > 1) {
            long middle = (below + above) >>> 1;
            if (rising.applyAsDouble(Double.longBitsToDouble(middle)) < 0) {
                below = middle;
            } else {
                above = middle;
            }
        }
        return Double.longBitsToDouble(above);
    }
}
