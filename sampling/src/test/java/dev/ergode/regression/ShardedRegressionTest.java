package dev.ergode.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.glm.Family;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShardedRegressionTest {
    @Test
    void aStoredRunGoesOnExactlyButNotOnOtherRows(@TempDir Path run) throws IOException {
        List<List<String>> rows = Clinic.lines().subList(1, 41);
        ShardedPosterior first = Clinic.inOneShard(
                Clinic.regression(Family.LINEAR)
                        .sharded("clinic", Clinic.lines().getFirst(), rows.subList(0, 30)),
                rows);
        Sampler sampler = first.prepare(Sampler.nuts().seed(1).warmup(50));
        sampler.draws(20).output(run).sample(first);

        ShardedRegression stored = ShardedRegression.reopen(run);
        assertThatThrownBy(() -> Sampler.nuts().resume(run, Clinic.inOneShard(stored, rows.subList(1, 40))))
                .hasMessageContaining("had 40 rows, and now has 39");
        assertThatThrownBy(() ->
                        Sampler.nuts().resume(run, Clinic.inOneShard(stored, Collections.nCopies(40, rows.get(0)))))
                .hasMessageContaining("its density differs");
        assertThat(Sampler.nuts()
                        .draws(40)
                        .resume(run, Clinic.inOneShard(stored, rows))
                        .draws("sigma"))
                .isDeepEqualTo(sampler.draws(40).sample(first).draws("sigma"));
    }

    @Test
    void anExactFitIsRefused() {
        List<List<String>> rows = IntStream.range(0, 50)
                .mapToObj(i -> List.of("" + i % 7, "" + 2 * (i % 7)))
                .toList();
        ShardedRegression plan = Regression.of("y").family(Family.LINEAR).sharded("line", List.of("x", "y"), rows);
        ShardedPosterior posterior = Clinic.inOneShard(plan, rows);
        assertThatThrownBy(() -> posterior.prepare(Sampler.nuts().seed(1)).sample(posterior))
                .hasMessageContaining("no posterior");
    }

    @ParameterizedTest
    @EnumSource
    void shardsGiveCmdStansPosteriorInFewRounds(Family family) throws IOException {
        List<List<String>> lines = Clinic.lines();
        List<List<String>> rows = lines.subList(1, lines.size());
        ShardedRegression plan = Clinic.regression(family).sharded("clinic", lines.getFirst(), rows);
        List<ShardedRegression.Shard> shards = Stream.of(
                        rows.subList(0, 11), rows.subList(11, 11), rows.subList(11, rows.size()))
                .map(part -> plan.shard("part", part.iterator()))
                .toList();
        ShardedPosterior posterior = plan.posterior(
                points -> shards.stream().map(shard -> shard.evaluate(points)).toList());
        Fit fit =
                posterior.prepare(Sampler.nuts().seed(1).chains(16).warmup(100)).sample(posterior);
        Clinic.assertMatchesCmdStan(fit, family);
        assertThat(posterior.rows()).isEqualTo(40);
        assertThat(posterior.rounds()).isLessThan(fit.gradients() / 6);
    }
}
