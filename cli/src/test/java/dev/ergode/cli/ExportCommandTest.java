package dev.ergode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergode.model.Potential;
import dev.ergode.sampling.Sampler;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void sample() {
        Sampler.nuts()
                .seed(1)
                .draws(10)
                .output(folder.resolve("run"))
                .sample(Potential.of(1, (x, gradient) -> (gradient[0] = x[0]) * x[0] / 2));
    }

    private static String errors(String... words) {
        StringWriter err = new StringWriter();
        Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), words);
        return err.toString();
    }

    @Test
    void anExportToAFolderLandsInItAndReplacesNothing() {
        String[] words = {"export", folder + "/run", "--format", "getdist", "--to", folder + "/chains/"};
        assertThat(errors(words)).isEmpty();
        assertThat(folder.resolve("chains/run-getdist_4.txt")).isNotEmptyFile();
        assertThat(errors(words)).contains("run-getdist_1.txt exists");
    }

    @Test
    void aRunIsNotComparedWithItself() {
        assertThat(errors("loo", folder + "/run", folder + "/./run/")).contains("named twice");
    }
}
