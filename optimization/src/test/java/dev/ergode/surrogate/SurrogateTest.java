package dev.ergode.surrogate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.search.Model;
import dev.ergode.surrogate.Surrogate.Form;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SurrogateTest {
    private static double wavy(double[] x) {
        return Math.sin(3 * x[0]) + x[0] * x[x.length - 1];
    }

    private static Surrogate settled(Model kind, Sample sample, Form form) {
        Surrogate surrogate = kind.fit(sample, form, new double[0]);
        for (int i = 0; i < 10; i++) {
            surrogate = kind.fit(sample, form, surrogate.state());
        }
        return surrogate;
    }

    private static double[][] points(int count, int dimension, long seed) {
        RandomStream random = RandomStream.of(seed);
        double[][] points = new double[count][dimension];
        Arrays.stream(points).forEach(point -> Arrays.setAll(point, _ -> random.uniform()));
        return points;
    }

    private static Sample sample(double[][] points, ToDoubleFunction<double[]> f, double noise) {
        RandomStream random = RandomStream.of(7);
        double[] values = Arrays.stream(points)
                .mapToDouble(point -> f.applyAsDouble(point) + noise * random.normal())
                .toArray();
        return new Sample(points, values, points[0], noise > 0);
    }

    private static void assertGradient(ToDoubleFunction<double[]> f, double[] at, double[] gradient) {
        for (int j = 0; j < at.length; j++) {
            double[] above = at.clone();
            double[] below = at.clone();
            above[j] += 1e-5;
            below[j] -= 1e-5;
            double slope = (f.applyAsDouble(above) - f.applyAsDouble(below)) / 2e-5;
            assertThat(gradient[j]).as("slope %d", j).isCloseTo(slope, within(1e-3 * (1 + Math.abs(slope))));
        }
    }

    @Property(seed = "1", tries = 30)
    void theEvidenceHasItsGradient(
            @ForAll @IntRange(min = 1, max = 9) int dimension,
            @ForAll @IntRange(min = 3, max = 40) int count,
            @ForAll long seed) {
        Sample sample = sample(points(count, dimension, seed), SurrogateTest::wavy, 0.1);
        Hyperparameters layout = new Hyperparameters(dimension, Form.WARPED, true);
        Evidence evidence = new Evidence(layout, sample, sample.reach());
        RandomStream random = RandomStream.of(seed);
        double[] at = Arrays.stream(layout.means)
                .map(mean -> mean + 0.4 * random.normal())
                .toArray();
        double[] gradient = new double[at.length];
        evidence.evaluate(at, gradient);
        assertGradient(values -> evidence.evaluate(values, new double[at.length]), at, gradient);
    }

    @Property(seed = "2", tries = 40)
    void aScoreHasItsGradientAndIsTheSameInABatch(
            @ForAll Model kind,
            @ForAll Form form,
            @ForAll @IntRange(min = 1, max = 9) int dimension,
            @ForAll long seed) {
        Surrogate surrogate =
                kind.fit(sample(points(30, dimension, seed), SurrogateTest::wavy, 0.2), form, new double[0]);
        Surrogate.Link link = (mean, sd, slopes) -> {
            slopes[0] = 1;
            slopes[1] = -2;
            return mean - 2 * sd;
        };
        double[][] probes = points(40, dimension, seed + 1);
        double[] gradient = new double[dimension];
        assertThat(surrogate.score(probes[37], link, true, gradient))
                .isCloseTo(surrogate.scores(probes, link, true)[37], within(1e-8));
        assertGradient(x -> surrogate.scores(new double[][] {x}, link, true)[0], probes[37], gradient);
    }

    @Test
    void theBareProcessIsTheTextbooksMaternRegression() {
        Sample sample = new Sample(new double[][] {{0}, {1}}, new double[] {2, 6}, new double[] {0}, true);
        GaussianProcess process = GaussianProcess.fit(sample, Form.BARE, new double[0]);
        double[] fitted = process.state();
        double rate = Math.exp(fitted[Hyperparameters.MATERN_RATE]) / process.lengths()[0];
        ToDoubleFunction<Double> kernel = gap ->
                Math.exp(fitted[Hyperparameters.MATERN] - rate * gap) * (1 + rate * gap + Math.pow(rate * gap, 2) / 3);
        // The targets are −1 and 1: an eigenvector of the covariance, on which its constant term has no hold.
        double eigenvalue = kernel.applyAsDouble(0.0) + Math.pow(process.noise(), 2) - kernel.applyAsDouble(1.0);
        double expected = (kernel.applyAsDouble(0.7) - kernel.applyAsDouble(0.3)) / eigenvalue;
        double mean = process.means(new double[][] {{0.3}})[0];
        assertThat(mean).isCloseTo(expected, within(1e-9));
        assertThat(process.original(mean)).isCloseTo(4 + 2 * expected, within(1e-9));
    }

    @Test
    void theProcessRecognisesARotatedQuadratic() {
        ToDoubleFunction<double[]> bowl =
                x -> 50 * Math.pow(x[0] + x[1] - 1, 2) + Math.pow(x[1] - x[2] + x[3], 2) + x[2];
        Surrogate process = settled(Model.GP, sample(points(40, 4, 1), bowl, 0), Form.WARPED);
        for (double[] probe : Arrays.stream(points(30, 4, 2))
                .filter(x -> bowl.applyAsDouble(x) < 15)
                .toList()) {
            assertThat(process.original(process.means(new double[][] {probe})[0]))
                    .isCloseTo(bowl.applyAsDouble(probe), within(0.01));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AUTO")
    void itSeesThroughNoiseAndFindsItsSize(Model kind) {
        for (Form form : new Form[] {Form.BARE, Form.RICH}) {
            Surrogate surrogate = settled(kind, sample(points(300, 3, 3), SurrogateTest::wavy, 0.1), form);
            double[][] probes = points(200, 3, 4);
            double[] errors = surrogate.means(probes);
            Arrays.setAll(errors, i -> surrogate.original(errors[i]) - wavy(probes[i]));
            assertThat(Math.sqrt(Statistics.sumOfSquares(errors, 0) / errors.length))
                    .isLessThan(form == Form.BARE ? 0.07 : 0.04);
            assertThat(surrogate.original(surrogate.noise()) - surrogate.original(0))
                    .isCloseTo(0.1, within(0.015));
        }
    }

    @Test
    void withoutNoiseTheNetworkPassesThroughTheValuesNearItsCentre() {
        ToDoubleFunction<double[]> checkered = x -> Math.sin(12 * x[0]) * Math.sin(12 * x[1]) * Math.sin(12 * x[2]);
        Sample sample = sample(points(400, 3, 6), checkered, 0);
        Surrogate network = settled(Model.NETWORK, sample, Form.RICH);
        for (int i : Arrays.copyOf(Statistics.order(sample.squaredDistances()), 20)) {
            assertThat(network.original(network.fitted()[i])).isCloseTo(sample.values()[i], within(0.1));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AUTO")
    void drawsAreJointAndBelievingLowersTheSdAsOneMoreResultWould(Model kind) {
        Surrogate surrogate = settled(kind, sample(points(25, 3, 5), SurrogateTest::wavy, 0.1), Form.RICH);
        double[][] pair = {{1.2, 1.1, 0}, {1.201, 1.1, 0}};
        double mean = surrogate.means(pair)[0];
        double sd = surrogate.sds(pair)[0];
        RandomStream random = RandomStream.of(1);
        double[] draws = new double[2000];
        for (int i = 0; i < draws.length; i++) {
            double[] draw = surrogate.draw(pair, random);
            draws[i] = draw[0];
            assertThat(draw[1]).isCloseTo(draw[0], within(0.1 * sd));
        }
        assertThat(Statistics.mean(draws)).isCloseTo(mean, within(0.1 * sd));
        assertThat(Math.sqrt(Statistics.variance(draws))).isCloseTo(sd, within(0.07 * sd));

        Surrogate believed = surrogate.believing(new double[][] {pair[0]});
        assertThat(believed.means(pair)[0]).isCloseTo(mean, within(1e-7));
        assertThat(believed.sds(pair)[0])
                .isCloseTo(sd * surrogate.noise() / Math.hypot(sd, surrogate.noise()), within(1e-6));
    }

    @Property(seed = "3", tries = 100)
    void aWarpKeepsTheOrderAndHasAnInverse(@ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        double scale = Math.pow(10, random.uniform(-18, 18));
        double[] values = new double[20];
        Arrays.setAll(values, _ -> scale * (Math.exp(random.normal()) - 3));
        double[] shape = new double[Warp.PARAMETERS];
        Arrays.setAll(shape, _ -> 0.5 * random.normal());
        Warp warp = new Warp(Warp.Gaps.of(values), shape, 0);
        assertThat(Statistics.order(warp.targets)).containsExactly(Statistics.order(values));
        assertThat(Arrays.stream(warp.targets).map(warp::original).toArray())
                .containsExactly(values, within(1e-8 * scale));
    }
}
