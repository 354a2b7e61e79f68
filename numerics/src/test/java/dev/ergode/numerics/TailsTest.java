package dev.ergode.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TailsTest {
    @Property(tries = 300, seed = "1")
    void theyAreThoseOfAFullSort(@ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        double[] values = new double[1 + random.below(3000)];
        // Few distinct values make ties, and a period misleads the sample.
        double grain = random.below(2) == 0 ? 3 : 1e9;
        int period = 1 + random.below(40);
        Arrays.setAll(values, i -> Math.rint(grain * random.normal()) / grain + (i % period == 0 ? 9.0 : 0.5));
        double[] sorted = Arrays.stream(values).sorted().toArray();
        int count = 1 + random.below(values.length);
        assertThat(Arrays.stream(Tails.largest(values, count))
                        .mapToDouble(i -> values[i])
                        .toArray())
                .isEqualTo(Arrays.copyOfRange(sorted, values.length - count, values.length));
        for (double probability : new double[] {0, 0.05, random.uniform(), 0.95, 1}) {
            assertThat(Tails.quantile(values, probability)).isEqualTo(Statistics.quantileOfSorted(sorted, probability));
        }
    }
}
