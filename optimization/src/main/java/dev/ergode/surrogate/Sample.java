package dev.ergode.surrogate;

import dev.ergode.numerics.Statistics;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What a surrogate is fitted to.
 *
 * @param points at least one
 * @param values finite, and low where they matter most
 * @param centre where the fit should be best
 */
@SuppressWarnings("ArrayRecordComponent")
public record Sample(double[][] points, double[] values, double[] centre, boolean noisy) {
    public int size() {
        return points.length;
    }

    int dimension() {
        return centre.length;
    }

    /** This many of the points, evenly spaced in their order. */
    Sample thinned(int count) {
        int[] kept = IntStream.range(0, count).map(i -> i * size() / count).toArray();
        return new Sample(
                Arrays.stream(kept).mapToObj(i -> points[i]).toArray(double[][]::new),
                Arrays.stream(kept).mapToDouble(i -> values[i]).toArray(),
                centre,
                noisy);
    }

    /** From the centre, for each point. */
    double[] squaredDistances() {
        return Arrays.stream(points)
                .mapToDouble(point -> Statistics.squaredDistance(point, centre))
                .toArray();
    }

    /** The root mean square distance from the centre, or 1 if that is 0. */
    double reach() {
        double sum = 0;
        for (double[] point : points) {
            sum += Statistics.squaredDistance(point, centre);
        }
        return sum > 0 ? Math.sqrt(sum / size()) : 1;
    }
}
