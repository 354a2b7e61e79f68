package dev.ergode.benchmarks;

import dev.ergode.glm.Design;
import dev.ergode.glm.Family;
import dev.ergode.glm.Likelihood;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One pass of the fused logistic kernel, which gives a gradient for each of the chains. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init")
public class LikelihoodBenchmark {
    @Param({"569x30", "10000x100", "1000x1000"})
    public String shape;

    @Param({"1", "4"})
    public int chains;

    private Likelihood likelihood;

    @Setup
    public void setUp() {
        String[] sizes = shape.split("x", 2);
        double[] values = new double[Integer.parseInt(sizes[0])];
        Design design = new Design(Family.LOGISTIC, values, Integer.parseInt(sizes[1]));
        RandomStream random = RandomStream.of(1);
        double[] coefficients = new double[design.columns()];
        for (int column = 0; column < coefficients.length; column++) {
            random.fillNormal(values);
            design.setColumn(column, values);
            coefficients[column] = random.normal() / Math.sqrt(coefficients.length);
        }
        likelihood = new Likelihood(design, Team.ALONE);
        for (int chain = 0; chain < chains; chain++) {
            likelihood.set(chain, coefficients);
        }
    }

    @Benchmark
    public void pass() {
        likelihood.run(chains);
    }
}
