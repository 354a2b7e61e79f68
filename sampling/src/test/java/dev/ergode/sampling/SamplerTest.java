package dev.ergode.sampling;

import static dev.ergode.sampling.Targets.assertMoments;
import static dev.ergode.sampling.Targets.everything;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SamplerTest {
    private static final Sampler SAMPLER = Sampler.nuts().seed(1);

    /** The log of a Gamma(2) variable: skewed, with mean ψ(2) and variance ψ′(2). */
    private static final Potential LOG_GAMMA = Potential.of(1, (x, gradient) -> {
        gradient[0] = Math.exp(x[0]) - 2;
        return Math.exp(x[0]) - 2 * x[0];
    });

    @Test
    void aSkewedDensityIsSampledExactlyEvenWithCoarseSteps() {
        for (Sampler sampler : List.of(
                SAMPLER,
                SAMPLER.warmup(0).inverseMetric(1).stepSize(1.1),
                SAMPLER.warmup(0).inverseMetric(1).stepSize(0.3))) {
            Estimate estimate =
                    sampler.draws(100_000).sample(LOG_GAMMA).summary().estimate("x.1");
            assertMoments(estimate, 0.4227843350984671, Math.sqrt(Math.PI * Math.PI / 6 - 1));
        }
    }

    @Test
    void aCorrelatedNormalIsSampledExactlyAndTrusted() {
        Fit fit = SAMPLER.draws(20_000).sample(Targets.autoregressive(12, 0.95));
        fit.summary().estimates().forEach(estimate -> assertMoments(estimate, 0, 1));
        assertThat(fit.summary().verdict()).isEqualTo(Verdict.TRUSTED);
    }

    @Test
    void theLowRankMetricSavesMostGradientsOnCorrelatedVariables() {
        Potential target = Targets.autoregressive(30, 0.99);
        Fit lowRank = SAMPLER.sample(target);
        Fit diagonal = SAMPLER.lowRank(false).sample(target);
        assertThat(lowRank.summary().minEss() / lowRank.gradients())
                .isGreaterThan(4 * diagonal.summary().minEss() / diagonal.gradients());
    }

    @Test
    void aNormalThatTheMetricFitsIsIntegratedExactlyInThreeStepsInAnyDimension() {
        Fit fit = SAMPLER.sample(
                Targets.normal(new Random(1).doubles(1000, 0.1, 10).toArray()));
        assertThat(Targets.average(fit, "accept_stat__")).isGreaterThan(1 - 1e-9);
        assertThat(Targets.average(fit, "n_leapfrog__")).isEqualTo(3);
        assertThat(fit.summary().minEss()).isGreaterThan(1000);
    }

    /** The well on the right is 50 nats higher, and half of all single descents end in it. */
    @Test
    void noChainIsLeftInAShallowMinimumWithNoMass() {
        Potential wells = Potential.of(1, (x, gradient) -> {
            double square = x[0] * x[0] - 1;
            gradient[0] = 400 * x[0] * square + 25;
            return 100 * square * square + 25 * x[0];
        });
        for (double[] chain : SAMPLER.chains(8).draws(20).sample(wells).draws("x.1")) {
            assertThat(Arrays.stream(chain).max().orElseThrow()).isNegative();
        }
    }

    @Test
    void chainsStartInTheBulkOfADistantDensity() {
        Potential distant = Potential.of(50, (x, gradient) -> {
            double f = 0;
            for (int i = 0; i < x.length; i++) {
                gradient[i] = (x[i] - 1000) * (i + 1);
                f += gradient[i] * (x[i] - 1000) / 2;
            }
            return f;
        });
        for (double[] chain : SAMPLER.warmup(0).draws(1).sample(distant).draws("lp__")) {
            assertThat(-chain[0])
                    .as("f is about 25 in the bulk, and 0 at the mode")
                    .isBetween(8.0, 100.0);
        }
    }

    @Property(seed = "1", tries = 12)
    void drawsDependOnTheSeedButNotOnThreadsOrOtherChains(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int threads) {
        Potential target = Targets.autoregressive(5, 0.9);
        Sampler sampler = Sampler.nuts().seed(seed).chains(5).warmup(60).draws(40);
        Fit alone = sampler.threads(1).sample(target);
        assertThat(everything(sampler.threads(threads).sample(target))).isDeepEqualTo(everything(alone));
        assertThat(sampler.chains(2).sample(target).draws("x.1")[1]).containsExactly(alone.draws("x.1")[1]);
        assertThat(alone.draws("x.1")[0]).isNotEqualTo(alone.draws("x.1")[1]);
        assertThat(sampler.seed(seed + 1).sample(target).draws("x.1")[0]).isNotEqualTo(alone.draws("x.1")[0]);
    }

    @Test
    void aMadeUpSeedRepeatsItsRun() {
        Fit first = Sampler.nuts().draws(10).sample(LOG_GAMMA);
        assertThat(everything(Sampler.nuts().draws(10).seed(first.seed()).sample(LOG_GAMMA)))
                .isDeepEqualTo(everything(first));
    }

    @Test
    void everyEvaluationIsCountedAndProgressReachesTheEnd() {
        AtomicLong calls = new AtomicLong();
        List<Progress> reports = new ArrayList<>();
        Fit fit = SAMPLER.onProgress(reports::add).sample(Potential.of(1, (x, gradient) -> {
            calls.incrementAndGet();
            return LOG_GAMMA.evaluate(x, gradient);
        }));
        assertThat(fit.gradients()).isEqualTo(calls.get());
        assertThat(reports.getLast().done())
                .isEqualTo(reports.getLast().total())
                .isEqualTo(4 * 1300);
    }

    @Test
    void untilEssGoesPastTheDefaultDrawsAndStopsSoonAfterItsGoal() {
        Fit fit = SAMPLER.untilEss(9000).sample(Targets.standardNormal(4));
        assertThat(fit.status()).isEqualTo(Status.FINISHED);
        assertThat(fit.summary().minEss()).isBetween(9000.0, 13_000.0);
        assertThat(fit.summary().length()).isGreaterThan(1000);
    }

    @Test
    void givenDrawsLimitUntilEssAndTheSummarySaysSo() {
        Fit fit = SAMPLER.untilEss(9000).draws(333).sample(Targets.standardNormal(4));
        assertThat(fit.status()).isEqualTo(Status.DRAW_LIMIT);
        assertThat(fit.summary().length()).isEqualTo(333);
        assertThat(fit.toString()).contains("limit of draws before an effective sample size of 9000");
    }

    @Test
    void nothingIsAllocatedPerGradient() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Sampler longTrajectories =
                SAMPLER.threads(1).warmup(0).stepSize(0.001).inverseMetric(1, 1).draws(200);
        long before = threads.getCurrentThreadAllocatedBytes();
        Fit fit = longTrajectories.sample(Targets.standardNormal(2));
        assertThat(fit.gradients()).isGreaterThan(700_000);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                .as("the smallest object has 16 bytes")
                .isLessThan(4 * fit.gradients());
    }

    @Test
    void anExceptionInThePotentialReachesTheCaller() {
        IllegalStateException bug = new IllegalStateException();
        assertThatThrownBy(() -> SAMPLER.threads(2).sample(Potential.of(1, (_, _) -> {
                    throw bug;
                })))
                .isSameAs(bug);
    }

    @Test
    void aDensityThatIsNowhereFiniteGetsOneMessageWithAPoint() {
        assertThatThrownBy(() -> SAMPLER.sample(Potential.of(List.of("rate"), (_, _) -> Double.NaN)))
                .isInstanceOf(SamplingException.class)
                .hasMessageContainingAll("none of 100 random starting points", "f is NaN at rate = ");
    }

    @Test
    void aGradientThatIsMissingOrHasTheWrongSignIsNamed() {
        for (double factor : new double[] {0, -1}) {
            Potential wrong = Potential.of(1, (x, gradient) -> {
                gradient[0] = factor * x[0];
                return x[0] * x[0] / 2;
            });
            assertThatThrownBy(() -> SAMPLER.sample(wrong)).hasMessageContaining("the gradient does not match f");
        }
    }

    @Test
    void settingsThatCannotWorkAreRefusedByName() {
        assertThatThrownBy(() -> SAMPLER.chains(0))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("chains");
        assertThatThrownBy(() -> SAMPLER.stepSize(Double.NaN)).hasMessageContaining("step size");
        assertThatThrownBy(() -> SAMPLER.start(new double[2]).sample(LOG_GAMMA)).hasMessageContaining("starting point");
        assertThatThrownBy(() -> SAMPLER.variables("y").sample(LOG_GAMMA)).hasMessageContaining("no variable called y");
        assertThatThrownBy(() -> SAMPLER.sample(Potential.of(List.of("=a,b"), LOG_GAMMA::evaluate)))
                .hasMessageContaining("cannot name a variable");
    }
}
