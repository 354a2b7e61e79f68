package dev.ergode.draws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergode.diagnostics.Estimator;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StanCsvTest {
    @TempDir
    Path folder;

    @Test
    void aChainFileHasTheLayoutThatCmdStanPyReads() throws IOException {
        Sampler.nuts()
                .seed(1)
                .warmup(0)
                .stepSize(0.5)
                .inverseMetric(4, 0.25)
                .draws(2)
                .output(folder)
                .sample(Targets.normal(2, 0.5));
        List<String> lines = Files.readAllLines(folder.resolve("chain-2.csv")).stream()
                .map(String::strip)
                .toList();
        int header =
                lines.indexOf("lp__,accept_stat__,stepsize__,treedepth__,n_leapfrog__,divergent__,energy__,x.1,x.2");
        assertThat(lines.subList(0, header))
                .allMatch(line -> line.matches("# \\w+ = \\S+"))
                .contains(
                        "# model = ergode",
                        "# method = sample",
                        "# num_samples = 2",
                        "# num_warmup = 0",
                        "# save_warmup = 0",
                        "# thin = 1",
                        "# algorithm = hmc",
                        "# max_depth = 10",
                        "# metric = diag_e",
                        "# id = 2");
        assertThat(String.join("\n", lines.subList(header + 1, lines.size()))).matches("""
                # Adaptation terminated
                # Step size = 0.5
                # Diagonal elements of inverse mass matrix:
                # 4, 0.25
                (-[^,]+,[^,]+,0.5,\\d,\\d+,0,[^,]+,[^,]+,[^,]+
                ){2}#
                #  Elapsed Time: \\d+\\.\\d{3} seconds \\(Warm-up\\)
                # +\\d+\\.\\d{3} seconds \\(Sampling\\)
                # +\\d+\\.\\d{3} seconds \\(Total\\)
                #""");
    }

    @Test
    void everyDoubleReadsBackExactly() throws IOException {
        double[] row = DoubleStream.concat(
                        DoubleStream.of(
                                0,
                                -0.0,
                                1e15,
                                -3,
                                0x1p63,
                                Double.NaN,
                                Double.POSITIVE_INFINITY,
                                Double.NEGATIVE_INFINITY,
                                Double.MIN_VALUE),
                        new Random(1).longs(50_000).mapToDouble(Double::longBitsToDouble))
                .toArray();
        try (ChainFile file = new ChainFile(folder.resolve("chain.csv"))) {
            file.open(1, "c,".repeat(row.length - 1) + "c\n");
            file.writeRow(row);
            file.flush();
        }
        CsvRows rows = CsvRows.open(folder.resolve("chain.csv"));
        assertThat(rows.count()).isOne();
        rows.scan(1, 0, row.length, (read, _) -> assertThat(read).isEqualTo(row));
    }

    @Test
    void drawsLeftInFilesSummariseAsThoseInMemoryDo() {
        Fit fit = Sampler.nuts().seed(1).chains(2).draws(50).output(folder).sample(Targets.standardNormal(20));
        Draws inFiles = new Draws(
                fit.draws().columns(),
                List.of(CsvRows.open(folder.resolve("chain-1.csv")), CsvRows.open(folder.resolve("chain-2.csv"))));
        try (Team team = new Team(2)) {
            assertThat(Estimator.estimateAll(inFiles, fit.names(), team))
                    .isEqualTo(fit.summary().estimates());
        }
    }
}
