package dev.ergode.dynamics;

/**
 * The relative error b of the variances that an unadjusted kernel samples. On a normal density, one leapfrog step's
 * squared energy error is on average 4b³ / (1 + b)² for each dimension (Robnik, Cohn-Gordon and Seljak, arXiv:2412.08876).
 */
public final class Bias {
    private Bias() {}

    public static double errorOf(double bias) {
        return 4 * bias * Math.pow(bias / (1 + bias), 2);
    }

    public static double ofError(double meanError) {
        double bias = meanError / 4;
        // This contracts by two thirds at worst.
        for (int i = 0; i < 100; i++) {
            bias = Math.cbrt(meanError / 4 * (1 + bias) * (1 + bias));
        }
        return bias;
    }
}
