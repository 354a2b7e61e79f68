package dev.ergode.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.glm.Family;
import dev.ergode.sampling.Fit;
import dev.ergode.store.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A made-up table with a response for each family, and the moments that CmdStan gives for them. */
final class Clinic {
    static final Path TABLE = Path.of("src/test/resources/clinic.csv");

    private Clinic() {}

    static String response(Family family) {
        return switch (family) {
            case LOGISTIC -> "cured";
            case LINEAR -> "pressure";
            case POISSON -> "visits";
        };
    }

    static Regression regression(Family family) {
        return Regression.of(response(family)).family(family).columns("age", "income", "dose", "site");
    }

    static List<List<String>> lines() throws IOException {
        return Files.readAllLines(TABLE).stream()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
    }

    static ShardedPosterior inOneShard(ShardedRegression plan, List<List<String>> rows) {
        ShardedRegression.Shard shard = plan.shard("part", rows.iterator());
        return plan.posterior(points -> List.<double[][]>of(shard.evaluate(points)));
    }

    static void assertMatchesCmdStan(Fit fit, Family family) throws IOException {
        Json recorded = Json.read(TABLE.resolveSibling("cmdstan.json")).get(response(family));
        assertThat(fit.names()).hasSize(family == Family.LINEAR ? 7 : 6);
        for (Estimate estimate : fit.summary().estimates()) {
            Json reference = recorded.get(estimate.name());
            assertThat(estimate.essBulk()).isGreaterThan(2000);
            assertThat(estimate.mean())
                    .as(estimate.name())
                    .isCloseTo(
                            reference.get("mean").number(),
                            within(4.5
                                    * Math.hypot(
                                            estimate.mcseMean(),
                                            reference.get("mcse_mean").number())));
            assertThat(estimate.sd())
                    .as(estimate.name())
                    .isCloseTo(
                            reference.get("sd").number(),
                            within(4.5
                                    * Math.hypot(
                                            estimate.mcseSd(),
                                            reference.get("mcse_sd").number())));
        }
    }
}
