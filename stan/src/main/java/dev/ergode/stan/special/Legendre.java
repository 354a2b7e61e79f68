package dev.ergode.stan.special;

import java.util.function.DoubleUnaryOperator;

/** Gauss–Legendre quadrature of a smooth function, on panels of equal width. */
final class Legendre {
    private static final int ORDER = 20;
    private static final int MAX_PANELS = 100_000;
    private static final double[] NODES = new double[ORDER];
    private static final double[] WEIGHTS = new double[ORDER];

    static {
        for (int i = 0; i < ORDER; i++) {
            double x = Math.cos(Math.PI * (i + 0.75) / (ORDER + 0.5));
            double slope = 0;
            for (int newton = 0; newton < 6; newton++) {
                double below = 1;
                double value = x;
                for (int n = 2; n <= ORDER; n++) {
                    double next = ((2 * n - 1) * x * value - (n - 1) * below) / n;
                    below = value;
                    value = next;
                }
                slope = ORDER * (x * value - below) / (x * x - 1);
                x -= value / slope;
            }
            NODES[i] = (1 + x) / 2;
            WEIGHTS[i] = 1 / ((1 - x * x) * slope * slope);
        }
    }

    private Legendre() {}

    /** About where the log of an integrand, which is at most 0 at its peak, has fallen so far that the rest is nothing. */
    static double reach(DoubleUnaryOperator logIntegrand) {
        double reach = 1e-6;
        while (logIntegrand.applyAsDouble(reach) > -45 && reach < 1000) {
            reach *= 1.5;
        }
        return reach;
    }

    /** NaN if it would need too many panels. */
    static double integrate(DoubleUnaryOperator function, double from, double to, double leastPanels) {
        if (!(leastPanels <= MAX_PANELS)) {
            return Double.NaN;
        }
        int panels = (int) Math.ceil(leastPanels);
        double width = (to - from) / panels;
        double sum = 0;
        for (int panel = 0; panel < panels; panel++) {
            for (int i = 0; i < ORDER; i++) {
                sum += WEIGHTS[i] * function.applyAsDouble(from + (panel + NODES[i]) * width);
            }
        }
        return sum * width;
    }
}
