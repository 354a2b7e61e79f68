package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.dynamics.Method;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Folders that released versions wrote, each named for its format version. They are never regenerated. */
class StoredRunTest {
    private static final Path STORED = Programs.RESOURCES.resolve("stored");

    @TempDir
    Path folder;

    private Path copy(String name) throws IOException {
        try (Stream<Path> files = Files.walk(STORED.resolve(name))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(STORED.relativize(file)));
            }
        }
        return folder.resolve(name);
    }

    @ParameterizedTest
    @CsvSource({"1-stan, rate, 2", "1-stan-without-parameters, roll, 3.5"})
    void aStoredRunResumesToTheRightMeanAndKeepsItsDraws(String name, String variable, double mean) throws IOException {
        Path run = copy(name);
        double[] before = Fit.open(run).draws(variable)[1];
        Fit fit = Sampler.nuts().draws(3000).resume(run, StoredModel.reopen(run));
        assertThat(fit.summary().estimate(variable).mean()).isCloseTo(mean, within(0.08));
        assertThat(fit.draws(variable)[1]).startsWith(before).hasSize(3000);
    }

    /** So a new method needs a stored run too. In these a is normal(1, 2), and b is gamma(4, 2). */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"NUTS", "BILLIARD", "COORDINATE", "BALL"})
    void aStoredRunOfEachMethodResumesToTheRightMomentsAndKeepsItsDraws(Method method) throws IOException {
        Path run = copy("1-" + method);
        double[] before = Fit.open(run).draws("a")[1];
        assertThat(before).hasSize(5);
        Fit fit = Sampler.nuts().draws(5000).resume(run, StoredModel.reopen(run));
        assertThat(fit.draws("a")[1]).startsWith(before);
        assertThat(fit.summary().estimate("a").mean()).isCloseTo(1, within(0.2));
        assertThat(fit.summary().estimate("a").sd()).isCloseTo(2, within(0.2));
        assertThat(fit.summary().estimate("b").mean()).isCloseTo(2, within(0.1));
    }

    @Test
    void storedGeneratedQuantitiesOpen() {
        double[] source = Fit.open(STORED.resolve("1-hmc")).draws("a")[1];
        assertThat(Fit.open(STORED.resolve("1-generate")).draws("twice")[1])
                .containsExactly(Arrays.stream(source).map(a -> 2 * a).toArray());
    }

    @Test
    void storedRunsKeepWhatTheyWarnedOf() throws IOException {
        assertThat(Fit.open(STORED.resolve("1-stan")).toString()).contains("In 7 draws", "counts.stan, line 6");
        assertThat(Fit.open(STORED.resolve("1-mode")).toString()).contains("rate   1.75000");
        assertThat(Fit.open(STORED.resolve("1-pathfinder")).toString()).contains("Pareto k of 0.44");
        Path laplace = copy("1-laplace");
        assertThat(Fit.open(laplace).toString()).contains("Pareto k of 0.29");
        assertThatThrownBy(() -> Sampler.nuts().resume(laplace, StoredModel.reopen(laplace)))
                .hasMessageContaining("cannot be resumed");
    }
}
