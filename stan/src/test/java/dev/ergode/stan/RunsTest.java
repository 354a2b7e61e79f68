package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.approximation.Approximation;
import dev.ergode.diagnostics.Summary;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.draws.Draws;
import dev.ergode.dynamics.Method;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What users do with a model, from Java. */
class RunsTest {
    /** The posterior of mu is normal, with mean 1.5 and sd 0.5; that of rate is gamma(8, 4). */
    private static final String CONJUGATE = """
            parameters { real mu; real<lower=0> rate; }
            transformed parameters { real twice = 2 * mu; }
            model {
              mu ~ normal(0, 1);
              [1, 2, 3] ~ normal(mu, 1);
              rate ~ gamma(2, 1);
              {1, 2, 3} ~ poisson(rate);
            }
            generated quantities { real again = normal_rng(mu, 1); int rare = rate > 5.5; }""";

    @TestFactory
    Stream<DynamicTest> everySamplerFindsTheClosedForm() {
        return Arrays.stream(Method.values())
                .filter(method -> !method.isWalk())
                .map(method -> DynamicTest.dynamicTest(method.toString(), () -> {
                    Summary summary = Sampler.of(method)
                            .seed(1)
                            .untilEss(2000)
                            .sample(Programs.posterior(CONJUGATE))
                            .summary();
                    assertThat(summary.estimate("twice").mean()).isCloseTo(3, within(0.1));
                    assertThat(summary.estimate("rate").mean()).isCloseTo(2, within(0.07));
                    assertThat(summary.estimate("again").sd()).isCloseTo(Math.sqrt(1.25), within(0.07));
                    assertThat(summary.verdict()).isNotEqualTo(Verdict.UNTRUSTED);
                }));
    }

    @Test
    void theModeLeavesOutTheJacobianUnlessAsked() {
        StanPosterior posterior = Programs.posterior(CONJUGATE);
        Fit mode =
                Approximation.mode(posterior.withoutJacobian(), Sampler.nuts().seed(1));
        assertThat(mode.draws("twice")[0][0]).isCloseTo(3, within(1e-6));
        assertThat(mode.draws("rate")[0][0]).isCloseTo(7.0 / 4, within(1e-6));
        assertThat(mode.toString()).contains("The log density at the mode").doesNotContain("not a mode");
        assertThat(Approximation.mode(posterior, Sampler.nuts().seed(1)).draws("rate")[0][0])
                .isCloseTo(2, within(1e-6));
    }

    /** The first descent stalls where the scale of the noise takes up the whole offset. */
    @Test
    void dataFarFromZeroLeadEveryMethodToTheRightPlace() {
        StanPosterior times = Programs.posterior("""
                transformed data { vector[40] y = 1.7e9 + linspaced_vector(40, -3, 3); }
                parameters { real a; real<lower=0> s; } model { y ~ normal(a, s); }""");
        for (int seed = 1; seed <= 3; seed++) {
            Sampler sampler = Sampler.nuts().seed(seed);
            Fit mode = Approximation.mode(times, sampler.chains(1));
            assertThat(mode.draws("a")[0][0]).isCloseTo(1.7e9, within(1e-3));
            assertThat(mode.toString()).contains("1700000000").doesNotContain("flat");
            for (Fit fit : List.of(Approximation.pathfinder(times, sampler), sampler.sample(times))) {
                assertThat(fit.summary().estimate("a").mean()).isCloseTo(1.7e9, within(0.1));
                assertThat(fit.summary().estimate("a").sd()).isCloseTo(0.296, within(0.05));
            }
        }
    }

    @Test
    void aFlatDirectionIsNoMode() {
        for (String model :
                List.of("a + b ~ normal(1, 1);", "a ~ normal(0, 1);", "a ~ normal(0, 1); 1 ~ bernoulli_logit(b);")) {
            StanPosterior flat = Programs.posterior("parameters { real a, b; } model { " + model + " }");
            assertThat(Approximation.mode(flat, Sampler.nuts().seed(1)).toString())
                    .as(model)
                    .contains("flat here");
        }
    }

