package dev.ergode.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Sampler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    private static final double LEVEL = 1e-3;

    /** The lesser of each title's two. */
    private static Map<String, Double> pValues(int simulations, List<Calibration.Case> cases) {
        Map<String, Double> least = new HashMap<>();
        try (Team team = new Team(2)) {
            new Calibration(1, simulations, team)
                    .run(cases)
                    .figures()
                    .values()
                    .forEach(byTitle -> byTitle.forEach((title, p) -> least.merge(title, p, Math::min)));
        }
        assertThat(least).isNotEmpty();
        return least;
    }

    private static void assertCalibrated(Map<String, Double> pValues) {
        pValues.forEach((title, p) -> assertThat(p).as(title).isGreaterThan(LEVEL));
    }

    private static double[] numbers(RandomStream random, int count, DoubleUnaryOperator ofUniform) {
        return DoubleStream.generate(random::uniform)
                .map(ofUniform)
                .limit(count)
                .toArray();
    }

    @Test
    void theTestOfUniformityKeepsItsLevelAndSeesAShiftOrAWrongWidth() {
        RandomStream random = RandomStream.of(1);
        long rejected = IntStream.range(0, 10_000)
                .filter(_ -> Uniformity.pValue(numbers(random, 100, u -> u)) < 0.05)
                .count();
        assertThat(rejected / 10_000.0).isCloseTo(0.05, within(0.007));
        assertThat(Uniformity.pValue(numbers(random, 1000, u -> Math.pow(u, 1.25))))
                .isLessThan(LEVEL);
        assertThat(Uniformity.pValue(numbers(random, 1000, u -> 0.05 + 0.9 * u)))
                .isLessThan(LEVEL);
    }

    @Test
    void weightedRanksAreUniformAmongDrawsFromAnotherDensity() {
        RandomStream random = RandomStream.of(2);
        Potential unused = Potential.ofValues(1, _ -> 0);
        double[] weighted = new double[5000];
        double[] plain = new double[weighted.length];
        for (int i = 0; i < weighted.length; i++) {
            double[] truth = {random.normal()};
            List<double[]> draws = Stream.generate(() -> new double[] {1 + random.normal()})
                    .limit(3)
                    .toList();
            weighted[i] = new Simulation(unused, truth, _ -> 0, x -> -x[0]).ranks(draws, random)[0];
            plain[i] = new Simulation(unused, truth, _ -> 0).ranks(draws, random)[0];
        }
        assertThat(Uniformity.pValue(weighted)).isGreaterThan(LEVEL);
        assertThat(Uniformity.pValue(plain)).isLessThan(1e-100);
    }

    @Test
    void twoModesAreCalibratedOnlyWithTempering() {
        Sampler nuts = Sampler.nuts().warmup(60);
        Map<String, Double> pValues = pValues(
                200,
                List.of(
                        new Calibration.Case(Simulations::twoModes, Map.of("tempered", nuts.temperatures(4))),
                        new Calibration.Case(Simulations::twoModes, Map.of("plain", nuts))));
        assertThat(pValues.get("tempered")).isGreaterThan(LEVEL);
        assertThat(pValues.get("plain")).isLessThan(LEVEL);
    }

    /** So few simulations see only a gross mistake. InvarianceTest has the power, for the kernels alone. */
    @Test
    void everyExactSamplerIsRoughlyCalibrated() {
        assertCalibrated(pValues(50, List.of(Calibration.stan())));
        assertCalibrated(pValues(50, Calibration.polytopes()));
    }

    @Test
    void everyFamilyOfRegressionIsCalibrated() {
        assertCalibrated(pValues(100, Calibration.regressions()));
    }

    @Test
    @Tag("slow")
    void everyExactSamplerAndRegressionIsCalibratedAndEveryMistakeIsSeen() {
        assertCalibrated(pValues(200, List.of(Calibration.stan(), Calibration.tempered())));
        assertCalibrated(pValues(200, Calibration.polytopes()));
        assertCalibrated(pValues(500, Calibration.regressions()));
        pValues(300, Calibration.mistakes())
                .forEach((title, p) -> assertThat(p).as(title).isLessThan(LEVEL));
    }
}
