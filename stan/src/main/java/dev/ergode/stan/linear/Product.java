package dev.ergode.stan.linear;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Graph;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A·B, for operands A (m × k) and then B (k × n). */
public record Product(int m, int k, int n) implements Block {
    private static final Kernels KERNELS = Kernels.best();

    @Override
    public String name() {
        return "product " + m + " " + k + " " + n;
    }

    @Override
    public int outputs() {
        return m * n;
    }

    @Override
    public Work start(double[] operands) {
        return n == 1 ? new ByVector() : new ByMatrix(operands);
    }

    static void load(double[] from, int at, Matrix matrix) {
        for (int row = 0; row < matrix.rows(); row++) {
            System.arraycopy(from, at + row * matrix.columns(), matrix.array(), matrix.start(row), matrix.columns());
        }
    }

    private static void store(Matrix matrix, double[] to, int at) {
        for (int row = 0; row < matrix.rows(); row++) {
            System.arraycopy(matrix.array(), matrix.start(row), to, at + row * matrix.columns(), matrix.columns());
        }
    }

    static void multiply(Matrix left, Matrix right, Matrix out) {
        out.clearRows(out.rows());
        out.addProduct(left, right);
    }

    private final class ByVector implements Work {
        @Override
        public void forward(double[] in, double[] out) {
            for (int row = 0; row < m; row++) {
                out[row] = KERNELS.dot(in, row * k, in, m * k, k);
            }
        }

        @Override
        public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
            for (int row = 0; row < m; row++) {
                KERNELS.axpy(outAdjoints[row], in, m * k, inAdjoints, row * k, k);
                KERNELS.axpy(outAdjoints[row], in, row * k, inAdjoints, m * k, k);
            }
        }
    }

    /** A factor, with room for its transpose and its adjoint only if the reverse pass needs them. */
    private static final class Factor {
        final Matrix value;
        final boolean varies;
        private final int at;
        private @Nullable Matrix transposed;
        private @Nullable Matrix adjoint;

        Factor(double[] operands, int at, int rows, int columns) {
            this.at = at;
            this.value = Matrix.byRows(rows, columns);
            this.varies = Arrays.stream(operands, at, at + rows * columns).anyMatch(Graph::isNode);
            load(operands, at, value);
        }

        Matrix update(double[] in) {
            if (varies) {
                load(in, at, value);
            }
            return value;
        }

        Matrix transposed() {
            if (transposed == null) {
                transposed = value.transposed();
            } else if (varies) {
                value.transposeInto(transposed);
            }
            return transposed;
        }

        void setAdjoint(Matrix left, Matrix right, double[] inAdjoints) {
            adjoint = adjoint == null ? Matrix.byRows(value.rows(), value.columns()) : adjoint;
            multiply(left, right, adjoint);
            store(adjoint, inAdjoints, at);
        }
    }

    private final class ByMatrix implements Work {
        private final Factor left;
        private final Factor right;
        private final Matrix product = Matrix.byRows(m, n);

        ByMatrix(double[] operands) {
            left = new Factor(operands, 0, m, k);
            right = new Factor(operands, m * k, k, n);
        }

        @Override
        public void forward(double[] in, double[] out) {
            multiply(left.update(in), right.update(in), product);
            store(product, out, 0);
        }

        @Override
        public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
            load(outAdjoints, 0, product);
            if (left.varies) {
                left.setAdjoint(product, right.transposed(), inAdjoints);
            }
            if (right.varies) {
                right.setAdjoint(left.transposed(), product, inAdjoints);
            }
        }
    }
}