    @Test
    void aFunnelHasNoMode() {
        StanPosterior funnel = Programs.posterior(
                "parameters { real<lower=0> s; vector[5] x; } model { s ~ normal(0, 1); x ~ normal(0, s); }");
        assertThat(Approximation.mode(funnel.withoutJacobian(), Sampler.nuts().seed(1))
                        .toString())
                .contains("this is not a mode");
    }

    @Test
    void approximationsAreExactForANormalAndSayWhenTheyArePoor() {
        StanPosterior normal = Programs.posterior("""
                parameters { vector[3] x; }
                model { x ~ multi_normal([1, 2, 300]', [[1, 0.9, 0], [0.9, 1, 0], [0, 0, 1e4]]); }
                generated quantities { real gap = x[1] - x[2]; }""");
        StanPosterior heavy = Programs.posterior("parameters { vector[9] x; } model { x ~ student_t(1, 0, 1); }");
        for (BiFunction<Potential, Sampler, Fit> method :
                List.<BiFunction<Potential, Sampler, Fit>>of(Approximation::laplace, Approximation::pathfinder)) {
            Summary summary = method.apply(normal, Sampler.nuts().seed(1)).summary();
            assertThat(summary.estimate("gap").mean()).isCloseTo(-1, within(0.04));
            assertThat(summary.estimate("gap").sd()).isCloseTo(Math.sqrt(0.2), within(0.03));
            assertThat(summary.estimate("x.3").sd()).isCloseTo(100, within(6.0));
            assertThat(summary.verdict()).isEqualTo(Verdict.DOUBTFUL);
            assertThat(method.apply(heavy, Sampler.nuts().seed(1)).summary().verdict())
                    .isEqualTo(Verdict.UNTRUSTED);
        }
    }

    @Test
    void aProgramWithoutParametersIsRunAndResumed(@TempDir Path folder) {
        StanPosterior dice = Programs.posterior("generated quantities { int roll = discrete_range_rng(1, 6); }");
        Fit whole = Sampler.nuts().seed(1).sample(dice);
        Sampler.nuts().seed(1).draws(10).output(folder).sample(dice);
        assertThat(Sampler.nuts()
                        .draws(1000)
                        .resume(folder, StoredModel.reopen(folder))
                        .draws("roll"))
                .isDeepEqualTo(whole.draws("roll"));
        assertThat(whole.summary().estimate("roll").mean()).isCloseTo(3.5, within(0.1));
        assertThat(whole.summary().verdict()).isEqualTo(Verdict.TRUSTED);
    }

    @Test
    void aFailedQuantityIsNaNAndTheDrawIsKept(@TempDir Path folder) {
        StanPosterior posterior = Programs.posterior("""
                parameters { real a; }
                model { a ~ normal(0, 1); }
                generated quantities {
                  real before = a + 1;
                  real total = 5;
                  int count = poisson_rng(a > 2 ? 3e9 : 3);
                  total += count;
                }""");
        Sampler.nuts().seed(1).draws(500).output(folder).sample(posterior);
        Fit fit = Sampler.nuts().draws(1000).resume(folder, posterior);
        double[] a = Draws.pooled(fit.draws("a"));
        assertThat(Draws.pooled(fit.draws("before")))
                .isEqualTo(Arrays.stream(a).map(value -> value + 1).toArray());
        assertThat(Arrays.stream(Draws.pooled(fit.draws("count"))).filter(count -> count < 0))
                .isEmpty();
        long failed = Arrays.stream(a).filter(value -> value > 2).count();
        assertThat(Arrays.stream(Draws.pooled(fit.draws("total")))
                        .filter(Double::isNaN)
                        .count())
                .isEqualTo(failed)
                .isPositive();
        assertThat(Fit.open(folder).toString())
                .containsOnlyOnce("In " + failed + " draws")
                .contains("line 6: poisson_rng: the rate is 3000000000");
        assertThat(fit.summary().verdict()).isEqualTo(Verdict.DOUBTFUL);
    }

