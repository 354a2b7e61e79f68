package dev.ergode.benchmarks;

import dev.ergode.dynamics.Hamiltonian;
import dev.ergode.dynamics.Kernel;
import dev.ergode.dynamics.Pace;
import dev.ergode.dynamics.RandomWalk;
import dev.ergode.dynamics.Scheme;
import dev.ergode.dynamics.Underdamped;
import dev.ergode.dynamics.Walk;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Ten steps of each kernel on a 1,000-dimensional standard normal, beside the gradients and normal numbers that they use. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class StepBenchmark {
    private static final int DIMENSION = 1000;
    private static final int STEPS = 10;
    private static final Potential NORMAL = Potential.of(DIMENSION, (x, gradient) -> {
        System.arraycopy(x, 0, gradient, 0, DIMENSION);
        return Kernels.best().dot(x, x) / 2;
    });

    @Param({"hmc", "mams", "mala", "rwm", "OBABO", "EXACT", "mclmc"})
    public String method;

    private final RandomStream random = RandomStream.of(1);
    private final double[] position = new double[DIMENSION];
    private final double[] gradient = new double[DIMENSION];
    private Walk walk;
    private int normalVectors;

    @Setup
    public void start() {
        Pace pace = Pace.ofSteps(STEPS);
        Kernel kernel = switch (method) {
            case "hmc" -> Hamiltonian.leapfrog(DIMENSION, true, pace);
            case "mams" -> Hamiltonian.microcanonical(DIMENSION, pace);
            case "mala" -> Hamiltonian.langevin(DIMENSION, true, pace);
            case "rwm" -> new RandomWalk(DIMENSION, pace);
            case "mclmc" -> Underdamped.microcanonical(DIMENSION, pace);
            default -> Underdamped.of(DIMENSION, Scheme.valueOf(method), pace);
        };
        walk = new Walk(kernel, NORMAL, kernel.stepLike(0.3), 1);
        normalVectors = switch (method) {
            case "hmc", "mams" -> 1;
            case "EXACT" -> 2 * STEPS;
            default -> STEPS;
        };
    }

    @Benchmark
    public double kernel() {
        return walk.next().energy();
    }

    @Benchmark
    public double gradientsAndNormals() {
        for (int i = 0; i < normalVectors; i++) {
            random.fillNormal(position);
        }
        double sum = 0;
        for (int i = 0; i < STEPS; i++) {
            sum += NORMAL.evaluate(position, gradient);
        }
        return sum;
    }
}
