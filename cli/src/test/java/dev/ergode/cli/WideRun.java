package dev.ergode.cli;

import dev.ergode.model.Potential;
import dev.ergode.numerics.Kernels;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Runs whose draws, or whose warm-up, would not fit in the small heap that {@link ProcessTest} gives this program. */
final class WideRun {
    private WideRun() {}

    public static void main(String[] arguments) {
        Sampler sampler = Sampler.nuts().seed(1).chains(1);
        Fit wide = sampler.draws(1000).output(Path.of(arguments[0])).sample(normal(2, 20_000));
        Fit picked = sampler.warmup(40_000).draws(1000).variables("x.2").sample(normal(100, 20_000));
        System.out.println(wide.draws("x.20000")[0][999] + " " + wide.draws().length() + " " + picked.names());
    }

    /** Reports its coordinates, then the last digit of each further column's index. */
    private static Potential normal(int dimension, int columns) {
        return new Potential() {
            @Override
            public int dimension() {
                return dimension;
            }

            @Override
            public double evaluate(double[] x, double[] gradient) {
                System.arraycopy(x, 0, gradient, 0, dimension);
                return Kernels.best().dot(x, x) / 2;
            }

            @Override
            public List<String> names() {
                return Potential.numbered("x", columns);
            }

            @Override
            public void constrain(double[] x, double[] values) {
                if (values[columns - 1] == 0) {
                    Arrays.setAll(values, i -> i % 10);
                }
                System.arraycopy(x, 0, values, 0, dimension);
            }
        };
    }
}
