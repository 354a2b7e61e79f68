package dev.ergode.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.glm.Family;
import dev.ergode.model.Potential;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Status;
import dev.ergode.sampling.Targets;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders that released versions wrote, each named for its format version. They are never regenerated. */
class StoredRunTest {
    private static final Path STORED = Path.of("src/test/resources/stored");

    @TempDir
    Path copy;

    @Test
    void aStoredRunOpensWholeAndPredicts() {
        Path run = STORED.resolve("1-regress-interrupted");
        Fit fit = Fit.open(run);
        assertThat(fit.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(fit.summary().length()).isEqualTo(34);
        assertThat(fit.summary().estimate("sigma").mean()).isCloseTo(5.860322872456, within(1e-11));
        assertThat(fit.summary().estimate("site=west").name()).isEqualTo("theta.5");
        assertThat(Predictor.open(run).predict(Table.read(Clinic.TABLE), 0.9))
                .hasSize(40)
                .allMatch(prediction -> Math.abs(prediction.mean() - 130) < 40);
    }

    @Test
    void aStoredGroupResumesOnItsOwnCopyOfTheRows() throws IOException {
        Path run = Targets.copy(STORED.resolve("1-regress-group"), copy);
        Clinic.assertMatchesCmdStan(Sampler.nuts().draws(5000).resume(run, Regression.reopen(run)), Family.LINEAR);
    }

    @Test
    void aStoredShardedRunResumes() throws IOException {
        Path run = Targets.copy(STORED.resolve("1-regress-sharded"), copy);
        ShardedPosterior posterior =
                Clinic.inOneShard(ShardedRegression.reopen(run), Clinic.lines().subList(1, 41));
        Clinic.assertMatchesCmdStan(Sampler.nuts().draws(5000).resume(run, posterior), Family.LINEAR);
    }

    @Test
    void aStoredRunOfAFunctionResumesWithThatFunction() {
        Potential normal = Potential.of(1, (x, gradient) -> {
            gradient[0] = x[0] - 3;
            return gradient[0] * gradient[0] / 2;
        });
        Fit fit = Sampler.nuts().draws(3000).resume(Targets.copy(STORED.resolve("1-function"), copy), normal);
        assertThat(fit.summary().estimates().getFirst().mean()).isCloseTo(3, within(0.1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1-regress-warming-up", "1-regress-interrupted", "1-regress-tempered"})
    void aStoredRunResumesToTheRightPosteriorAndKeepsItsDraws(String name) throws IOException {
        Path run = Targets.copy(STORED.resolve(name), copy);
        double[][] before = Fit.open(run).draws("sigma");
        Fit fit = Sampler.nuts().draws(5000).resume(run, Regression.reopen(run, Clinic.TABLE));
        Clinic.assertMatchesCmdStan(fit, Family.LINEAR);
        for (int chain = 0; chain < before.length; chain++) {
            assertThat(Fit.open(run).draws("sigma")[chain]).startsWith(before[chain]);
        }
    }
}
