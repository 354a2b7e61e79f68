package dev.ergode.table;

/** The double nearest to a decimal whose digits are known already, which spares a number parser reading them again. */
final class Digits {
    /** More could overflow a long by more than its sign. */
    static final int MOST = 19;

    private static final int FRACTION_BITS = 52;
    private static final long IMPLIED_BIT = 1L << FRACTION_BITS;
    /** Each is exact, both as a double and as a long. */
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private Digits() {}

    /** Of whole / 10^decimals, or NaN in the few cases that it leaves to a parser. */
    static double nearest(long whole, int decimals) {
        if (whole < 0 || decimals >= POWERS_OF_TEN.length) {
            return Double.NaN;
        }
        double quotient = (double) whole / POWERS_OF_TEN[decimals];
        return whole <= 2 * IMPLIED_BIT ? quotient : corrected(quotient, whole, decimals);
    }

    /**
     * The whole was rounded, so the quotient m·2^e is off by under two units of m. It is off by exactly r / 5^d, where
     * r = whole·2^(−e−d) − m·5^d is small, and so survives the overflow of its terms. As 5^d is odd, there is no tie.
     */
    private static double corrected(double quotient, long whole, int decimals) {
        long bits = Double.doubleToRawLongBits(quotient);
        long fraction = bits & (IMPLIED_BIT - 1);
        int shift = FRACTION_BITS - Math.getExponent(quotient) - decimals;
        // Across a power of two the unit changes.
        if (shift < 0 || fraction <= 2 || fraction >= IMPLIED_BIT - 2) {
            return Double.NaN;
        }
        long fives = (long) POWERS_OF_TEN[decimals] >> decimals;
        long remainder = (whole << shift) - (IMPLIED_BIT + fraction) * fives;
        return Double.longBitsToDouble(bits + (long) Math.rint((double) remainder / (double) fives));
    }
}
