package dev.ergode.stan.library;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.SumBuilder;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Tuple;
import dev.ergode.stan.linear.CholeskyFactor;
import dev.ergode.stan.linear.GeneralSolve;
import dev.ergode.stan.linear.Product;
import dev.ergode.stan.linear.SymmetricEigen;
import dev.ergode.stan.linear.TriangularSolve;
import java.util.Arrays;
import java.util.List;

/**
 * Matrix operations on a trace. A small one is spelt out in scalars, so that a loop of them becomes vector code; a large
 * one is a block.
 */
final class Algebra {
    private static final int SMALL_PRODUCT = 300;
    private static final int LONG_PRODUCT = 10_000;
    private static final int SHORT_SUM = 3;
    private static final int FEW_COLUMNS = 4;
    private static final int SMALL_TRIANGLE = 8;

    private Algebra() {}

    static double[] joined(double[] first, double[] second) {
        double[] both = Arrays.copyOf(first, Math.addExact(first.length, second.length));
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    static int side(Tensor matrix) {
        if (matrix.shape[0] != matrix.shape[1]) {
            throw Failure.mistake("the matrix must be square, but has " + Tensor.describe(matrix.shape));
        }
        return matrix.shape[0];
    }

    /** A left factor with one dimension is a row, and a right one a column, unless the product is an outer one. */
    static Tensor product(Trace trace, Tensor left, boolean outer, Tensor right, int rank) {
        int m = outer || left.shape.length == 2 ? left.shape[0] : 1;
        int k = outer ? 1 : left.shape[left.shape.length - 1];
        int n = outer || right.shape.length == 2 ? right.shape[right.shape.length - 1] : 1;
        if (!outer && right.shape[0] != k) {
            throw Failure.mistake("the factors have " + Tensor.describe(left.shape) + " and "
                    + Tensor.describe(right.shape) + ", so " + k + " columns meet " + right.shape[0] + " rows");
        }
        int[] shape = rank == 2 ? new int[] {m, n} : rank == 1 ? new int[] {m * n} : new int[0];
        double[] data = new double[Tensor.size(shape)];
        boolean fixed = trace.isFixed.test(left.data);
        boolean knownLeft = fixed || !Graph.anyNode(left.data);
        if (n == 1 && left.data.length >= LONG_PRODUCT && knownLeft && !Graph.anyNode(right.data)) {
            Arrays.setAll(data, row -> Kernels.best().dot(left.data, row * k, right.data, 0, k));
            return new Tensor(shape, data);
        }
        // A constant matrix times a few vectors is sums, which later passes merge with what is added to them.
        boolean spelt = k <= SHORT_SUM
                || data.length == 1
                || (long) data.length * k <= SMALL_PRODUCT
                || (n <= FEW_COLUMNS && knownLeft)
                || (m <= FEW_COLUMNS && !Graph.anyNode(right.data));
        if (!spelt) {
            return new Tensor(shape, trace.graph.call(new Product(m, k, n), joined(left.data, right.data)));
        }
        for (int column = 0; column < n; column++) {
            for (int row = 0; row < m; row++) {
                if (fixed) {
                    trace.sums().expectWeights(left.data, row * k);
                }
                data[row * n + column] = dot(trace.sums(), left.data, row * k, right.data, column, n, k)
                        .build();
            }
        }
        return new Tensor(shape, data);
    }

    private static SumBuilder dot(SumBuilder sum, double[] a, int from, double[] b, int first, int stride, int length) {
        for (int i = 0; i < length; i++) {
            sum.addProduct(a[from + i], b[first + i * stride]);
        }
        return sum;
    }

    static Tensor cholesky(Trace trace, Tensor matrix) {
        int n = side(matrix);
        double[] packed = trace.callChecked(new CholeskyFactor(n), matrix.data);
        double[] lower = new double[n * n];
        for (int i = 0; i < n; i++) {
            System.arraycopy(packed, i * (i + 1) / 2, lower, i * n, i + 1);
        }
        return Tensor.matrix(n, n, lower);
    }

    private static int columnsToSolve(Tensor matrix, Tensor given) {
        if (side(matrix) != given.shape[0]) {
            throw Failure.mistake("the matrix has " + Tensor.describe(matrix.shape) + ", but what it divides has "
                    + Tensor.describe(given.shape));
        }
        return given.shape.length == 2 ? given.shape[1] : 1;
    }

    static Tensor solveTriangular(Trace trace, Tensor lower, Tensor given) {
        int columns = columnsToSolve(lower, given);
        int n = lower.shape[0];
        if (n <= SMALL_TRIANGLE) {
            double[] solved = new double[given.data.length];
            for (int at = 0; at < solved.length; at++) {
                int row = at / columns;
                double known = dot(trace.sums(), lower.data, row * n, solved, at % columns, columns, row)
                        .build();
                solved[at] = trace.graph.divide(trace.graph.subtract(given.data[at], known), lower.data[row * n + row]);
            }
            return new Tensor(given.shape, solved);
        }
        double[] packed = new double[n * (n + 1) / 2];
        for (int i = 0; i < n; i++) {
            System.arraycopy(lower.data, i * n, packed, i * (i + 1) / 2, i + 1);
        }
        Tensor byColumns = given.transposed();
        return new Tensor(
                        byColumns.shape,
                        trace.graph.call(new TriangularSolve(n, columns), joined(packed, byColumns.data)))
                .transposed();
    }

    /** The solution, and the log of the determinant's size with its sign. */
    static Tuple solve(Trace trace, Tensor matrix, Tensor given) {
        GeneralSolve block = new GeneralSolve(matrix.shape[0], columnsToSolve(matrix, given));
        double[] out = block.n() == 0 ? new double[] {0, 1} : trace.graph.call(block, joined(matrix.data, given.data));
        int size = given.data.length;
        return new Tuple(List.of(
                new Tensor(given.shape, Arrays.copyOf(out, size)),
                Tensor.scalar(out[size]),
                Tensor.scalar(out[size + 1])));
    }

    /** The vectors as columns, and the values. */
    static Tuple eigen(Trace trace, Tensor matrix) {
        int n = side(matrix);
        double[] out = n == 0 ? matrix.data : trace.callChecked(new SymmetricEigen(n), matrix.data);
        return new Tuple(List.of(
                Tensor.matrix(n, n, Arrays.copyOfRange(out, n, out.length)).transposed(),
                Tensor.vector(Arrays.copyOf(out, n))));
    }
}
