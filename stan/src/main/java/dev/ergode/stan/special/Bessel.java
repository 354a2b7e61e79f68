package dev.ergode.stan.special;

/** Bessel functions, from the series and integrals of DLMF chapter 10. */
public final class Bessel {
    private static final int MAX_TERMS = 1_000_000;

    private Bessel() {}

    /** Of a whole order: by 10.2.2 where its terms fall from the start, and else by 10.9.2. */
    public static double j(double order, double x) {
        if (order < 0) {
            return (order % 2 == 0 ? 1 : -1) * j(-order, x);
        }
        if (x * x / 4 > order + 1) {
            return Legendre.integrate(
                            t -> Math.cos(order * t - x * Math.sin(t)), 0, Math.PI, 1 + (order + Math.abs(x)) / 4)
                    / Math.PI;
        }
        double sum = 1;
        double term = 1;
        for (int k = 1; k < 25; k++) {
            term *= -x * x / (4 * k * (order + k));
            sum += term;
        }
        return sum * Math.pow(x / 2, order) / Math.exp(Gammas.logGamma(order + 1));
    }

    /** Of a whole order, by 10.9.7. */
    public static double y(double order, double x) {
        double sign = order % 2 == 0 ? 1 : -1;
        if (order < 0) {
            return sign * y(-order, x);
        }
        double wave = Legendre.integrate(t -> Math.sin(x * Math.sin(t) - order * t), 0, Math.PI, 1 + (order + x) / 4);
        double reach = Legendre.reach(t -> order * t - x * Math.sinh(t));
        double tail = Legendre.integrate(
                t -> Math.exp(order * t - x * Math.sinh(t)) + sign * Math.exp(-order * t - x * Math.sinh(t)),
                0,
                reach,
                8 + 2 * reach + order);
        return (wave - tail) / Math.PI;
    }

    /** By 10.40.1 for a large argument, and else by 10.25.2, summed outwards from its largest term. */
    public static double logI(double order, double x) {
        if (!(x > 0) || Double.isInfinite(x)) {
            return x == 0 ? (order == 0 ? 0 : Double.NEGATIVE_INFINITY) : x > 0 ? x : Double.NaN;
        }
        double sum = 1;
        double term = 1;
        if (x > 30 + order * order) {
            for (int k = 1; k < 30; k++) {
                term *= -(4 * order * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
                sum += term;
            }
            return x - Math.log(2 * Math.PI * x) / 2 + Math.log(sum);
        }
        double quarter = x * x / 4;
        double peak = Math.floor((Math.hypot(order, x) - order) / 2);
        for (int k = 1; k < MAX_TERMS && term > 1e-17; k++) {
            term *= quarter / ((peak + k) * (order + peak + k));
            sum += term;
        }
        term = 1;
        for (int k = 0; k < Math.min(peak, MAX_TERMS) && term > 1e-17; k++) {
            term *= (peak - k) * (order + peak - k) / quarter;
            sum += term;
        }
        return (2 * peak + order) * Math.log(x / 2)
                - Gammas.logGamma(peak + 1)
                - Gammas.logGamma(order + peak + 1)
                + Math.log(sum);
    }

    /** By 10.32.9. */
    public static double logK(double anyOrder, double x) {
        double order = Math.abs(anyOrder);
        double top = Math.log((order + Math.hypot(order, x)) / x);
        double height = order * top - Math.hypot(order, x);
        double reach = Legendre.reach(t -> order * (top + t) - x * Math.cosh(top + t) - height) + top;
        double area = Legendre.integrate(
                t -> Math.exp(order * t - x * Math.cosh(t) - height) * (1 + Math.exp(-2 * order * t)),
                0,
                reach,
                8 + 2 * reach + order);
        return height + Math.log(area / 2);
    }

    /** The mass from −π up to an angle in [−π, π] of the von Mises distribution about 0. */
    public static double vonMisesMass(double angle, double concentration) {
        double reach = Math.min(Math.abs(angle), 16 / Math.sqrt(concentration));
        double scale = logI(0, concentration);
        double half = Legendre.integrate(t -> Math.exp(concentration * Math.cos(t) - scale), 0, reach, 4);
        return Math.clamp(0.5 + Math.copySign(half, angle) / (2 * Math.PI), 0, 1);
    }
}
