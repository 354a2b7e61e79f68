package dev.ergode.benchmarks;

import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.search.Optimizer;
import dev.ergode.space.Space;
import dev.ergode.study.Plan;
import dev.ergode.study.Study;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Anneals rotated convex functions under a 10% ripple, and times the journal. The argument is a fresh folder. */
final class Annealing {
    private static final int BUDGET = 100_000;
    private static final int DIMENSION = 10;
    private static final Plan PLAN =
            Study.minimize(Space.box(DIMENSION, -5, 5)).method(Optimizer.ANNEAL).budget(BUDGET);

    private Annealing() {}

    static void main(String[] arguments) {
        Map<String, ToDoubleFunction<double[]>> convex = new TreeMap<>(Map.of(
                "cone", z -> Math.sqrt(stretched(z, 1)),
                "narrow cone", z -> Math.sqrt(stretched(z, 1e4)),
                "narrow bowl", z -> stretched(z, 1e4),
                "sum of sizes", z -> Arrays.stream(z).map(Math::abs).sum(),
                "largest size", z -> Arrays.stream(z).map(Math::abs).max().orElseThrow(),
                "one-sided", z -> Arrays.stream(z).map(x -> Math.expm1(x) - x).sum()));
        convex.forEach(
                (name, function) -> IO.println(name + ": 1/" + Math.round(reduction(function)) + " of a random gap"));
        for (int round = 0; round < 2; round++) {
            double inMemory = microseconds(PLAN);
            double stored = microseconds(PLAN.output(Path.of(arguments[0], "study-" + round)));
            IO.println("microseconds an evaluation: " + inMemory + " in memory, " + stored + " with the journal");
        }
    }

    private static double reduction(ToDoubleFunction<double[]> centred) {
        RandomStream random = RandomStream.of(1);
        double[][] rows = new double[DIMENSION][DIMENSION];
        Arrays.stream(rows).forEach(random::fillNormal);
        Matrix rotation = Decompositions.orthonormalRows(Matrix.of(rows));
        double[] optimum = anywhere(random, 4);
        ToDoubleFunction<double[]> gap = x -> centred.applyAsDouble(Matrix.of(IntStream.range(0, DIMENSION)
                        .mapToDouble(i -> x[i] - optimum[i])
                        .toArray())
                .timesTransposed(rotation)
                .row(0));
        double[] best = PLAN.seed(1)
                .run(point -> {
                    double[] x = point.toArray();
                    double value = gap.applyAsDouble(x);
                    return 7
                            + value
                                    * (1
                                            + 0.05 * Math.sin(12 * Math.log(value + 1e-300))
                                            + 0.05 * Math.sin(9 * x[0] + 31 * x[1] * x[2]));
                })
                .point()
                .toArray();
        double[] gaps = IntStream.range(0, 1001)
                .mapToDouble(_ -> gap.applyAsDouble(anywhere(random, 5)))
                .sorted()
                .toArray();
        return gaps[500] / gap.applyAsDouble(best);
    }

    private static double microseconds(Plan plan) {
        long began = System.nanoTime();
        plan.run(point -> Math.abs(point.real("x1")));
        return Math.rint((System.nanoTime() - began) / 1e3 / BUDGET);
    }

    private static double[] anywhere(RandomStream random, double reach) {
        return IntStream.range(0, DIMENSION)
                .mapToDouble(_ -> random.uniform(-reach, reach))
                .toArray();
    }

    private static double stretched(double[] z, double condition) {
        return IntStream.range(0, z.length)
                .mapToDouble(i -> Math.pow(condition, i / (z.length - 1.0)) * z[i] * z[i])
                .sum();
    }
}
