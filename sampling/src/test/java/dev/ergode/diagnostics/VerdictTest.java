package dev.ergode.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergode.draws.Draws;
import dev.ergode.draws.MemoryRows;
import dev.ergode.draws.StanCsv;
import dev.ergode.numerics.Team;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

/** Independent draws of two variables, a and b, spoilt in one way for each test. */
class VerdictTest {
    private static final int DEPTH = 3;
    private static final int DIVERGENT = 5;
    private static final int A = 7;
    private static final int B = 8;

    private final Random random = new Random(1);

    @Test
    void aQuantityThatIsConstantUpToRoundingRaisesNoAlarm() {
        Summary summary = summary(1000, (row, _) -> row[A] = random.nextBoolean() ? 1 : Math.nextDown(1.0));
        assertThat(summary.verdict()).isEqualTo(Verdict.TRUSTED);
        assertThat(summary.estimate("a").state()).isEqualTo(Estimate.State.CONSTANT);
        assertThat(summary.estimate("a").rhat()).isNaN();
        assertThat(summary.toString()).contains("can be trusted").doesNotContain("NaN");
    }

    @Test
    void aConstantHidesNoOtherRhat() {
        Summary summary = summary(1000, (row, chain) -> {
            row[A] = 1;
            row[B] *= chain == 3 ? 3 : 1;
        });
        assertThat(summary.maxRhat()).isGreaterThan(1.1);
        assertThat(summary.toString())
                .contains("do not trust", "R-hat is above 1.01 for b ", "The sd of b is", "in chain 4.");
    }

    @Test
    void oneFrozenChainFailsLoudlyAndGetsNoEss() {
        Summary summary = summary(1000, (row, chain) -> row[A] = chain == 2 ? 0.01 : row[A]);
        assertThat(summary.verdict()).isEqualTo(Verdict.UNTRUSTED);
        assertThat(summary.estimate("a").essBulk()).isNaN();
        assertThat(summary.minEss()).isNaN();
        assertThat(summary.toString()).contains("In chain 3, a never moved.");
    }

    @Test
    void aRareEventThatOneChainMissedIsNotFrozen() {
        Summary summary = summary(1000, (row, chain) -> row[A] = chain > 0 && row[A] > 2.7 ? 1 : 0);
        assertThat(summary.estimate("a").state()).isEqualTo(Estimate.State.MIXING);
    }

    @Test
    void drawsInWhichNothingMovesAreNotTrusted() {
        assertThat(summary(1000, (row, _) -> row[A] = row[B] = 2).toString()).contains("do not trust", "never moved");
    }

    @Test
    void drawsThatAreNotFiniteAreNamed() {
        Summary summary = summary(1000, (row, _) -> row[B] = row[B] > 3 ? Double.POSITIVE_INFINITY : row[B]);
        assertThat(summary.toString()).contains("do not trust", "Some draws of b are NaN or infinite");
    }

    @Test
    void aFewDivergencesCallForCautionAndManyForDistrust() {
        Summary few = summary(1000, (row, _) -> row[DIVERGENT] = row[A] > 3 ? 1 : 0);
        assertThat(few.verdict()).isEqualTo(Verdict.DOUBTFUL);
        assertThat(few.toString()).contains("of 4000 transitions diverged", "--target-acceptance");
        assertThat(summary(1000, (row, _) -> row[DIVERGENT] = row[A] > 1.5 ? 1 : 0)
                        .verdict())
                .isEqualTo(Verdict.UNTRUSTED);
    }

    @Test
    void deepTreesAndFewDrawsAreReported() {
        assertThat(summary(1000, (row, _) -> row[DEPTH] = 10).toString()).contains("maximum tree depth");
        assertThat(summary(50, (_, _) -> {}).toString()).contains("effective sample size is below 400");
        assertThat(summary(3, (_, _) -> {}).toString()).contains("do not trust", "too few draws");
        assertThat(summary(0, (_, _) -> {}).toString()).contains("do not trust", "too few draws");
    }

    @Test
    void aNarrowIntervalFarFromZeroIsPrintedWithEnoughDigits() {
        assertThat(summary(1000, (row, _) -> row[A] = 123_456 + 0.002 * row[A]).toString())
                .contains("123455.996", "123456.003");
    }

    private Summary summary(int length, ObjIntConsumer<double[]> spoil) {
        List<MemoryRows> chains = new ArrayList<>();
        for (int chain = 0; chain < 4; chain++) {
            chains.add(new MemoryRows());
            for (int draw = 0; draw < length; draw++) {
                double[] row = {
                    0, 0.9, 0.5, 3, 7, 0, random.nextGaussian(), random.nextGaussian(), random.nextGaussian()
                };
                spoil.accept(row, chain);
                chains.getLast().add(row);
            }
        }
        List<String> columns = new ArrayList<>(StanCsv.SAMPLER_COLUMNS);
        columns.addAll(List.of("a", "b"));
        return Summary.of(
                new Draws(columns, chains),
                List.of("a", "b"),
                0,
                10,
                "Try --target-acceptance 0.95.",
                List.of(),
                Team.ALONE);
    }
}
