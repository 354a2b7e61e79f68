package dev.ergode.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergode.store.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimatorTest {
    @TestFactory
    Stream<DynamicTest> everyFigureMatchesArviz() throws IOException {
        List<Json> cases =
                Json.read(Path.of("src/test/resources/arviz.json")).get("cases").items();
        assertThat(cases).hasSize(9);
        return cases.stream()
                .map(recorded -> DynamicTest.dynamicTest(recorded.get("name").text(), () -> assertMatches(recorded)));
    }

    private static void assertMatches(Json recorded) {
        double[][] chains =
                recorded.get("draws").items().stream().map(Json::numbers).toArray(double[][]::new);
        Estimate estimate = estimate(chains);
        List<String> keys = List.of("mean", "sd", "mcse_mean", "mcse_sd", "ess_bulk", "ess_tail", "rhat");
        double[] figures = {
            estimate.mean(),
            estimate.sd(),
            estimate.mcseMean(),
            estimate.mcseSd(),
            estimate.essBulk(),
            estimate.essTail(),
            estimate.rhat()
        };
        for (int i = 0; i < figures.length; i++) {
            assertThat(figures[i])
                    .as(keys.get(i))
                    .isCloseTo(recorded.get(keys.get(i)).number(), withinPercentage(1e-7));
        }
        assertThat(new double[] {estimate.q5(), estimate.median(), estimate.q95()})
                .containsExactly(recorded.get("quantiles").numbers(), within(1e-9));
        assertThat(Arrays.stream(chains).mapToDouble(Dynamics::ebfmi).toArray())
                .containsExactly(recorded.get("ebfmi").numbers(), within(1e-10));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.5, 0, 0.9})
    void anAutoregressionHasItsKnownEffectiveSampleSize(double rho) {
        Random random = new Random(1);
        double[][] chains = new double[4][50_000];
        for (double[] chain : chains) {
            for (int t = 1; t < chain.length; t++) {
                chain[t] = rho * chain[t - 1] + random.nextGaussian();
            }
        }
        assertThat(estimate(chains).essBulk()).isCloseTo(200_000 * (1 - rho) / (1 + rho), withinPercentage(8));
    }

    @Property(seed = "1", tries = 300)
    void rankingSortsAnyValues(@ForAll @Size(min = 1, max = 400) double[] values) {
        double[] expected = values.clone();
        Arrays.sort(expected);
        assertThat(Ranking.of(values).sorted).containsExactly(expected, within(0.0));
    }

    private static Estimate estimate(double[][] chains) {
        return new Estimator(chains.length, chains[0].length).estimate("x", "x", chains);
    }
}
