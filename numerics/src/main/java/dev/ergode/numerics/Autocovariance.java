package dev.ergode.numerics;

import org.jspecify.annotations.Nullable;

/**
 * The autocovariance of several centred series of one length, averaged over them, with that length as the divisor.
 *
 * <p>A chain that mixes needs only a few lags, which are quickest as dot products. Asking for a long lag computes all
 * of them by Fourier transform, so that the worst case stays n log n.
 */
public final class Autocovariance {
    private static final Kernels KERNELS = Kernels.best();
    private static final int DIRECT_LAGS = 300;

    private final double[] centred;
    private final int length;
    private double @Nullable [] allLags;

    /** The series lie one after another in {@code centred}, which is not copied. */
    public Autocovariance(double[] centred, int length) {
        this.centred = centred;
        this.length = length;
    }

    public double at(int lag) {
        if (lag >= DIRECT_LAGS) {
            if (allLags == null) {
                allLags = transformed();
            }
            return allLags[lag] / allLags.length / centred.length;
        }
        double sum = 0;
        for (int from = 0; from < centred.length; from += length) {
            sum += KERNELS.dot(centred, from, centred, from + lag, length - lag);
        }
        return sum / centred.length;
    }

    /** The transform of the summed power spectra. Padding to twice the length keeps lags from wrapping round. */
    private double[] transformed() {
        int size = Integer.highestOneBit(2 * length - 1) * 2;
        double[] power = new double[size];
        for (int from = 0; from < centred.length; from += length) {
            double[] real = new double[size];
            double[] imaginary = new double[size];
            System.arraycopy(centred, from, real, 0, length);
            fourier(real, imaginary);
            for (int i = 0; i < size; i++) {
                power[i] += real[i] * real[i] + imaginary[i] * imaginary[i];
            }
        }
        fourier(power, new double[size]);
        return power;
    }

    private static void fourier(double[] real, double[] imaginary) {
        int size = real.length;
        for (int half = size / 2; half >= 1; half /= 2) {
            for (int k = 0; k < half; k++) {
                double cos = Math.cos(Math.PI * k / half);
                double sin = -Math.sin(Math.PI * k / half);
                for (int i = k; i < size; i += 2 * half) {
                    double realGap = real[i] - real[i + half];
                    double imaginaryGap = imaginary[i] - imaginary[i + half];
                    real[i] += real[i + half];
                    imaginary[i] += imaginary[i + half];
                    real[i + half] = realGap * cos - imaginaryGap * sin;
                    imaginary[i + half] = realGap * sin + imaginaryGap * cos;
                }
            }
        }
        reverseIndexBits(real);
        reverseIndexBits(imaginary);
    }

    private static void reverseIndexBits(double[] values) {
        int shift = Integer.numberOfLeadingZeros(values.length) + 1;
        for (int i = 0; i < values.length; i++) {
            int j = Integer.reverse(i) >>> shift;
            if (i < j) {
                double kept = values[i];
                values[i] = values[j];
                values[j] = kept;
            }
        }
    }
}
