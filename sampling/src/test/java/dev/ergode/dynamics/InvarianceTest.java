package dev.ergode.dynamics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.Point;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.sampling.Targets;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An exact kernel turns exact draws into exact draws, however badly it is tuned. The starts are independent, so the errors
 * are known; and the steps are long, so that the weights and the Metropolis tests have much to correct.
 */
class InvarianceTest {
    private static final double[] SCALES = {0.6, 1, 3};
    private static final double SHAPE = 2;
    private static final int STARTS = 30_000;
    private static final int TRANSITIONS = 3;

    static Stream<Method> exactMethods() {
        return Arrays.stream(Method.values()).filter(method -> method.isExact() && !method.isWalk());
    }

    /** Each coordinate is a scale times the logarithm of a gamma variable, which is skewed. */
    private static void evaluate(Point point) {
        point.value = 0;
        for (int i = 0; i < SCALES.length; i++) {
            double log = point.position[i] / SCALES[i];
            double gamma = Math.exp(log);
            point.value += gamma - SHAPE * log;
            point.gradient[i] = (gamma - SHAPE) / SCALES[i];
        }
    }

    private static double[] statistics(Point point) {
        double[] x = point.position;
        return new double[] {point.value, x[0], x[1], x[2], x[0] * x[0], x[1] * x[1], x[2] * x[2], x[0] * x[2]};
    }

    @ParameterizedTest
    @MethodSource("exactMethods")
    void exactDrawsStayExact(Method method) {
        Kernel kernel = method.kernel(SCALES.length, 5, Pace.ofSteps(2), Scheme.OBABO, Optional.empty());
        Metric metric = new Metric(
                new double[] {0.9, 1, 1.1},
                Matrix.of(new double[] {0, 0.6, 0.8}),
                new double[] {1.3},
                method.has(Trait.TURNS) || method.has(Trait.REBALANCED));
        RandomStream random = RandomStream.of(1);
        Point point = new Point(SCALES.length);
        double[][] changes = new double[statistics(point).length][STARTS];
        double acceptance = 0;
        for (int start = 0; start < STARTS; start++) {
            Arrays.setAll(point.position, i -> SCALES[i] * Math.log(random.gamma(SHAPE)));
            evaluate(point);
            double[] before = statistics(point);
            for (int transition = 0; transition < TRANSITIONS; transition++) {
                kernel.begin(point, metric, kernel.stepLike(0.7), random);
                do {
                    evaluate(kernel.pending());
                } while (!kernel.advance());
                acceptance += kernel.finish(point).acceptance() / STARTS / TRANSITIONS;
            }
            double[] after = statistics(point);
            for (int i = 0; i < changes.length; i++) {
                changes[i][start] = after[i] - before[i];
            }
        }
        assertThat(acceptance).isBetween(0.2, 0.9);
        for (double[] change : changes) {
            assertThat(Statistics.mean(change) / Math.sqrt(Statistics.variance(change) / STARTS))
                    .isCloseTo(0, within(4.0));
        }
    }

    /**
     * A trajectory on a standard normal of many dimensions turns after a time of π. At the last two steps its double would be
     * just over a whole orbit, which the test of the two ends alone takes for no turn.
     */
    @ParameterizedTest
    @CsvSource({"0.12, 31", "0.08, 63", "0.25, 15", "0.5, 7", "0.417, 15", "0.87, 7"})
    void nutsStopsAtTheFirstDoublingPastHalfAnOrbit(double step, int steps) {
        Walk walk = new Walk(Nuts.of(5000, 10), Targets.standardNormal(5000), step, 1);
        for (int i = 0; i < 10; i++) {
            assertThat(walk.next().steps()).isEqualTo(steps);
        }
    }
}
