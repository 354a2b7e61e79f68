package dev.ergode.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.flow.Flow;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.space.Cube;
import dev.ergode.space.Space;
import dev.ergode.surrogate.Surrogate.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcquisitionTest {
    @ParameterizedTest
    @ValueSource(doubles = {3, 0.5, 0, -1, -8, -40, -5000})
    void expectedImprovementMatchesItsIntegralFarIntoTheTail(double z) {
        // With the gain g, the integrand is g·φ(z − g) = φ(z) · g·exp(z·g − g²/2).
        double step = 1e-4 / Math.max(1, -z);
        double integral = 0;
        for (int i = 0; i < 400_000; i++) {
            double gain = (i + 0.5) * step;
            integral += gain * Math.exp(z * gain - gain * gain / 2) * step;
        }
        double expected = z * z / 2 - Math.log(2 * integral / Math.sqrt(2 * Math.PI));
        assertThat(Links.improvement(1).score(1 - 2 * z, 2, new double[2])).isCloseTo(expected, within(1e-6));
    }

    @Property(seed = "1", tries = 200)
    void eachLinkHasItsSlopes(
            @ForAll @DoubleRange(min = -5, max = 30) double mean, @ForAll @DoubleRange(min = 0.1, max = 5) double sd) {
        for (Link link : List.of(
                Links.bound(3, 2),
                Links.below(0.4, 0.1),
                Links.doubting(1.7, Links.despiteNoise(0.3, Links.improvement(0.2))))) {
            double[] slopes = new double[2];
            double[] unused = new double[2];
            link.score(mean, sd, slopes);
            double[] differences = {
                (link.score(mean + 1e-6, sd, unused) - link.score(mean - 1e-6, sd, unused)) / 2e-6,
                (link.score(mean, sd + 1e-6, unused) - link.score(mean, sd - 1e-6, unused)) / 2e-6
            };
            assertThat(slopes)
                    .containsExactly(differences, within(1e-5 * (1 + Math.abs(slopes[0]) + Math.abs(slopes[1]))));
        }
    }

    /** Picking the lowest of β·f + ln q, again and again, takes q to exp(−β·f). */
    @ParameterizedTest
    @ValueSource(doubles = {1, 4})
    void theDensityTermSpreadsThePicksAsTheTemperatureSays(double weight) {
        Cube cube = new Cube(Space.box(1, -5, 5));
        double[][] grid = new double[201][];
        Arrays.setAll(grid, i -> new double[] {i / 200.0});
        List<double[]> picks = new ArrayList<>(List.of(grid[90], grid[110]));
        RandomStream random = RandomStream.of(1);
        while (picks.size() < 400) {
            double[] costs = new Density(cube, List.of(), picks, new Flow.Fitter(5, 1, 5, 1e-6, 0), random).at(grid);
            Arrays.setAll(costs, i -> costs[i] + weight * Math.pow(10 * grid[i][0] - 5, 2) / 2);
            picks.add(grid[Statistics.indexOfLeast(costs)]);
        }
        double[] values = picks.stream().mapToDouble(pick -> 10 * pick[0] - 5).toArray();
        assertThat(Statistics.variance(values)).isCloseTo(1 / weight, within(0.2 / weight));
    }

    @Test
    void theRadiusShrinksWhileNothingImprovesAndFollowsStepsThatDo() {
        List<Result> results = new ArrayList<>();
        for (int trial = 1; trial <= 10; trial++) {
            results.add(new Result(trial, new double[1], new double[] {0.1}, 5, true));
        }
        Result start = new Result(0, new double[1], new double[1], 1, true);
        double first = Radius.after(start, List.of(), Set.of());
        double shrunk = Radius.after(start, results, Set.of());
        assertThat(shrunk).isLessThan(first / 2);
        results.add(new Result(11, new double[1], new double[] {0.1}, 0, true));
        assertThat(Radius.after(start, results, Set.of())).isGreaterThan(shrunk);
    }
}
