package dev.ergode.stan.solve;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.code.Routine;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Failure;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A root of n equations, by Newton's method with Levenberg and Marquardt's damping where that stalls. The operands are
 * the guess and the fixed arguments. Derivatives come from the implicit function theorem.
 */
public record Root(String function, Routine routine, int n, Tolerances tolerances) implements Block {
    private static final int HALVINGS = 12;
    private static final int DAMPINGS = 20;

    @Override
    public String name() {
        return "root " + function + " " + n + " " + tolerances.name();
    }

    @Override
    public int outputs() {
        return n;
    }

    @Override
    public Work start(double[] operands) {
        return new Search(new Callee(routine, n, operands, n));
    }

    private final class Search implements Work {
        private final Callee callee;
        private final DMatrixRMaj residual = new DMatrixRMaj(n, 1);
        private final DMatrixRMaj jacobian = new DMatrixRMaj(n, n);
        private final DMatrixRMaj step = new DMatrixRMaj(n, 1);
        private double norm;

        Search(Callee callee) {
            this.callee = callee;
        }

        @Override
        public void forward(double[] in, double[] out) {
            callee.fix(in);
            System.arraycopy(in, 0, out, 0, n);
            for (int steps = 0; steps < tolerances.maxSteps(); steps++) {
                linearise(out);
                // Newton's steps are so quick near the root that it goes on until rounding stops it.
                if (norm == 0 || !(newton(out) || (norm > tolerances.absolute() && damped(out)))) {
                    break;
                }
            }
            if (!(norm <= tolerances.absolute())) {
                throw Failure.rejection("no root was found: the residuals stay at " + norm)
                        .withFix("Give a nearer guess.");
            }
        }

        private double evaluate() {
            callee.evaluate(residual.data, n);
            return Math.sqrt(Kernels.best().dot(residual.data, residual.data));
        }

        private void linearise(double[] x) {
            System.arraycopy(x, 0, callee.inputs, 0, n);
            norm = evaluate();
            for (int i = 0; i < n; i++) {
                System.arraycopy(callee.slopes(i), 0, jacobian.data, i * n, n);
            }
        }

        private boolean newton(double[] x) {
            boolean solved = CommonOps_DDRM.solve(jacobian, residual, step);
            for (int halving = 0; solved && halving < (norm > tolerances.absolute() ? HALVINGS : 1); halving++) {
                if (improves(x, Math.scalb(1.0, -halving))) {
                    return true;
                }
            }
            return false;
        }

        private boolean damped(double[] x) {
            linearise(x);
            DMatrixRMaj slope = CommonOps_DDRM.multTransA(jacobian, residual, null);
            DMatrixRMaj curvature = CommonOps_DDRM.multTransA(jacobian, jacobian, null);
            double damping = 1e-8 * CommonOps_DDRM.trace(curvature);
            for (int attempt = 0; attempt < DAMPINGS; attempt++, damping *= 10) {
                CommonOps_DDRM.addEquals(curvature, damping, CommonOps_DDRM.identity(n));
                if (CommonOps_DDRM.solve(curvature, slope, step) && improves(x, 1)) {
                    return true;
                }
            }
            return false;
        }

        private boolean improves(double[] x, double length) {
            for (int i = 0; i < n; i++) {
                callee.inputs[i] = x[i] - length * step.data[i];
            }
            double reached = evaluate();
            if (!(reached < norm)) {
                return false;
            }
            System.arraycopy(callee.inputs, 0, x, 0, n);
            norm = reached;
            return true;
        }

        @Override
        public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
            linearise(out);
            CommonOps_DDRM.transpose(jacobian);
            if (!CommonOps_DDRM.solve(jacobian, DMatrixRMaj.wrap(n, 1, outAdjoints), step)) {
                step.fill(Double.NaN);
            }
            for (int i = 0; i < n; i++) {
                callee.addToFixed(-step.data[i], callee.slopes(i), inAdjoints);
            }
        }
    }
}
