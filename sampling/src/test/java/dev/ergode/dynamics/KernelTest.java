package dev.ergode.dynamics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.sampling.Targets;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelTest {
    private static final Potential LOG_COSH = Potential.of(3, (x, gradient) -> {
        Arrays.setAll(gradient, i -> x[i] + Math.tanh(x[i]));
        return Arrays.stream(x)
                .map(each -> each * each / 2 + Math.log(Math.cosh(each)))
                .sum();
    });

    private static Kernel kernel(String name, int dimension, int steps) {
        Pace pace = Pace.ofSteps(steps);
        return switch (name) {
            case "hmc", "uhmc" -> Hamiltonian.leapfrog(dimension, name.equals("hmc"), pace);
            case "mala", "ula" -> Hamiltonian.langevin(dimension, name.equals("mala"), pace);
            case "rwm" -> new RandomWalk(dimension, pace);
            case "mams" -> Hamiltonian.microcanonical(dimension, pace);
            case "mclmc" -> Underdamped.microcanonical(dimension, pace);
            case "walnuts" -> Nuts.walnuts(dimension, 10);
            default -> Underdamped.of(dimension, Scheme.valueOf(name), pace);
        };
    }

    /** The variances are the closed forms for a standard normal. */
    @ParameterizedTest
    @CsvSource({
        "ula, 0.5, 1.33333",
        "uhmc, 0.9, 1.25392",
        "OBABO, 0.9, 1.25392",
        "BAOAB, 1.2, 1",
        "EXACT, 0.5, 1.13981",
        "EXACT, 0.1, 1.02562",
        "mala, 0.5, 1",
        "hmc, 0.9, 1",
        "rwm, 0.7, 1",
        "mams, 2.5, 1",
        "mclmc, 0.7, 1",
        "walnuts, 1.6, 1"
    })
    void theStationaryVarianceIsAsTheTheorySays(String name, double step, double variance) {
        Walk walk = new Walk(
                kernel(name, 10, name.equals("rwm") || step == 0.1 ? 15 : 2), Targets.standardNormal(10), step, 1);
        double sum = 0;
        for (int i = -100; i < 100_000; i++) {
            walk.next();
            sum += i < 0 ? 0 : 2 * walk.point().value / 10;
        }
        assertThat(sum / 100_000).isCloseTo(variance, within(0.011));
    }

    @ParameterizedTest
    @CsvSource({"uhmc, 0.5, 0.066667", "OBABO, 0.5, 0.066667", "ula, 0.125, 0.066667", "EXACT, 0.1, 0.02562"})
    void theEstimatedBiasIsTheTrueOne(String name, double step, double bias) {
        Walk walk = new Walk(kernel(name, 50, 3), Targets.standardNormal(50), step, 2);
        double sum = 0;
        for (int i = -100; i < 10_000; i++) {
            double error = walk.next().error();
            sum += i < 0 ? 0 : error;
        }
        assertThat(Bias.ofError(sum / 10_000)).isCloseTo(bias, within(0.03 * bias));
    }

    @Property(seed = "1", tries = 100)
    void malasAcceptanceIsThatOfItsProposalDensities(@ForAll long seed) {
        double h = 0.4;
        Kernel mala = kernel("mala", 3, 1);
        Walk walk = new Walk(mala, LOG_COSH, h, seed);
        Point x = new Point(3);
        x.copyFrom(walk.point());
        double acceptance = walk.next().acceptance();
        Point y = mala.pending();
        double log = x.value - y.value;
        for (int i = 0; i < 3; i++) {
            double jump = y.position[i] - x.position[i];
            log -= (Math.pow(h * y.gradient[i] - jump, 2) - Math.pow(jump + h * x.gradient[i], 2)) / (4 * h);
        }
        assertThat(acceptance).isCloseTo(Math.min(1, Math.exp(log)), within(1e-10));
    }

    @Property(seed = "2", tries = 50)
    void bothIntegratorsAreReversibleAndOfSecondOrder(@ForAll boolean isokinetic, @ForAll long seed) {
        Point start = new Walk(kernel("mala", 3, 1), LOG_COSH, 1, seed).point();
        double[] errors = new double[2];
        for (int halvings = 0; halvings < 2; halvings++) {
            Particle particle = isokinetic ? new IsokineticParticle(3) : new Particle(3);
            particle.launch(start, Metric.unit(3), RandomStream.of(seed + 1));
            double energy = particle.energy();
            integrate(particle, 0.002 / (1 << halvings), 200 << halvings);
            errors[halvings] = particle.energy() - energy;
            if (isokinetic) {
                assertThat(Kernels.best().dot(particle.momentum, particle.momentum))
                        .isCloseTo(1, within(1e-12));
            }
            Arrays.setAll(particle.momentum, i -> -particle.momentum[i]);
            integrate(particle, 0.002 / (1 << halvings), 200 << halvings);
            assertThat(particle.point.position).containsExactly(start.position, within(1e-10));
        }
        assertThat(errors[0]).isCloseTo(4 * errors[1], within(1e-10 + 0.01 * Math.abs(errors[0])));
    }

    private static void integrate(Particle particle, double step, int steps) {
        Metric unit = Metric.unit(3);
        for (int i = 0; i < steps; i++) {
            particle.beginStep(unit, step);
            particle.point.value = LOG_COSH.evaluate(particle.point.position, particle.point.gradient);
            particle.endStep(unit, step);
        }
    }

    @Test
    void aMetricForgetsAnInfiniteGradient() {
        Metric metric = new Metric(new double[] {1, 1, 1}, Matrix.of(new double[] {1, 0, 0}), new double[] {2}, true);
        double[] whitened = new double[3];
        metric.whiten(new double[] {Double.POSITIVE_INFINITY, 0, 0}, whitened);
        metric.whiten(new double[] {1, 2, 3}, whitened);
        assertThat(whitened).containsExactly(2, 2, 3);
    }

    @Test
    void noKernelAllocatesForAStep() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        // Vectors are objects until they are compiled, so this waits for that.
        for (String name : List.of("hmc", "uhmc", "mala", "ula", "rwm", "OBABO", "BAOAB", "EXACT")) {
            Walk walk = new Walk(kernel(name, 1, 300_000), Targets.standardNormal(1), 0.1, 1);
            long least = Long.MAX_VALUE;
            for (int i = 0; i < 20 && least > 10_000; i++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                walk.next();
                least = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(least).as(name).isLessThanOrEqualTo(10_000);
        }
    }
}
