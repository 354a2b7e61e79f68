package dev.ergode.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.glm.Family;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomesTest {
    @ParameterizedTest
    @CsvSource({"0, 0.01, 0", "0.5, 3, 0", "2, 60, 0", "300, 310, 0", "1, 790, 4", "385, 390, 4", "9000, 9100, 15"})
    void aPoissonIntervalIsThatOfTheMixtureOverTheDraws(double low, double high, double noise) {
        double[] means = new double[4000];
        Arrays.setAll(means, draw -> draw % 2 == 0 ? low : high);
        Outcomes.Interval interval =
                new Outcomes(Family.POISSON, new double[0], 1).interval(means, (low + high) / 2, 0.05);
        assertThat(interval.lower()).isCloseTo(quantile(low, high, 0.05), within(noise));
        assertThat(interval.upper()).isCloseTo(quantile(low, high, 0.95), within(noise));
    }

    private static double quantile(double low, double high, double probability) {
        return IntStream.iterate(0, count -> count + 1)
                .filter(count -> RegularizedGamma.Q.value(count + 1, low) + RegularizedGamma.Q.value(count + 1, high)
                        >= 2 * probability)
                .findFirst()
                .orElseThrow();
    }
}
