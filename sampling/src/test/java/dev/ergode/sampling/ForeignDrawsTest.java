package dev.ergode.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignDrawsTest {
    @TempDir
    Path folder;

    /** A chain whose draws follow from its seed. */
    private void write(String name, int seed, String... settings) throws IOException {
        Files.writeString(
                folder.resolve(name + ".csv"),
                Arrays.stream(settings).map(each -> "# " + each + "\n").collect(Collectors.joining())
                        + new Random(seed)
                                .doubles(20)
                                .mapToObj(x -> -x + "," + x + "," + x + "\n")
                                .collect(Collectors.joining("", "lp__,energy__,x\n", "")));
    }

    @Test
    void aRowThatMayBeCutShortIsLeftOutWithANote() throws IOException {
        Fit fit = Fit.open(Files.writeString(folder.resolve("a.csv"), "lp__, x\n0, 1\n0, 2\n0, 3.1"));
        assertThat(fit.draws("x")[0]).containsExactly(1, 2);
        assertThat(fit.notes()).singleElement().asString().contains("a.csv has no line end");
    }

    @Test
    void chainsWithTheDefaultIdAreOneRunUnlessTheyAreCopies() throws IOException {
        write("a", 1, "id = 1 (Default)");
        write("b", 2, "id = 1 (Default)");
        assertThat(Fit.open(folder).draws().chains()).isEqualTo(2);
        write("c", 2, "id = 1 (Default)");
        assertThatThrownBy(() -> Fit.open(folder)).hasMessageContainingAll("b.csv and", "c.csv hold the same draws");
    }

    @Test
    void chainsFromOurOwnRunsPoolOnlyIfTheirDensityIsTheSame() throws IOException {
        Sampler one = Sampler.nuts().chains(1).draws(20);
        List<Sampler> samplers = List.of(one.seed(1), one.seed(2), one.seed(3).temperature(1.1));
        for (int i = 0; i < samplers.size(); i++) {
            samplers.get(i).output(folder.resolve("run" + i)).sample(Targets.standardNormal(1));
            Files.copy(folder.resolve("run" + i + "/chain-1.csv"), folder.resolve(i + ".csv"));
        }
        assertThatThrownBy(() -> Fit.open(folder)).hasMessageContaining("2.csv differ in the setting fingerprint");
        Files.delete(folder.resolve("2.csv"));
        assertThat(Fit.open(folder).draws().chains()).isEqualTo(2);
    }

    @Test
    void aSecondRunInTheFolderIsRefused() throws IOException {
        write("a", 1, "id = 1", "file = data.json", "file = a.csv");
        write("b", 2, "id = 2", "file = data.json", "file = b.csv");
        assertThat(Fit.open(folder).draws().chains()).isEqualTo(2);
        write("c", 3, "id = 1", "file = data.json");
        assertThatThrownBy(() -> Fit.open(folder)).hasMessageContaining("are both chain 1");
        write("c", 3, "id = 3", "file = other.json");
        assertThatThrownBy(() -> Fit.open(folder)).hasMessageContaining("differ in the setting file");
    }
}
