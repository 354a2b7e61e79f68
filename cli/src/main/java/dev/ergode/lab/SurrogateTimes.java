package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.surrogate.GaussianProcess;
import dev.ergode.surrogate.Network;
import dev.ergode.surrogate.Sample;
import dev.ergode.surrogate.Surrogate;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The time of a fit that starts from the one before, on 12 points a dimension; and that of 100 predictions a dimension. */
final class SurrogateTimes {
    private static final double[] DIMENSIONS = {2, 5, 10, 20, 50};
    private static final int FITS = 10;

    private record Times(double fit, double evaluate) {}

    private SurrogateTimes() {}

    static List<Chart> measure(long firstSeed, int seeds) {
        List<Times> process = measure(
                (sample, earlier) -> GaussianProcess.fit(sample, Surrogate.Form.WARPED, earlier), firstSeed, seeds);
        List<Times> network =
                measure((sample, earlier) -> Network.fit(sample, Surrogate.Form.WARPED, earlier), firstSeed, seeds);
        return List.of(
                chart("fit", process, network, Times::fit), chart("evaluate", process, network, Times::evaluate));
    }

    private static Chart chart(String title, List<Times> process, List<Times> network, ToDoubleFunction<Times> time) {
        return new Chart(
                title,
                new Chart.Axis("dimensions", true),
                new Chart.Axis("median milliseconds", true),
                List.of(
                        new Chart.Line(
                                "Gaussian process",
                                DIMENSIONS,
                                process.stream().mapToDouble(time).toArray()),
                        new Chart.Line(
                                "network",
                                DIMENSIONS,
                                network.stream().mapToDouble(time).toArray())));
    }

    /** The largest comes first, so that the JIT compiler is done before the small ones are timed. */
    private static List<Times> measure(BiFunction<Sample, double[], Surrogate> fitter, long firstSeed, int seeds) {
        Times[] medians = new Times[DIMENSIONS.length];
        for (int i = medians.length - 1; i >= 0; i--) {
            int dimension = (int) DIMENSIONS[i];
            List<Times> all = IntStream.range(0, seeds)
                    .mapToObj(k -> once(fitter, dimension, firstSeed + k))
                    .toList();
            medians[i] = new Times(median(all, Times::fit), median(all, Times::evaluate));
        }
        return List.of(medians);
    }

    private static Times once(BiFunction<Sample, double[], Surrogate> fitter, int dimension, long seed) {
        RandomStream random = RandomStream.of(seed);
        TestFunction function = TestFunction.ackley(dimension);
        double[][] points = new double[100 * dimension][dimension];
        for (double[] point : points) {
            Arrays.setAll(point, _ -> random.uniform(function.low(), function.high()));
        }
        double[] values = Arrays.stream(points, 0, 12 * dimension)
                .mapToDouble(function.shifted(seed))
                .toArray();
        double[] centre = points[Statistics.indexOfLeast(values)];
        int first = values.length - FITS;
        Surrogate surrogate = fitter.apply(
                new Sample(Arrays.copyOf(points, first), Arrays.copyOf(values, first), centre, false), new double[0]);
        long began = System.nanoTime();
        for (int size = first + 1; size <= values.length; size++) {
            surrogate = fitter.apply(
                    new Sample(Arrays.copyOf(points, size), Arrays.copyOf(values, size), centre, false),
                    surrogate.state());
        }
        long fitted = System.nanoTime();
        surrogate.means(points);
        return new Times((fitted - began) / 1e6 / FITS, (System.nanoTime() - fitted) / 1e6);
    }

    private static double median(List<Times> all, ToDoubleFunction<Times> time) {
        return Statistics.quantile(all.stream().mapToDouble(time).toArray(), 0.5);
    }
}
