package dev.ergode.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource({"0.99951, 1.00", "-0.012345, -0.0123", "1234.5, 1235", "1.5e-9, 1.50e-09", "2e12, 2.00e+12", "0, 0"})
    void numbersAreRoundedAsPeopleWould(double value, String expected) {
        assertThat(Words.significant(value, 3)).isEqualTo(expected);
    }

    @Property(seed = "1", tries = 500)
    void aRoundedNumberIsWithinHalfOfItsLastDigit(
            @ForAll int mantissa,
            @ForAll @IntRange(min = -40, max = 40) int exponent,
            @ForAll @IntRange(min = 1, max = 14) int digits) {
        double value = mantissa * Math.pow(10, exponent);
        assertThat(Double.parseDouble(Words.significant(value, digits)))
                .isCloseTo(value, within(5.2 * Math.abs(value) * Math.pow(10, -digits)));
    }
}
