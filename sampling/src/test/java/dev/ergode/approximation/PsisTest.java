package dev.ergode.approximation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PsisTest {
    /** The expected values are those of psislw in arviz-stats 1.3.2. */
    @ParameterizedTest
    @CsvSource({
        "0.3, 0.4973421397406943, 0.006724442801518012, 1521.477821574496",
        "0.9, 1.0433452544502346, 0.20457229548979106, 19.809908820538013"
    })
    void theShapeAndTheWeightsAreArviZs(double power, double shape, double largest, double effectiveSize) {
        Psis psis = Psis.of(IntStream.range(0, 2000)
                .mapToDouble(i -> -power * Math.log((i * 0.6180339887498949 + 0.1) % 1) + 0.2 * Math.sin(i))
                .toArray());
        assertThat(psis.shape()).isCloseTo(shape, within(1e-9));
        assertThat(psis.weights()[1414]).isCloseTo(largest, within(1e-9));
        assertThat(psis.effectiveSize()).isCloseTo(effectiveSize, within(1e-5));
    }

    @Test
    void equalWeightsAreGoodAndOneThatHoldsEverythingIsBad() {
        double[] logRatios = new double[500];
        assertThat(Psis.of(logRatios).shape()).isZero();
        assertThat(Psis.of(logRatios).effectiveSize()).isCloseTo(500, within(1e-9));
        logRatios[7] = 800;
        assertThat(Psis.of(logRatios).shape()).isGreaterThan(Psis.WORST_SHAPE);
    }
}
