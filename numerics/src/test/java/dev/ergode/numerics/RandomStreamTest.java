package dev.ergode.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RandomStreamTest {
    @Property(seed = "1", tries = 50)
    void aRestoredStreamContinuesExactly(@ForAll long seed) {
        RandomStream original = RandomStream.of(seed).split();
        normals(original, 7);
        RandomStream restored = RandomStream.of(0);
        restored.restore(original.save());
        assertThat(normals(restored, 100)).containsExactly(normals(original, 100));
    }

    @Test
    void splitStreamsAndNeighbouringSeedsAreUncorrelatedStandardNormals() {
        int n = 100_000;
        RandomStream root = RandomStream.of(1);
        double[][] streams = {
            normals(root.split(), n),
            normals(root.split(), n),
            normals(RandomStream.of(2).split(), n)
        };
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j <= i; j++) {
                assertThat(Kernels.best().dot(streams[i], streams[j]) / n).isCloseTo(i == j ? 1 : 0, within(0.02));
            }
        }
    }

    @Test
    void poissonCountsHaveTheirMeanAsVarianceAtAnySize() {
        RandomStream random = RandomStream.of(3);
        assertThat(random.poisson(0)).isZero();
        for (double mean : new double[] {0.5, 80, 3e9}) {
            double[] counts = DoubleStream.generate(() -> random.poisson(mean))
                    .limit(20_000)
                    .toArray();
            assertThat(Statistics.mean(counts)).isCloseTo(mean, within(0.03 * Math.sqrt(mean)));
            assertThat(Statistics.variance(counts) / mean).isCloseTo(1, within(0.06));
        }
    }

    private static double[] normals(RandomStream random, int count) {
        double[] values = new double[count];
        random.fillNormal(values);
        return values;
    }
}
