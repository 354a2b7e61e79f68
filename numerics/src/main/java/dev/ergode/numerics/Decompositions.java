package dev.ergode.numerics;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.TridiagonalDecompositionHouseholder_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;

/**
 * Decompositions of our matrices, most of them EJML's. Each leaves its argument alone, and throws {@link ArithmeticException} if the
 * decomposition fails.
 */
public final class Decompositions {
    /** Eigenvalues in no particular order, each with its unit eigenvector as the same row of {@code vectors}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Eigen(double[] values, Matrix vectors) {}

    private Decompositions() {}

    public static Eigen symmetricEigen(Matrix symmetric) {
        var solver = new SymmetricQRAlgorithmDecomposition_DDRM(new TridiagonalDecompositionHouseholder_DDRM(), true);
        // One sweep for values and vectors together, in place of one for each.
        solver.setComputeVectorsWithValues(true);
        require(solver.decompose(toEjml(symmetric)), "the eigenvalues did not converge");
        double[] values = new double[symmetric.rows()];
        Matrix vectors = Matrix.byRows(values.length, values.length);
        for (int i = 0; i < values.length; i++) {
            values[i] = solver.getEigenvalue(i).real;
            vectors.setRow(i, solver.getEigenVector(i).data);
        }
        return new Eigen(values, vectors);
    }

    /** As many orthonormal rows as a wide matrix has, whose span holds its rows. These must be independent. */
    public static Matrix orthonormalRows(Matrix wide) {
        var solver = new QRDecompositionHouseholderColumn_DDRM();
        require(solver.decompose(toEjml(wide.transposed())), "the rows are dependent");
        return fromEjml(solver.getQ(null, true)).transposed();
    }

    private static DMatrixRMaj toEjml(Matrix matrix) {
        DMatrixRMaj copy = new DMatrixRMaj(matrix.rows(), matrix.columns());
        for (int row = 0; row < copy.numRows; row++) {
            System.arraycopy(matrix.data, matrix.start(row), copy.data, row * copy.numCols, copy.numCols);
        }
        for (double value : copy.data) {
            require(Double.isFinite(value), "the matrix is not finite");
        }
        return copy;
    }

    private static Matrix fromEjml(DMatrixRMaj matrix) {
        Matrix copy = Matrix.byRows(matrix.numRows, matrix.numCols);
        for (int row = 0; row < matrix.numRows; row++) {
            System.arraycopy(matrix.data, row * matrix.numCols, copy.data, copy.start(row), matrix.numCols);
        }
        return copy;
    }

    /** Of rowsᵀ·rows, by power iteration from a fixed start. It comes nearer from below with each multiplication. */
    public static double largestEigenvalue(Matrix rows, int multiplications) {
        double[] start = new double[rows.columns()];
        RandomStream.of(0).fillNormal(start);
        Matrix direction = Matrix.of(start);
        double growth = length(start);
        for (int i = 0; i < multiplications && growth != 0; i++) {
            direction.scaleRow(0, 1 / growth);
            direction = direction.timesTransposed(rows).times(rows);
            growth = length(direction.row(0));
        }
        return growth;
    }

    private static double length(double[] vector) {
        return Math.sqrt(Kernels.best().dot(vector, vector));
    }

    private static void require(boolean succeeded, String otherwise) {
        if (!succeeded) {
            throw new ArithmeticException(otherwise);
        }
    }
}
