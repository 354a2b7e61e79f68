package dev.ergode.stan.solve;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * The implicit Radau IIA method of order 5, with the error estimate of Hairer and Wanner (1996, IV.8). Newton's method
 * finds the values at the stages; the derivatives' equations are linear, and take one more solution.
 */
final class Radau {
    private static final double ROOT = Math.sqrt(6);
    static final double[] TIMES = {(4 - ROOT) / 10, (4 + ROOT) / 10, 1};
    static final double[][] STAGES = {
        {(88 - 7 * ROOT) / 360, (296 - 169 * ROOT) / 1800, (-2 + 3 * ROOT) / 225},
        {(296 + 169 * ROOT) / 1800, (88 + 7 * ROOT) / 360, (-2 - 3 * ROOT) / 225},
        {(16 - ROOT) / 36, (16 + ROOT) / 36, 1.0 / 9}
    };
    private static final double GAMMA = (6 + Math.cbrt(81) - Math.cbrt(9)) / 30;
    private static final double[] ERRORS = {(-13 - 7 * ROOT) / 3, (-13 + 7 * ROOT) / 3, -1.0 / 3};
    private static final int MAX_ITERATIONS = 8;

    private final Sensitivities system;
    private final int n;
    private final double relative;
    private final double absolute;
    private final double[] startRates;
    private final double[] stageState;
    private final double[][] rates;
    private final double[][] moves;
    private final DMatrixRMaj newton;
    private final DMatrixRMaj filter;
    private final DMatrixRMaj given = new DMatrixRMaj();
    private final DMatrixRMaj solved = new DMatrixRMaj();
    private final LinearSolverDense<DMatrixRMaj> solver;

    Radau(Sensitivities system, Tolerances tolerances) {
        this.system = system;
        n = system.n;
        // The estimate is of order 3, and so far above the error when both are small.
        relative = Math.max(tolerances.relative(), 0.03 * Math.pow(tolerances.relative(), 2.0 / 3));
        absolute = tolerances.absolute() * relative / tolerances.relative();
        startRates = new double[system.size];
        stageState = new double[n];
        rates = new double[3][system.size];
        moves = new double[3][system.size];
        newton = new DMatrixRMaj(3 * n, 3 * n);
        filter = new DMatrixRMaj(n, n);
        solver = LinearSolverFactory_DDRM.lu(3 * n);
    }

    /** Writes the next state, and returns its error in tolerances. */
    double attempt(double time, double[] state, double step, double[] next) {
        system.evaluate(time, state, startRates);
        system.differentiate();
        system.derivativeRates(state, startRates);
        for (int stage = 0; stage < 3; stage++) {
            Arrays.fill(moves[stage], 0);
            setColumns(stage, step);
        }
        Arrays.setAll(filter.data, at -> (at % (n + 1) == 0 ? 1 : 0) - step * GAMMA * system.jacobian[at]);
        if (!findValues(time, state, step)) {
            return Double.NaN;
        }
        if (system.columns > 0) {
            for (int stage = 0; stage < 3; stage++) {
                evaluate(stage, time, state, step);
                system.differentiate();
                system.derivativeRates(state, rates[stage]);
                setColumns(stage, step);
            }
            solver.setA(newton);
            correct(step, 1, system.columns, state);
        }
        Arrays.setAll(next, i -> state[i] + moves[2][i]);
        return error(state, step, next);
    }

    private void setColumns(int stage, double step) {
        for (int row = 0; row < 3 * n; row++) {
            for (int j = 0; j < n; j++) {
                int column = stage * n + j;
                newton.set(
                        row,
                        column,
                        (row == column ? 1 : 0) - step * STAGES[row / n][stage] * system.jacobian[row % n * n + j]);
            }
        }
    }

    private void evaluate(int stage, double time, double[] state, double step) {
        Arrays.setAll(stageState, i -> state[i] + moves[stage][i]);
        system.evaluate(time + TIMES[stage] * step, stageState, rates[stage]);
    }

    private boolean findValues(double time, double[] state, double step) {
        solver.setA(newton);
        double last = Double.POSITIVE_INFINITY;
        for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
            for (int stage = 0; stage < 3; stage++) {
                evaluate(stage, time, state, step);
            }
            double change = correct(step, 0, 1, state);
            if (change < Math.min(0.01, Math.sqrt(relative)) || !(change < last)) {
                return change < 0.01;
            }
            last = change;
        }
        return false;
    }

    /** One Newton step for some blocks of n in the state. Returns its size in tolerances. */
    private double correct(double step, int firstBlock, int blocks, double[] state) {
        given.reshape(3 * n, blocks);
        for (int row = 0; row < 3 * n; row++) {
            double[] weights = STAGES[row / n];
            for (int block = 0, i = firstBlock * n + row % n; block < blocks; block++, i += n) {
                given.set(
                        row,
                        block,
                        step * (weights[0] * rates[0][i] + weights[1] * rates[1][i] + weights[2] * rates[2][i])
                                - moves[row / n][i]);
            }
        }
        solver.solve(given, solved);
        double size = 0;
        for (int row = 0; row < 3 * n; row++) {
            for (int block = 0, i = firstBlock * n + row % n; block < blocks; block++, i += n) {
                moves[row / n][i] += solved.get(row, block);
                size = Math.max(size, Math.abs(solved.get(row, block)) / (absolute + relative * Math.abs(state[i])));
            }
        }
        return size;
    }

    private double error(double[] state, double step, double[] next) {
        given.reshape(n, 1 + system.columns);
        for (int i = 0; i < state.length; i++) {
            given.set(
                    i % n,
                    i / n,
                    GAMMA
                            * (step * startRates[i]
                                    + ERRORS[0] * moves[0][i]
                                    + ERRORS[1] * moves[1][i]
                                    + ERRORS[2] * moves[2][i]));
        }
        solver.setA(filter);
        solver.solve(given, solved);
        double error = 0;
        for (int i = 0; i < state.length; i++) {
            error = Math.max(
                    error,
                    Math.abs(solved.get(i % n, i / n))
                            / (absolute + relative * Math.max(Math.abs(state[i]), Math.abs(next[i]))));
        }
        return error;
    }
}
