package dev.ergode.stan.linear;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Matrix;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Failure;
import java.util.Arrays;

/** The lower triangle, row by row, of the Cholesky factor of a symmetric matrix. */
public record CholeskyFactor(int n) implements Block {
    private static final double ASYMMETRY = 1e-8;

    @Override
    public String name() {
        return "cholesky " + n;
    }

    @Override
    public int outputs() {
        return n * (n + 1) / 2;
    }

    static void requireSymmetric(double[] matrix, int n) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                double below = matrix[i * n + j];
                double above = matrix[j * n + i];
                if (!(Math.abs(below - above) <= ASYMMETRY * Math.max(1, Math.abs(below)))) {
                    throw Failure.rejection("the matrix is not symmetric: it has " + below + " at [" + (i + 1) + ", "
                            + (j + 1) + "] and " + above + " opposite");
                }
            }
        }
    }

    @Override
    public Work start(double[] operands) {
        return new Work() {
            private final Cholesky cholesky = new Cholesky(n);
            private final Matrix first = Matrix.byRows(n, n);
            private final Matrix second = Matrix.byRows(n, n);
            private final Matrix transposed = Matrix.byRows(n, n);

            @Override
            public void forward(double[] in, double[] out) {
                requireSymmetric(in, n);
                Product.load(in, 0, first);
                if (!cholesky.factor(first)) {
                    throw Failure.rejection("the matrix is not positive definite")
                            .withFix("If it should be, rounding may be the cause: add a little to its diagonal.");
                }
                Matrix upper = cholesky.transposedLower();
                for (int i = 0, at = 0; i < n; i++) {
                    for (int j = 0; j <= i; j++) {
                        out[at++] = upper.array()[upper.start(j) + i];
                    }
                }
            }

            // L⁻ᵀ·Φ(Lᵀ·L̄)·L⁻¹, where Φ keeps the lower triangle and half the diagonal (Murray 2016).
            @Override
            public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
                first.clearRows(n);
                for (int i = 0; i < n; i++) {
                    System.arraycopy(outAdjoints, i * (i + 1) / 2, first.array(), first.start(i), i + 1);
                }
                Matrix upper = cholesky.transposedLower();
                for (int i = 0; i < n; i++) {
                    Arrays.fill(transposed.array(), transposed.start(i), transposed.start(i) + i, 0);
                    System.arraycopy(
                            upper.array(), upper.start(i) + i, transposed.array(), transposed.start(i) + i, n - i);
                }
                Product.multiply(transposed, first, second);
                for (int i = 0; i < n; i++) {
                    second.array()[second.start(i) + i] /= 2;
                    Arrays.fill(second.array(), second.start(i) + i + 1, second.start(i) + n, 0);
                }
                Product.multiply(second, cholesky.inverseOfLower(), first);
                cholesky.inverseOfLower().transposeInto(transposed);
                Product.multiply(transposed, first, second);
                for (int i = 0; i < n; i++) {
                    for (int j = 0; j < n; j++) {
                        inAdjoints[i * n + j] =
                                (second.array()[second.start(i) + j] + second.array()[second.start(j) + i]) / 2;
                    }
                }
            }
        };
    }
}
