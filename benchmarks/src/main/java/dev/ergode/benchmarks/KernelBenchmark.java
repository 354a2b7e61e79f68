package dev.ergode.benchmarks;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Each kernel on 1,024 values. Those that work in place include a copy of their input. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class KernelBenchmark {
    private static final Kernels KERNELS = Kernels.best();
    private static final int LENGTH = 1024;
    private static final int MATRIX_ROWS = 32;

    private final double[] input = new double[LENGTH];
    private final double[] output = new double[LENGTH];
    private final double[] outcomes = new double[LENGTH];
    private final double[] scratch = new double[2 * KERNELS.lanes()];
    private final Matrix matrix = Matrix.byRows(MATRIX_ROWS, LENGTH);
    private final Matrix vector = Matrix.byRows(1, LENGTH);
    private final Matrix product = Matrix.byRows(1, MATRIX_ROWS);

    public KernelBenchmark() {
        RandomStream random = RandomStream.of(1);
        for (int i = 0; i < LENGTH; i++) {
            input[i] = random.uniform(0.1, 5);
            outcomes[i] = i % 2;
        }
        vector.setRow(0, input);
        for (int row = 0; row < MATRIX_ROWS; row++) {
            matrix.setRow(row, input);
        }
    }

    @Benchmark
    public double dot() {
        return KERNELS.dot(input, outcomes);
    }

    @Benchmark
    public void axpy() {
        KERNELS.axpy(1e-9, input, output);
    }

    @Benchmark
    public void matrixVector() {
        KERNELS.addProductWithTranspose(vector, 1, matrix, product);
    }

    @Benchmark
    public void exp() {
        KERNELS.exp(fresh(), 0, LENGTH);
    }

    @Benchmark
    public void log() {
        KERNELS.log(fresh(), 0, LENGTH);
    }

    @Benchmark
    public void log1p() {
        KERNELS.log1p(fresh(), 0, LENGTH);
    }

    @Benchmark
    public double logistic() {
        return KERNELS.logistic(fresh(), 0, outcomes, scratch);
    }

    private double[] fresh() {
        System.arraycopy(input, 0, output, 0, LENGTH);
        return output;
    }
}
