package dev.ergode.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    @Property(seed = "1", tries = 200)
    void quantilesOfShuffledIntegersInterpolate(
            @ForAll @IntRange(min = 1, max = 200) int size, @ForAll @DoubleRange(max = 1) double probability) {
        double[] values = new Random(size)
                .ints(0, size)
                .distinct()
                .limit(size)
                .asDoubleStream()
                .toArray();
        assertThat(Statistics.quantile(values, probability)).isCloseTo(probability * (size - 1), within(1e-12));
    }

    @Test
    void aLargeOffsetCostsTheVarianceNothing() {
        assertThat(Statistics.variance(new double[] {1e15 + 1, 1e15 + 2, 1e15 + 3}))
                .isEqualTo(1);
    }

    @Test
    void theNormalQuantileMatchesTheTables() {
        assertThat(Statistics.normalQuantile(0.975)).isCloseTo(1.959963984540054, within(1e-14));
    }

    @Property(seed = "2", tries = 10)
    void autocovarianceMatchesItsDefinitionAtShortAndLongLags(@ForAll @IntRange(min = 500, max = 1100) int length) {
        double[] series = new Random(length).doubles(3L * length, -0.5, 0.5).toArray();
        Autocovariance autocovariance = new Autocovariance(series, length);
        for (int lag : new int[] {0, 1, 299, 300, 301, length - 1}) {
            double sum = 0;
            for (int i = 0; i < series.length; i++) {
                sum += i % length + lag < length ? series[i] * series[i + lag] : 0;
            }
            assertThat(autocovariance.at(lag)).isCloseTo(sum / series.length, within(1e-14));
        }
    }
}
