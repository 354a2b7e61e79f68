package dev.ergode.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergode.dynamics.Metric;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Targets;
import java.util.Arrays;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FisherWindowTest {
    private final RandomStream random = RandomStream.of(1);

    @Property(seed = "1", tries = 30)
    void anyThreeDrawsGiveTheExactScalesOfAnIndependentNormal(@ForAll long seed) {
        double[] sds = {1e-6, 1, 1e6};
        Metric metric = estimate(Targets.normal(sds), 3, true, RandomStream.of(seed)::fillNormal);
        for (int i = 0; i < sds.length; i++) {
            assertThat(metric.scales()[i]).isCloseTo(sds[i], withinPercentage(1e-9));
        }
    }

    @Test
    void theDiagonalIsTheGeometricMeanOfTheMarginalAndConditionalVariances() {
        Metric metric = estimate(Targets.autoregressive(2, 0.8), 50_000, false, this::drawCorrelatedPair);
        assertThat(metric.rank()).isZero();
        assertThat(metric.variances()).containsExactly(new double[] {0.6, 0.6}, within(0.01));
    }

    @Test
    void theLowRankMetricOfANormalIsItsCovariance() {
        Metric metric = estimate(Targets.autoregressive(2, 0.8), 200, true, this::drawCorrelatedPair);
        assertThat(inverseMassTimes(metric, new double[] {1, 0})).containsExactly(new double[] {1, 0.8}, within(1e-4));
        assertThat(metric.variances()).containsExactly(new double[] {1, 1}, within(1e-4));
    }

    @Test
    void aStiffDirectionIsFoundFromFewerDrawsThanDimensions() {
        int dimension = 400;
        double stiffness = 100;
        Potential sumNearZero = Potential.of(dimension, (x, gradient) -> {
            double pull = (stiffness - 1) * Statistics.mean(x);
            for (int i = 0; i < dimension; i++) {
                gradient[i] = x[i] + pull;
            }
            return 0;
        });
        Metric metric = estimate(sumNearZero, 100, true, x -> {
            random.fillNormal(x);
            double excess = (1 - 1 / Math.sqrt(stiffness)) * Statistics.mean(x);
            for (int i = 0; i < dimension; i++) {
                x[i] -= excess;
            }
        });
        // The direction itself is known only roughly, which leaves a few times dimension / draws of the stiffness.
        assertThat(metric.rank()).isBetween(1, 3);
        assertThat(Statistics.mean(inverseMassTimes(metric, Targets.filled(dimension, 1))))
                .isBetween(0.3 / stiffness, 30 / stiffness);
    }

    @Test
    void aBroadBulkOfDirectionsIsLeftAloneWhereTheDrawsCannotSpanThem() {
        double correlation = 0.95;
        Metric metric = estimate(Targets.autoregressive(500, correlation), 128, true, x -> {
            x[0] = random.normal();
            for (int i = 1; i < x.length; i++) {
                x[i] = correlation * x[i - 1] + Math.sqrt(1 - correlation * correlation) * random.normal();
            }
        });
        // The slow directions stand out, and the stiff ones are too many to correct.
        assertThat(metric.rank()).isBetween(10, 60);
        assertThat(Arrays.stream(metric.stretches()).filter(stretch -> stretch < 1))
                .hasSizeLessThan(15);
    }

    private void drawCorrelatedPair(double[] x) {
        x[0] = random.normal();
        x[1] = 0.8 * x[0] + 0.6 * random.normal();
    }

    private static double[] inverseMassTimes(Metric metric, double[] vector) {
        double[] whitened = new double[vector.length];
        double[] product = new double[vector.length];
        metric.whiten(vector, whitened);
        metric.move(product, 1, whitened);
        return product;
    }

    private static Metric estimate(Potential potential, int draws, boolean lowRank, Consumer<double[]> draw) {
        FisherWindow window = new FisherWindow(potential.dimension(), lowRank, true);
        Point point = new Point(potential.dimension());
        for (int i = 0; i < draws; i++) {
            draw.accept(point.position);
            potential.batch(Team.ALONE).evaluate(point);
            window.add(point);
        }
        return window.estimate(Metric.unit(potential.dimension()));
    }
}
