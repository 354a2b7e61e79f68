package dev.ergode.flow;

import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/** A rising rational-quadratic spline with straight tails (Gregory and Delbourgo 1982). */
final class Spline {
    private static final double LEAST_KNOT_GAP = 1e-5;

    // The normal distribution function is needed only to place the knots, so a table will do.
    private static final int CELLS_PER_SD = 64;
    private static final int TABLE_SDS = 6;
    private static final double[] NORMAL_CDF = new double[2 * TABLE_SDS * CELLS_PER_SD + 2];

    static {
        Arrays.setAll(NORMAL_CDF, i -> Statistics.normalCdf((double) i / CELLS_PER_SD - TABLE_SDS));
    }

    private final double[] xs;
    private final double[] ys;
    private final double[] slopes;

    private Spline(double[] xs, double[] ys, double[] slopes) {
        this.xs = xs;
        this.ys = ys;
        this.slopes = slopes;
    }

    /**
     * The spline that makes a kernel estimate of the values' density normal, drawn towards the identity by the damping.
     *
     * @param sorted at least one value, in rising order
     */
    static Spline gaussianising(double[] sorted, double bandwidthFactor, double damping) {
        int n = sorted.length;
        double sd = Math.sqrt(Statistics.sumOfSquares(sorted, Statistics.mean(sorted)) / n);
        double[] xs = knots(sorted, Math.clamp(Math.round(Math.sqrt(n)), 4, 200));
        double[] ys = xs.clone();
        double[] slopes = new double[xs.length];
        Arrays.fill(slopes, 1);
        if (xs.length < 2) {
            return new Spline(xs, ys, slopes);
        }
        double shrink = bandwidthFactor * Math.pow(n, -0.2);
        for (int k = 0; k < xs.length; k++) {
            // The factor undoes the widening by the kernel, so that normal values stay as they are.
            double normal = Math.hypot(1, shrink) * Statistics.normalQuantile(cdf(sorted, xs[k], shrink * sd));
            ys[k] = (1 - damping) * normal + damping * xs[k];
            ys[k] = k == 0 ? ys[k] : Math.max(ys[k], ys[k - 1] + LEAST_KNOT_GAP * (xs[k] - xs[k - 1]));
        }
        for (int k = 1; k < xs.length - 1; k++) {
            double left = xs[k] - xs[k - 1];
            double right = xs[k + 1] - xs[k];
            slopes[k] = ((ys[k] - ys[k - 1]) / left * right + (ys[k + 1] - ys[k]) / right * left) / (left + right);
        }
        // Few points lie beyond the end knots, so the tails are damped further.
        int last = xs.length - 1;
        slopes[0] = Math.sqrt((ys[1] - ys[0]) / (xs[1] - xs[0]));
        slopes[last] = Math.sqrt((ys[last] - ys[last - 1]) / (xs[last] - xs[last - 1]));
        return new Spline(xs, ys, slopes);
    }

    /** Quantiles, denser in the tails, with ties merged. */
    private static double[] knots(double[] sorted, int most) {
        double[] knots = new double[most];
        int count = 0;
        for (int k = 0; k < most; k++) {
            double knot = Statistics.quantileOfSorted(sorted, (1 - Math.cos(Math.PI * (k + 0.5) / most)) / 2);
            if (count == 0 || knot - knots[count - 1] >= LEAST_KNOT_GAP) {
                knots[count++] = knot;
            }
        }
        return Arrays.copyOf(knots, count);
    }

    private static double cdf(double[] values, double x, double bandwidth) {
        double cells = CELLS_PER_SD / bandwidth;
        double sum = 0;
        for (double value : values) {
            double place = (x - value) * cells + TABLE_SDS * CELLS_PER_SD;
            place = place < 0 ? 0 : place > NORMAL_CDF.length - 2 ? NORMAL_CDF.length - 2 : place;
            int cell = (int) place;
            sum += NORMAL_CDF[cell] + (place - cell) * (NORMAL_CDF[cell + 1] - NORMAL_CDF[cell]);
        }
        return sum / values.length;
    }

    /** The value at x. Sets the slope, and the derivative of the log slope. */
    double apply(double x, double[] derivatives) {
        int bin = bin(xs, x);
        if (bin < 0 || bin == xs.length - 1) {
            int end = Math.max(bin, 0);
            derivatives[0] = slopes[end];
            derivatives[1] = 0;
            return ys[end] + slopes[end] * (x - xs[end]);
        }
        double width = xs[bin + 1] - xs[bin];
        double rise = ys[bin + 1] - ys[bin];
        double s = rise / width;
        double u = (x - xs[bin]) / width;
        double v = 1 - u;
        double bend = slopes[bin] + slopes[bin + 1] - 2 * s;
        double denominator = s + bend * u * v;
        double numerator = slopes[bin + 1] * u * u + 2 * s * u * v + slopes[bin] * v * v;
        derivatives[0] = s * s * numerator / (denominator * denominator);
        derivatives[1] = 2
                * ((slopes[bin + 1] * u + s * (v - u) - slopes[bin] * v) / numerator - bend * (v - u) / denominator)
                / width;
        return ys[bin] + rise * (s * u * u + slopes[bin] * u * v) / denominator;
    }

    double invert(double y) {
        int bin = bin(ys, y);
        if (bin < 0 || bin == ys.length - 1) {
            int end = Math.max(bin, 0);
            return xs[end] + (y - ys[end]) / slopes[end];
        }
        double width = xs[bin + 1] - xs[bin];
        double rise = ys[bin + 1] - ys[bin];
        double s = rise / width;
        double above = y - ys[bin];
        double bend = slopes[bin] + slopes[bin + 1] - 2 * s;
        double a = rise * (s - slopes[bin]) + above * bend;
        double b = rise * slopes[bin] - above * bend;
        return xs[bin] + width * 2 * s * above / (b + Math.sqrt(Math.max(0, b * b + 4 * a * s * above)));
    }

    /** The last knot that is not above the value, or −1. */
    private static int bin(double[] knots, double value) {
        int found = Arrays.binarySearch(knots, value);
        return found >= 0 ? found : -found - 2;
    }
}
