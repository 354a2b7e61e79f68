package dev.ergode.stan.linear;

import dev.ergode.stan.graph.Block;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_DDRM;

/** A⁻¹·B, then the log of the size of A's determinant, then its sign. The operands are A (n × n) and then B. */
public record GeneralSolve(int n, int columns) implements Block {
    @Override
    public String name() {
        return "solve " + n + " " + columns;
    }

    @Override
    public int outputs() {
        return n * columns + 2;
    }

    @Override
    public Work start(double[] operands) {
        return new Work() {
            private final LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
            private final LinearSolverLu_DDRM solver = new LinearSolverLu_DDRM(lu);
            private final DMatrixRMaj square = new DMatrixRMaj(n, n);
            private final DMatrixRMaj inverse = new DMatrixRMaj(n, n);
            private final DMatrixRMaj given = new DMatrixRMaj(n, columns);
            private final DMatrixRMaj solved = new DMatrixRMaj(n, columns);
            private final DMatrixRMaj shares = new DMatrixRMaj(n, columns);
            private final int[] pivots = new int[n];

            @Override
            public void forward(double[] in, double[] out) {
                System.arraycopy(in, 0, square.data, 0, n * n);
                System.arraycopy(in, n * n, given.data, 0, n * columns);
                solver.setA(square);
                solver.solve(given, solved);
                System.arraycopy(solved.data, 0, out, 0, n * columns);
                System.arraycopy(lu.getPivot(), 0, pivots, 0, n);
                double logSize = 0;
                double sign = 1;
                for (int i = 0; i < n; i++) {
                    logSize += Math.log(Math.abs(lu.getLU().get(i, i)));
                    sign *= Math.signum(lu.getLU().get(i, i));
                    for (int j = 0; j < i; j++) {
                        sign = pivots[j] > pivots[i] ? -sign : sign;
                    }
                }
                out[n * columns] = logSize;
                out[n * columns + 1] = sign;
            }

            @Override
            public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
                solver.invert(inverse);
                CommonOps_DDRM.transpose(inverse);
                CommonOps_DDRM.scale(outAdjoints[n * columns], inverse, square);
                if (columns > 0) {
                    System.arraycopy(outAdjoints, 0, given.data, 0, n * columns);
                    CommonOps_DDRM.mult(inverse, given, shares);
                    CommonOps_DDRM.multAddTransB(-1, shares, solved, square);
                    System.arraycopy(shares.data, 0, inAdjoints, n * n, n * columns);
                }
                System.arraycopy(square.data, 0, inAdjoints, 0, n * n);
            }
        };
    }
}
