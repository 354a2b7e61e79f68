package dev.ergode.stan.solve;

import dev.ergode.numerics.Kernels;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * Steps through a differential-algebraic equation of index one, F(t, y, y′) = 0, by Radau IIA. The unknowns are y′ at
 * the three stages, and a state ends with y′. The error comes from taking each step whole and in halves.
 */
final class Collocation implements Stepper {
    private static final int MAX_ITERATIONS = 8;
    private static final int ORDER = 5;

    private final Callee residual;
    private final int n;
    private final int columns;
    private final int ratesAt;
    private final int initialRates;
    private final Tolerances tolerances;
    private final double[] whole;
    private final double[] half;
    private final double[] stageRates;
    private final double[] residuals;
    private final DMatrixRMaj newton;

    /** The residuals of the stages, and their derivatives by what each column of the state follows. */
    private final DMatrixRMaj given;

    private final DMatrixRMaj solved;
    private final LinearSolverDense<DMatrixRMaj> solver;

    /** The first y′ is among the operands, from {@code initialRates} on. */
    Collocation(Callee residual, int n, int followedInitials, int initialRates, Tolerances tolerances) {
        this.residual = residual;
        this.n = n;
        this.initialRates = initialRates;
        this.tolerances = tolerances;
        columns = residual.varying.length + followedInitials;
        ratesAt = n * (1 + columns);
        whole = new double[ratesAt + n];
        half = new double[ratesAt + n];
        stageRates = new double[3 * n];
        residuals = new double[n];
        newton = new DMatrixRMaj(3 * n, 3 * n);
        given = new DMatrixRMaj(3 * n, 1 + columns);
        solved = new DMatrixRMaj(3 * n, 1 + columns);
        solver = LinearSolverFactory_DDRM.lu(3 * n);
    }

    @Override
    public int stateSize() {
        return whole.length;
    }

    @Override
    public void begin(double[] operands, double[] state) {
        residual.fix(operands);
        System.arraycopy(operands, initialRates, state, ratesAt, n);
    }

    @Override
    public double attempt(double time, double[] state, double step, double[] next) {
        if (!(step(time, state, step, whole)
                && step(time, state, step / 2, half)
                && step(time + step / 2, half, step / 2, next))) {
            return Double.NaN;
        }
        double error = 0;
        for (int i = 0; i < ratesAt; i++) {
            error = Math.max(error, Math.abs(next[i] - whole[i]) / tolerance(next[i]));
        }
        return error;
    }

    @Override
    public int errorOrder() {
        return ORDER + 1;
    }

    @Override
    public void rates(double time, double[] state, double[] rates) {
        System.arraycopy(state, ratesAt, rates, 0, n);
    }

    private double tolerance(double value) {
        return tolerances.absolute() + tolerances.relative() * Math.abs(value);
    }

    private boolean step(double time, double[] state, double step, double[] next) {
        Arrays.setAll(stageRates, row -> state[ratesAt + row % n]);
        double change = Double.POSITIVE_INFINITY;
        for (int iteration = 0; iteration < MAX_ITERATIONS && change > 0.01; iteration++) {
            for (int stage = 0; stage < 3; stage++) {
                linearise(stage, time, state, step);
            }
            solver.setA(newton);
            solver.solve(given, solved);
            change = 0;
            for (int row = 0; row < 3 * n; row++) {
                stageRates[row] -= solved.get(row, 0);
                change = Math.max(change, Math.abs(step * solved.get(row, 0)) / tolerance(state[row % n]));
            }
        }
        System.arraycopy(state, 0, next, 0, ratesAt);
        for (int row = 0; row < 3 * n; row++) {
            double weight = step * Radau.STAGES[2][row / n];
            next[row % n] += weight * stageRates[row];
            for (int column = 1; column <= columns; column++) {
                next[column * n + row % n] -= weight * solved.get(row, column);
            }
        }
        System.arraycopy(stageRates, 2 * n, next, ratesAt, n);
        return change <= 0.01;
    }

    private void linearise(int stage, double time, double[] state, double step) {
        double[] weights = Radau.STAGES[stage];
        residual.inputs[0] = time + Radau.TIMES[stage] * step;
        System.arraycopy(state, 0, residual.inputs, 1, n);
        for (int row = 0; row < 3 * n; row++) {
            residual.inputs[1 + row % n] += step * weights[row / n] * stageRates[row];
        }
        System.arraycopy(stageRates, stage * n, residual.inputs, 1 + n, n);
        residual.evaluate(residuals, n);
        for (int i = 0; i < n; i++) {
            double[] slopes = residual.slopes(i);
            int row = stage * n + i;
            for (int unknown = 0; unknown < 3 * n; unknown++) {
                double byRate = unknown / n == stage ? slopes[1 + n + unknown % n] : 0;
                newton.set(row, unknown, byRate + step * weights[unknown / n] * slopes[1 + unknown % n]);
            }
            given.set(row, 0, residuals[i]);
            for (int c = 0; c < columns; c++) {
                double direct = c < residual.varying.length ? slopes[1 + 2 * n + residual.varying[c]] : 0;
                given.set(row, 1 + c, direct + Kernels.best().dot(slopes, 1, state, n * (1 + c), n));
            }
        }
    }
}