    @Test
    void quantitiesTooLongToTraceAreComputedAllTheSame() {
        StanPosterior posterior = Programs.posterior("""
                transformed data { matrix[300000, 2] x = append_col(linspaced_vector(300000, 1, 300000), ones_vector(300000)); }
                parameters { vector[2] b; }
                generated quantities { real total = sum(square(x * b)); }""");
        double[] values = new double[3];
        assertThat(posterior.generate(new double[] {2, -1}, 1, values)).isEmpty();
        // The sum of the first n odd squares.
        double n = 300_000;
        assertThat(values[2]).isCloseTo(n * (4 * n * n - 1) / 3, within(1e-10 * n * n * n));
    }

    @Test
    void aFunctionOfALongVectorGivesWhatItGivesForEachElement() {
        StanPosterior posterior = Programs.posterior("""
                transformed data {
                  vector[4000] x = linspaced_vector(4000, -30, 30);
                  vector[4000] gaps = log1m_inv_logit(x) + Phi_approx(x) + log_sum_exp(x, -x);
                  real density = student_t_lpdf(x | 3, 1, 2);
                  for (i in 1:4000) {
                    gaps[i] -= log1m_inv_logit(x[i]) + Phi_approx(x[i]) + log_sum_exp(x[i], -x[i]);
                    density -= student_t_lpdf(x[i] | 3, 1, 2);
                  }
                  real share = mean(to_vector(bernoulli_logit_rng(rep_vector(1, 40000))));
                  real spread = sd(normal_rng(rep_vector(5, 40000), 2));
                }
                generated quantities { vector[4] found = [max(abs(gaps)), density, share, spread]'; }""");
        double[] values = new double[4];
        posterior.generate(new double[0], 1, values);
        assertThat(Arrays.copyOf(values, 2)).containsExactly(new double[2], within(1e-8));
        assertThat(values[2]).isCloseTo(1 / (1 + Math.exp(-1)), within(0.01));
        assertThat(values[3]).isCloseTo(2, within(0.03));
    }

    @Test
    void chainsShareTheirTransformedDataAndNothingElse() {
        StanModel model = StanModel.compile("""
                transformed data { real centre = normal_rng(0, 10); }
                parameters { real a; } model { a ~ normal(centre, 1); }
                generated quantities { real seen = centre; real noise = normal_rng(0, 1); }""");
        Fit fit = Sampler.nuts().seed(1).draws(50).sample(model.with(StanData.none(), 1));
        assertThat(Arrays.stream(Draws.pooled(fit.draws("seen"))).distinct()).hasSize(1);
        assertThat(Arrays.stream(Draws.pooled(fit.draws("noise"))).distinct()).hasSize(200);
        assertThat(fit.draws("a")[0]).isNotEqualTo(fit.draws("a")[1]);
        assertThat(Sampler.nuts()
                        .seed(1)
                        .draws(50)
                        .threads(1)
                        .sample(model.with(StanData.none(), 1))
                        .draws("noise"))
                .isDeepEqualTo(fit.draws("noise"));
        assertThat(Sampler.nuts()
                        .seed(1)
                        .draws(50)
                        .sample(model.with(StanData.none(), 2))
                        .draws("seen")[0][0])
                .isNotEqualTo(fit.draws("seen")[0][0]);
    }

    @Test
    void initialValuesMayBePartialAndAreCheckedByName() {
        StanPosterior posterior = Programs.posterior(
                "parameters { real top; real<upper=top> below; vector<lower=0>[2] sigma; } model { }");
        StanData partial = StanData.parse("{\"top\": -50, \"sigam\": [1, 1]}");
        double[] values = new double[4];
        posterior.constrain(posterior.starts(partial, 2, 1, 1)[0], values);
        assertThat(values[0]).isEqualTo(-50);
        assertThat(values[1]).isLessThan(-50);
        assertThat(posterior.warningsAbout(partial))
                .satisfiesExactly(
                        unknown -> assertThat(unknown).contains("\"sigam\"", "Did you mean sigma?"),
                        missing -> assertThat(missing).contains("below and sigma"));
        assertThatThrownBy(() -> posterior.starts(StanData.parse("{\"sigma\": [1, 0]}"), 2, 1, 1))
                .hasMessageContaining("sigma[2] is 0, which is on the edge");
    }

