package dev.ergode.stan.linear;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.graph.Block;

/** L⁻¹·B, for the lower triangle of L, row by row, and then the columns of B, each in turn. So are the outputs. */
public record TriangularSolve(int n, int columns) implements Block, Block.Work {
    private static final Kernels KERNELS = Kernels.best();

    @Override
    public String name() {
        return "triangular solve " + n + " " + columns;
    }

    @Override
    public int outputs() {
        return n * columns;
    }

    @Override
    public Work start(double[] operands) {
        return this;
    }

    private static int row(int i) {
        return i * (i + 1) / 2;
    }

    @Override
    public void forward(double[] in, double[] out) {
        for (int i = 0; i < n; i++) {
            for (int x = 0; x < out.length; x += n) {
                out[x + i] = (in[row(n) + x + i] - KERNELS.dot(in, row(i), out, x, i)) / in[row(i) + i];
            }
        }
    }

    @Override
    public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
        for (int i = n - 1; i >= 0; i--) {
            for (int x = 0; x < out.length; x += n) {
                double share = outAdjoints[x + i] / in[row(i) + i];
                inAdjoints[row(n) + x + i] = share;
                KERNELS.axpy(-share, in, row(i), outAdjoints, x, i);
                KERNELS.axpy(-share, out, x, inAdjoints, row(i), i + 1);
            }
        }
    }
}
