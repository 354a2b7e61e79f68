package dev.ergode.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.Point;
import dev.ergode.numerics.RandomStream;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LadderTest {
    private static final int TEMPERATURES = 3;
    private static final int ROUNDS = 20_000;

    /** On f = x² / 2 a rung at temperature T is N(0, T), which is drawn exactly before each round. */
    @Test
    void swapsKeepEachRungsDensityAndRescaleItsValueAndGradient() {
        Settings settings =
                Sampler.nuts().temperatures(TEMPERATURES).hottest(16).settings.completed(1);
        Ladder ladder = new Ladder(settings, 1, Optional.empty());
        RandomStream random = RandomStream.of(1);
        Ladder.Rung[] rungs = new Ladder.Rung[TEMPERATURES];
        double[] variances = new double[TEMPERATURES];
        int swaps = 0;
        for (int round = 0; round < ROUNDS; round++) {
            double coldest = 0;
            for (int i = 0; i < TEMPERATURES; i++) {
                rungs[i] = ladder.active();
                Point point = rungs[i].point();
                point.position[0] = Math.sqrt(rungs[i].temperature()) * random.normal();
                point.gradient[0] = point.position[0] / rungs[i].temperature();
                point.value = point.position[0] * point.gradient[0] / 2;
                coldest = i == 0 ? point.position[0] : coldest;
                ladder.next(random);
            }
            swaps += rungs[0].point().position[0] == coldest ? 0 : 1;
            for (int i = 0; i < TEMPERATURES; i++) {
                Point point = rungs[i].point();
                double x = point.position[0];
                assertThat(point.gradient[0]).isCloseTo(x / rungs[i].temperature(), within(1e-12));
                assertThat(point.value).isCloseTo(x * point.gradient[0] / 2, within(1e-12));
                variances[i] += x * x / rungs[i].temperature() / ROUNDS;
            }
        }
        assertThat(swaps).isGreaterThan(ROUNDS / 5);
        assertThat(variances).containsExactly(new double[] {1, 1, 1}, within(0.04));
    }
}
