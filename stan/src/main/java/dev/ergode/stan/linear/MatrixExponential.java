package dev.ergode.stan.linear;

import dev.ergode.stan.graph.Block;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/** exp A, by scaling, a Padé approximant and squaring. */
public record MatrixExponential(int n) implements Block, Block.Work {
    // This degree is exact to rounding up to this norm (Higham 2005).
    private static final int DEGREE = 7;
    private static final double GREATEST_NORM = 0.95;

    @Override
    public String name() {
        return "matrix exponential " + n;
    }

    @Override
    public int outputs() {
        return n * n;
    }

    @Override
    public Work start(double[] operands) {
        return this;
    }

    @Override
    public void forward(double[] in, double[] out) {
        System.arraycopy(exponential(new DMatrixRMaj(n, n, true, in)).data, 0, out, 0, out.length);
    }

    /** The adjoint is the corner of the exponential of [Aᵀ G; 0 Aᵀ], which is linear in G. */
    @Override
    public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
        double size = Arrays.stream(outAdjoints).map(Math::abs).sum();
        DMatrixRMaj doubled = new DMatrixRMaj(2 * n, 2 * n);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                doubled.set(i, j, in[j * n + i]);
                doubled.set(n + i, n + j, in[j * n + i]);
                doubled.set(i, n + j, outAdjoints[i * n + j] / size);
            }
        }
        DMatrixRMaj result = exponential(doubled);
        Arrays.setAll(inAdjoints, at -> size * result.get(at / n, n + at % n));
    }

    private static DMatrixRMaj exponential(DMatrixRMaj matrix) {
        int size = matrix.numRows;
        double norm = NormOps_DDRM.inducedP1(matrix);
        int squarings = Double.isFinite(norm) ? Math.max(0, Math.getExponent(norm / GREATEST_NORM) + 1) : 0;
        CommonOps_DDRM.scale(Math.scalb(1.0, -squarings), matrix);
        DMatrixRMaj power = CommonOps_DDRM.identity(size);
        DMatrixRMaj numerator = CommonOps_DDRM.identity(size);
        DMatrixRMaj denominator = CommonOps_DDRM.identity(size);
        double coefficient = 1;
        for (int k = 1; k <= DEGREE; k++) {
            coefficient *= (DEGREE - k + 1.0) / (k * (2 * DEGREE - k + 1));
            power = CommonOps_DDRM.mult(power, matrix, null);
            CommonOps_DDRM.addEquals(numerator, coefficient, power);
            CommonOps_DDRM.addEquals(denominator, k % 2 == 0 ? coefficient : -coefficient, power);
        }
        if (!CommonOps_DDRM.solve(denominator, numerator, power)) {
            power.fill(Double.NaN);
        }
        for (int i = 0; i < squarings; i++) {
            power = CommonOps_DDRM.mult(power, power, null);
        }
        return power;
    }
}
