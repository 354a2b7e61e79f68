package dev.ergode.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DigitsTest {
    /** The hardest decimals to round lie almost midway between two doubles, or next to a power of two. */
    @Test
    void eachAnswerIsTheJdksAndFewAreLeftToIt() {
        Random random = new Random(1);
        int answered = 0;
        for (int i = 0; i < 100_000; i++) {
            double fraction = i % 10 == 0 ? 1 + (random.nextInt(17) - 8) * 0x1p-53 : 1 + random.nextDouble();
            double near = Math.scalb(fraction, random.nextInt(i % 3 == 0 ? 60 : 20));
            BigDecimal decimal = new BigDecimal(near)
                    .add(new BigDecimal(Math.ulp(near) * (i % 2 == 0 ? 0.5 : random.nextDouble())))
                    .round(new MathContext(15 + random.nextInt(Digits.MOST - 14)));
            decimal = decimal.setScale(Math.max(0, decimal.scale()));
            double found = Digits.nearest(decimal.unscaledValue().longValue(), decimal.scale());
            if (!Double.isNaN(found)) {
                assertThat(found).as("%s", decimal).isEqualTo(Double.parseDouble(decimal.toString()));
                answered++;
            }
        }
        assertThat(answered).isGreaterThan(85_000);
    }
}
