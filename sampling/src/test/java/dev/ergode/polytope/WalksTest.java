package dev.ergode.polytope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.dynamics.BallWalk;
import dev.ergode.dynamics.Method;
import dev.ergode.dynamics.Pace;
import dev.ergode.dynamics.Transition;
import dev.ergode.model.Potential;
import dev.ergode.model.Walls;
import dev.ergode.numerics.RandomStream;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WalksTest {
    private static final int N = 6;
    private static final Body SIMPLEX = Shapes.simplex(N).polytope().prepare(1);

    @TempDir
    Path folder;

    private static void assertMoments(Estimate estimate, double mean, double sd) {
        assertThat(estimate.mean()).as(estimate.name()).isCloseTo(mean, within(4 * estimate.mcseMean()));
        assertThat(estimate.sd()).as(estimate.name()).isCloseTo(sd, within(4 * estimate.mcseSd()));
        assertThat(estimate.ess()).isGreaterThan(300);
    }

    private static void assertBeta(Estimate estimate, double a, double b) {
        assertMoments(estimate, a / (a + b), Math.sqrt(a * b / (a + b + 1)) / (a + b));
    }

    @ParameterizedTest
    @EnumSource(names = {"BILLIARD", "COORDINATE", "BALL", "NUTS"})
    void eachCoordinateOfASimplexIsBeta(Method method) {
        Fit fit = Sampler.of(method).seed(1).draws(5000).sample(SIMPLEX.uniform());
        assertThat(fit.summary().verdict()).isEqualTo(Verdict.TRUSTED);
        fit.summary().estimates().forEach(estimate -> assertBeta(estimate, 1, N));
        assertThat(Arrays.stream(fit.draws("x.1")[0]).min().orElseThrow()).isPositive();
    }

    @Test
    void aBodyWithTooManyFacetsToTableIsStillUniform() {
        int sides = 12_002;
        double[][] a = new double[sides][];
        Arrays.setAll(a, i -> new double[] {Math.cos(2 * Math.PI * i / sides), Math.sin(2 * Math.PI * i / sides)});
        Body disc = Polytope.of(2)
                .atMost(a, DoubleStream.generate(() -> 1).limit(sides).toArray())
                .prepare(1);
        assertThat(disc.walls.products()).isNull();
        assertMoments(
                Sampler.of(Method.BILLIARD)
                        .seed(1)
                        .sample(disc.uniform())
                        .summary()
                        .estimate("x.1"),
                0,
                0.5);
    }

    @ParameterizedTest
    @EnumSource(names = {"NUTS", "HMC", "MALA"})
    void aPotentialIsSampledByReflection(Method method) {
        Fit fit = Sampler.of(method).seed(1).draws(3000).sample(SIMPLEX.restrict((x, gradient) -> {
            gradient[0] = -4 / x[0];
            return -4 * Math.log(x[0]);
        }));
        assertBeta(fit.summary().estimate("x.1"), 5, N);
        assertBeta(fit.summary().estimate("x.2"), 1, N + 4);
    }

    @Test
    void aPreciseMeasurementAcrossTheAxesIsLearnt() {
        double sd = 1e-4;
        Fit fit = Sampler.nuts().seed(1).sample(SIMPLEX.restrict((x, gradient) -> {
            double gap = (x[0] + x[1] - 0.5) / sd;
            gradient[0] = gap / sd;
            gradient[1] = gap / sd;
            return gap * gap / 2;
        }));
        assertMoments(fit.summary().estimate("x.1"), 0.25, 0.5 / Math.sqrt(12));
        assertThat(fit.gradients()).isLessThan(300_000);
    }

    @Property(seed = "1", tries = 20)
    void theExactLazyRuleWalksThePlainPathWithFewerChecks(@ForAll long seed) {
        Walls walls = Shapes.birkhoff(6).skewed(10, seed).polytope().prepare(1).walls;
        BallWalk plain = new BallWalk(walls, Pace.ofSteps(3000), BallWalk.Checks.ALL);
        BallWalk lazy = new BallWalk(walls, Pace.ofSteps(3000), BallWalk.Checks.EXACT);
        double[] one = new double[walls.dimension()];
        double[] other = new double[walls.dimension()];
        Transition transition = plain.walk(one, 0.5, RandomStream.of(seed));
        assertThat(lazy.walk(other, 0.5, RandomStream.of(seed))).isEqualTo(transition);
        assertThat(transition.acceptance()).isBetween(0.1, 0.9);
        assertThat(other).isEqualTo(one);
        assertThat(lazy.checked()).isLessThan(plain.checked() * 3 / 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"BILLIARD", "COORDINATE", "BALL", "HMC"})
    void aResumedRunNeedsOnlyItsFolderAndGivesTheSameDraws(Method method) {
        Sampler sampler = Sampler.of(method).seed(2).draws(60);
        sampler.draws(25).threads(2).output(folder).sample(SIMPLEX.uniform());
        assertThat(sampler.resume(folder, Body.reopen(folder).uniform()).draws("x.3"))
                .isDeepEqualTo(sampler.threads(1).sample(SIMPLEX.uniform()).draws("x.3"));
    }

    @ParameterizedTest
    @CsvSource({"1-polytope, 20", "1-polytope-coordinate, 5", "1-polytope-ball, 5", "1-polytope-nuts, 5"})
    void aStoredRunOpensAndResumes(String name, int draws) throws IOException {
        Path run = Targets.copy(Path.of("src/test/resources/stored", name), folder);
        double[][] before = Fit.open(run).draws("x.1");
        assertThat(before[1]).hasSize(draws);
        Fit fit = Sampler.nuts().draws(3000).resume(run, Body.reopen(run).uniform());
        assertThat(fit.draws("x.1")[1]).startsWith(before[1]);
        assertBeta(fit.summary().estimate("x.1"), 1, 3);
    }

    @Test
    void aMethodThatDoesNotSuitIsRefused() {
        Potential normal = Potential.of(1, (x, gradient) -> 0);
        assertThatThrownBy(() -> Sampler.of(Method.BALL).sample(normal)).hasMessageContaining("only draws uniformly");
        assertThatThrownBy(() -> Sampler.of(Method.BILLIARD).sample(SIMPLEX.restrict(normal::evaluate)))
                .hasMessageContaining("only draws uniformly");
        assertThatThrownBy(() -> Sampler.of(Method.ULA).sample(SIMPLEX.uniform()))
                .hasMessageContaining("cannot keep");
    }
}
