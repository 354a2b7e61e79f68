package dev.ergode.lab;

import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.space.Space;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A function whose minimum is 0, moved to a place in the middle three fifths of its box that the seed decides. */
record TestFunction(String name, double low, double high, int dimension, ToDoubleFunction<double[]> centred) {
    static List<TestFunction> published(int dimension) {
        return List.of(
                new TestFunction("Rastrigin", -5.12, 5.12, dimension, TestFunction::rastrigin),
                new TestFunction("Rosenbrock", -5, 5, dimension, TestFunction::rosenbrock),
                ackley(dimension),
                new TestFunction("correlated Gaussian", -2, 2, dimension, gaussian(dimension)));
    }

    static TestFunction ackley(int dimension) {
        return new TestFunction("Ackley", -5, 10, dimension, z -> {
            double radius = Math.sqrt(Arrays.stream(z).map(x -> x * x).sum() / dimension);
            double ripple = Arrays.stream(z).map(x -> Math.cos(2 * Math.PI * x)).sum() / dimension;
            return 20 * (1 - Math.exp(-0.2 * radius)) + Math.E - Math.exp(ripple);
        });
    }

    Space space() {
        return Space.box(dimension, low, high);
    }

    ToDoubleFunction<double[]> shifted(long seed) {
        RandomStream random = RandomStream.of(seed, -2);
        double[] optimum = new double[dimension];
        Arrays.setAll(optimum, _ -> low + (high - low) * random.uniform(0.2, 0.8));
        return x -> centred.applyAsDouble(IntStream.range(0, dimension)
                .mapToDouble(i -> x[i] - optimum[i])
                .toArray());
    }

    private static double rastrigin(double[] z) {
        return Arrays.stream(z)
                .map(x -> x * x + 10 * (1 - Math.cos(2 * Math.PI * x)))
                .sum();
    }

    private static double rosenbrock(double[] z) {
        return IntStream.range(1, z.length)
                .mapToDouble(i -> 100 * Math.pow(z[i] + 1 - Math.pow(z[i - 1] + 1, 2), 2) + z[i - 1] * z[i - 1])
                .sum();
    }

    /** A negative log density whose variances run from 1 to 1/200 along random axes. */
    private static ToDoubleFunction<double[]> gaussian(int dimension) {
        RandomStream random = RandomStream.of(0);
        double[][] rows = new double[dimension][dimension];
        Arrays.stream(rows).forEach(random::fillNormal);
        Matrix axes = Decompositions.orthonormalRows(Matrix.of(rows));
        return z -> {
            double[] along = Matrix.of(z).timesTransposed(axes).row(0);
            return IntStream.range(0, dimension)
                    .mapToDouble(i -> Math.pow(200, i / (dimension - 1.0)) * along[i] * along[i] / 2)
                    .sum();
        };
    }
}
