package dev.ergode.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.InputException;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FlowTest {
    /** x is standard normal, and y is x² plus noise of sd 0.3; any further coordinates are skewed. */
    private static double[][] banana(int count, int dimension, long seed) {
        RandomStream random = RandomStream.of(seed);
        double[][] points = new double[count][dimension];
        for (double[] point : points) {
            random.fillNormal(point);
            for (int j = 1; j < dimension; j++) {
                point[j] = j == 1 ? point[0] * point[0] + 0.3 * point[1] : Math.exp(point[j] / 2) + point[0];
            }
        }
        return points;
    }

    @Property(seed = "1", tries = 40)
    void theInverseUndoesTheMapAndTheGradientMatchesDifferences(
            @ForAll @IntRange(min = 1, max = 12) int dimension,
            @ForAll @IntRange(min = 2, max = 300) int count,
            @ForAll long seed) {
        Flow flow = Flow.fitter().layers(4).seed(seed).fit(banana(count, dimension, seed));
        double[] point = banana(1, dimension, seed + 1)[0];
        assertThat(flow.fromLatent(flow.toLatent(point))).containsExactly(point, within(1e-9));
        double[] gradient = new double[dimension];
        assertThat(flow.logDensity(point, gradient)).isCloseTo(flow.logDensity(point), within(1e-9));
        for (int j = 0; j < dimension; j++) {
            double slope = (flow.logDensity(moved(point, j, 1e-7)) - flow.logDensity(moved(point, j, -1e-7))) / 2e-7;
            assertThat(gradient[j]).isCloseTo(slope, within(1e-4 * (1 + Math.abs(slope))));
        }
    }

    @Test
    void theDensityHasTheJacobianOfTheMapAndIntegratesToOne() {
        Flow flow = Flow.fitter().layers(8).fit(banana(500, 2, 1));
        for (double[] point : banana(10, 2, 2)) {
            double[] z = flow.toLatent(point);
            double[] byX = flow.toLatent(moved(point, 0, 1e-7));
            double[] byY = flow.toLatent(moved(point, 1, 1e-7));
            double determinant = ((byX[0] - z[0]) * (byY[1] - z[1]) - (byX[1] - z[1]) * (byY[0] - z[0])) / 1e-14;
            double expected = Math.log(Math.abs(determinant) / (2 * Math.PI)) - (z[0] * z[0] + z[1] * z[1]) / 2;
            assertThat(flow.logDensity(point)).isCloseTo(expected, within(1e-4));
        }
        double mass = 0;
        for (int i = -200; i < 200; i++) {
            double[][] row = new double[700][];
            double x = 0.05 * i;
            Arrays.setAll(row, j -> new double[] {x, 0.05 * (j - 250)});
            mass += Arrays.stream(flow.logDensities(row)).map(Math::exp).sum() * 0.05 * 0.05;
        }
        assertThat(mass).isCloseTo(1, within(0.003));
    }

    @Test
    void itLearnsACurvedDensityThatNoNormalFits() {
        Flow flow = Flow.fit(banana(3000, 2, 3));
        double entropy = Math.log(2 * Math.PI * Math.E * 0.3);
        double divergence = -Statistics.mean(flow.logDensities(banana(5000, 2, 4))) - entropy;
        assertThat(divergence).as("the best normal's is 1.57").isBetween(-0.03, 0.25);
        double[] residuals = Arrays.stream(flow.draw(5000, 5))
                .mapToDouble(point -> Math.abs(point[1] - point[0] * point[0]))
                .toArray();
        assertThat(Statistics.quantile(residuals, 0.5)).isCloseTo(0.3 * 0.6745, within(0.08));
    }

    @Test
    void theDirectionsAreOrthonormal() {
        Matrix directions = Directions.find(Matrix.of(banana(400, 12, 6)), 8, 30, RandomStream.of(1));
        Matrix products = directions.rows() == 8
                ? directions.timesTransposed(directions)
                : directions.transposed().times(directions);
        for (int i = 0; i < 64; i++) {
            assertThat(products.get(i / 8, i % 8)).isCloseTo(i / 8 == i % 8 ? 1 : 0, within(1e-10));
        }
    }

    @Test
    void tiedAndSinglePointsGiveAFiniteDensityAndBadOnesAreRefused() {
        double[][] tied = {{1, 2}, {1, 2}, {1, 3}, {1, 2}, {1, 2}, {1, 3}};
        assertThat(Flow.fitter().layers(3).fit(tied).logDensity(tied[0])).isFinite();
        assertThat(Flow.fit(new double[][] {{5}}).logDensity(new double[] {5})).isFinite();
        assertThatThrownBy(() -> Flow.fit(new double[][] {{1}, {Double.NaN}})).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> Flow.fit(tied).logDensity(new double[3])).hasMessageContaining("3 coordinates");
    }

    private static double[] moved(double[] point, int axis, double step) {
        double[] moved = point.clone();
        moved[axis] += step;
        return moved;
    }
}
