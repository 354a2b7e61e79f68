package dev.ergode.search;

import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;
import java.util.function.DoubleSupplier;

/** A design that has one point in each of as many equal strata, along every axis. */
public final class LatinHypercube {
    private LatinHypercube() {}

    /** The points' coordinates along one axis, from 0 to 1. Each lies as far into its stratum as the next offset says. */
    public static double[] axis(int points, RandomStream shuffler, DoubleSupplier offsets) {
        double[] keys = new double[points];
        shuffler.fillNormal(keys);
        return Arrays.stream(Statistics.order(keys))
                .mapToDouble(stratum -> (stratum + offsets.getAsDouble()) / points)
                .toArray();
    }
}
