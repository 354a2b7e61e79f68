package dev.ergode.lab;

import java.util.Arrays;

/** Whether independent numbers are uniform between 0 and 1. */
final class Uniformity {
    private static final int DEGREES = 4;

    private Uniformity() {}

    /**
     * The p-value of Neyman's smooth test. The first four Legendre polynomials measure a shift, a wrong width, a skew and
     * wrong tails. Their standardised sums are independent and nearly normal, so the sum of their squares is χ² with 4 degrees.
     */
    static double pValue(double[] values) {
        double[] sums = new double[DEGREES + 1];
        for (double value : values) {
            double x = 2 * value - 1;
            double before = 1;
            double polynomial = x;
            for (int degree = 1; degree <= DEGREES; degree++) {
                sums[degree] += Math.sqrt((2.0 * degree + 1) / values.length) * polynomial;
                double next = ((2 * degree + 1) * x * polynomial - degree * before) / (degree + 1);
                before = polynomial;
                polynomial = next;
            }
        }
        double half = Arrays.stream(sums).map(sum -> sum * sum).sum() / 2;
        return Math.exp(-half) * (1 + half);
    }

    /** By how much the share of the values that lie below the level exceeds that level. */
    static double excess(double[] values, double level) {
        return (double) Arrays.stream(values).filter(value -> value < level).count() / values.length - level;
    }
}
