package dev.ergode.stan.linear;

import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Decompositions.Eigen;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Statistics;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Failure;

/** The eigenvalues of a symmetric matrix, least first, and then a row for each one's vector, whose largest entry is positive. */
public record SymmetricEigen(int n) implements Block {
    @Override
    public String name() {
        return "eigen " + n;
    }

    @Override
    public int outputs() {
        return n + n * n;
    }

    @Override
    public Work start(double[] operands) {
        return new Work() {
            private final Matrix vectors = Matrix.byRows(n, n);
            private final Matrix transposed = Matrix.byRows(n, n);
            private final Matrix first = Matrix.byRows(n, n);
            private final Matrix second = Matrix.byRows(n, n);

            @Override
            public void forward(double[] in, double[] out) {
                CholeskyFactor.requireSymmetric(in, n);
                Product.load(in, 0, first);
                Eigen eigen;
                try {
                    eigen = Decompositions.symmetricEigen(first);
                } catch (ArithmeticException e) {
                    throw Failure.rejection(String.valueOf(e.getMessage()));
                }
                int[] order = Statistics.order(eigen.values());
                for (int i = 0; i < n; i++) {
                    double[] vector = eigen.vectors().row(order[i]);
                    double largest = 0;
                    for (double entry : vector) {
                        largest = Math.abs(entry) > Math.abs(largest) * (1 + 1e-9) ? entry : largest;
                    }
                    out[i] = eigen.values()[order[i]];
                    for (int j = 0; j < n; j++) {
                        out[n + i * n + j] = largest < 0 ? -vector[j] : vector[j];
                    }
                }
            }

            // V·(diag λ̄ + F ∘ Vᵀ·V̄)·Vᵀ, with Fᵢⱼ = 1/(λⱼ − λᵢ) (Giles 2008).
            @Override
            public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
                Product.load(out, n, vectors);
                Product.load(outAdjoints, n, first);
                vectors.transposeInto(transposed);
                Product.multiply(first, transposed, second);
                for (int i = 0; i < n; i++) {
                    for (int j = 0; j < n; j++) {
                        double turn = (second.get(j, i) - second.get(i, j)) / 2;
                        first.set(
                                i,
                                j,
                                i == j ? outAdjoints[i] : turn == 0 || out[j] == out[i] ? 0 : turn / (out[j] - out[i]));
                    }
                }
                Product.multiply(first, vectors, second);
                Product.multiply(transposed, second, first);
                for (int i = 0; i < n; i++) {
                    System.arraycopy(first.array(), first.start(i), inAdjoints, i * n, n);
                }
            }
        };
    }
}
