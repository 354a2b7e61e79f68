package dev.ergode.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.space.Space;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class EmulatorTest {
    private static double banana(double[] x) {
        double sum = x[0] * x[0];
        for (int j = 1; j < x.length; j++) {
            sum += 4 * Math.pow(x[j] - Math.sin(x[j - 1]), 2);
        }
        return sum / 2;
    }

    private static Training training(int dimension, int count, RandomStream random) {
        Prior prior = new Prior(Space.box(dimension, 0, 3));
        return new Training(
                prior,
                prior.design(count, 1, random).stream()
                        .map(position -> new Evaluation(position, banana(prior.values(position))))
                        .toList(),
                1);
    }

    private static void assertGradient(Lbfgs.Objective function, double[] at, double step) {
        double[] gradient = new double[at.length];
        function.evaluate(at, gradient);
        double size = Math.sqrt(Kernels.best().dot(gradient, gradient));
        for (int i = 0; i < at.length; i++) {
            double[] above = at.clone();
            double[] below = at.clone();
            above[i] += step;
            below[i] -= step;
            double change =
                    function.evaluate(above, new double[at.length]) - function.evaluate(below, new double[at.length]);
            assertThat(gradient[i]).as("slope %d", i).isCloseTo(change / (2 * step), within(2e-3 * size));
        }
    }

    @Property(tries = 15, seed = "1")
    void theMarginalLikelihoodsGradientMatchesDifferences(
            @ForAll @IntRange(min = 1, max = 5) int dimension, @ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        Training training = training(dimension, 30, random);
        double[] values = new Hyperparameters(training).start(false);
        Arrays.setAll(values, i -> values[i] + 0.3 * random.normal());
        assertGradient(new MarginalLikelihood(training), values, 1e-5);
    }

    @Property(tries = 10, seed = "1")
    void theGuardedGradientMatchesDifferencesWithinTheBoundsAndBeyond(
            @ForAll @IntRange(min = 2, max = 5) int dimension, @ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        Batch guarded = Emulator.fit(training(dimension, 10, random), new double[0], false, Team.ALONE)
                .guarded(0.01, true);
        assertGradient(
                (position, gradient) -> {
                    Point point = Surface.at(position);
                    guarded.evaluate(point);
                    System.arraycopy(point.gradient, 0, gradient, 0, dimension);
                    return point.value;
                },
                DoubleStream.generate(() -> random.uniform(-1, 4))
                        .limit(dimension)
                        .toArray(),
                1e-5);
    }

    @Test
    void itPredictsASmoothFunctionAndDoesNotDependOnThreads() {
        RandomStream random = RandomStream.of(1);
        Training training = training(3, 120, random);
        List<double[]> fresh = training.prior.design(50, 0.8, random);
        double[] predicted = predicted(training, fresh, Team.ALONE);
        assertThat(predicted)
                .containsExactly(
                        fresh.stream()
                                .map(training.prior::values)
                                .mapToDouble(EmulatorTest::banana)
                                .toArray(),
                        within(0.05));
        try (Team team = new Team(2)) {
            assertThat(predicted(training, fresh, team)).isEqualTo(predicted);
        }
    }

    private static double[] predicted(Training training, List<double[]> positions, Team team) {
        Point[] points = positions.stream().map(Surface::at).toArray(Point[]::new);
        Emulator.fit(training, new double[0], true, team)
                .guarded(Surface.BLIND_TRUST, false)
                .evaluate(points, points.length);
        return Arrays.stream(points).mapToDouble(point -> point.value).toArray();
    }
}
