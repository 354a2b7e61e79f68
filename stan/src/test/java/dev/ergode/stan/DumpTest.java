package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.model.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The texts are laid out as R 4's dump lays them out. */
class DumpTest {
    private static final StanModel MODEL = StanModel.compile("""
            data { array[3] int g; vector[2] y; matrix[2, 2] X; }
            model { target += 100 * g[1] + 10 * g[2] + g[3] + y[1] / y[2] + 1000 * X[1, 2]; }""");

    @TempDir
    Path folder;

    @Test
    void namesAndAttributesArePassedOverAndAFactorIsItsCodes() throws IOException {
        StanData data = read("""
                g <-
                structure(c(2L, 1L, 2L), levels = c("a, \\")", "#b"), class = "factor")
                y <-
                c(\u00e9 = 0x1.8p+1, `b c` = 0x1p-1
                )
                X <-
                structure(c(1, 1, 7, 9), dim = c(2L, 2L), dimnames = list(NULL, c("(Intercept)",
                "x")), "`scaled:center`" = c(a = 2.5, b = NA), assign = 0:1)
                """);
        assertThat(Programs.compiled(MODEL.with(data))).containsExactly(212 + 6 + 7000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y <- c(NAME, 1)                                   | expected a number
            y <- structure(c(1e-323, 0), class = "integer64") | as.numeric
            list(y = c(1, 2))                                 | the output of dput
            y <- structure(c(1, 2), names = c("a",            | expected )
            """)
    void whatIsNotPlainNumbersIsRefused(String text, String cause) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(InputException.class).hasMessageContaining(cause);
    }

    private StanData read(String text) throws IOException {
        return StanData.read(Files.writeString(folder.resolve("data.R"), text));
    }
}