    @Test
    void quantitiesAreGeneratedFromRoundedParameterColumns(@TempDir Path folder) throws IOException {
        StanPosterior posterior = Programs.posterior("""
                parameters { simplex[3] p; }
                transformed parameters { real rest = 1 - p[1]; }
                generated quantities { real mass = exp(categorical_lpmf(2 | p)); }""");
        Path csv = Files.writeString(
                folder.resolve("cmdstan.csv"),
                "p.3,p.1,p.2\n0.9,0.05,0.05\n# Adaptation terminated\n0.4999998,0.2,0.3\n0.1,0.1,0.8\n");
        Fit fit = posterior.generateFrom(csv, Sampler.nuts().seed(1));
        assertThat(fit.draws("mass")[0]).containsExactly(new double[] {0.3, 0.8}, within(1e-6));
        Fit sampled =
                Sampler.nuts().seed(1).draws(20).output(folder.resolve("run")).sample(posterior);
        assertThat(posterior.generateFrom(folder.resolve("run"), Sampler.nuts()).draws("rest"))
                .isDeepEqualTo(sampled.draws("rest"));
        Files.writeString(csv, "p.1,p.2,p.3\n0.5,0.5,0.5\n");
        assertThatThrownBy(() -> posterior.generateFrom(csv, Sampler.nuts()))
                .hasMessageContaining("draw 1 of")
                .hasMessageContaining("not a valid simplex");
    }

    @Test
    void theCentredFunnelsDivergencesAreTracedToItsScale() {
        StanPosterior centred = Programs.posterior("""
                parameters { real mu; real<lower=0> tau; vector[8] theta; }
                model {
                  mu ~ normal(0, 5);
                  tau ~ cauchy(0, 5);
                  theta ~ normal(mu, tau);
                  [28, 8, -3, 7, -1, 1, 18, 12] ~ normal(theta, [15, 10, 16, 11, 9, 11, 10, 18]);
                }""");
        for (double acceptance : new double[] {0.8, 0.9999}) {
            assertThat(Sampler.nuts()
                            .seed(2)
                            .targetAcceptance(acceptance)
                            .sample(centred)
                            .toString())
                    .contains("where tau is small", "non-centred");
        }
    }

    @Test
    void manyThreadsMayShareAPosterior() {
        StanPosterior posterior = StanModel.compile(Programs.RESOURCES.resolve("programs/solvers.stan"))
                .with(StanData.none());
        IntFunction<double[]> at = i -> Programs.compiled(
                posterior,
                IntStream.range(0, posterior.dimension())
                        .mapToDouble(d -> Math.sin(i + d) / 2)
                        .toArray());
        double[][] together = new double[24][];
        try (Team team = new Team(4)) {
            team.forEach(together.length, i -> together[i] = at.apply(i));
        }
        assertThat(together)
                .isDeepEqualTo(IntStream.range(0, together.length).mapToObj(at).toArray(double[][]::new));
        assertThat(together[0][0]).isFinite();
    }

    @Test
    void aResumedRunKeepsItsProgramAndRefusesOtherData(@TempDir Path folder) throws IOException {
        Path program = Files.writeString(folder.resolve("m.stan"), "data { real y; }\n#include rest.stan\n");
        Path rest =
                Files.writeString(folder.resolve("rest.stan"), "parameters { real a; } model { a ~ normal(y, 1); }");
        Path data = Files.writeString(folder.resolve("d.json"), "{\"y\": 3}");
        StanPosterior posterior = StanModel.compile(program).with(StanData.read(data));
        Path run = folder.resolve("run");
        Sampler.nuts().seed(1).draws(10).output(run).sample(posterior);
        Files.delete(rest);
        assertThat(Sampler.nuts().draws(30).resume(run, StoredModel.reopen(run)).draws("a"))
                .isDeepEqualTo(
                        Sampler.nuts().seed(1).draws(30).sample(posterior).draws("a"));
        Files.writeString(data, "{\"y\": 4}");
        assertThatThrownBy(() -> Sampler.nuts().draws(40).resume(run, StoredModel.reopen(run)))
                .hasMessageContaining("its data differ");
    }
}
