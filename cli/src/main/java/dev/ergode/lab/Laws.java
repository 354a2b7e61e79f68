package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.dynamics.Hamiltonian;
import dev.ergode.dynamics.Pace;
import dev.ergode.dynamics.Walk;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.List;

/**
 * Unadjusted HMC on logistic ridge regression, with as many random unit rows as dimensions. Its error is the distance to a
 * chain that has the same momenta and a sixteenth of the step, which bounds the Wasserstein distance between the two.
 */
record Laws(long seed, Team team) {
    private static final double[] DIMENSIONS = {16, 32, 64, 128, 256, 512};
    private static final double[] STEPS = {2, 3, 4, 6, 8, 12, 16, 24, 32};
    private static final double ACCURACY = 0.01;
    private static final int FINER = 16;
    private static final int BURN_IN = 8;
    private static final int DRAWS = 24;

    Outcome run() {
        Chart.Line[] errors = new Chart.Line[DIMENSIONS.length];
        team.forEach(errors.length, i -> {
            Potential ridge = ridge((int) DIMENSIONS[i]);
            errors[i] = new Chart.Line(
                    "",
                    STEPS,
                    Arrays.stream(STEPS).map(steps -> error(ridge, (int) steps)).toArray());
        });
        double[] costs = Arrays.stream(errors)
                .mapToDouble(line -> Curves.crossing(line, ACCURACY))
                .toArray();
        double[] euclidean = Arrays.stream(DIMENSIONS)
                .map(d -> costs[0] * Math.sqrt(d / DIMENSIONS[0]))
                .toArray();
        Chart.Axis cost = new Chart.Axis("gradients for a trajectory", true);
        return Outcome.ofSlopes(List.of(
                new Chart(
                        "dimension",
                        new Chart.Axis("dimensions, for an error of 0.01", true),
                        cost,
                        List.of(
                                new Chart.Line("uhmc", DIMENSIONS, costs),
                                new Chart.Line("Euclidean bound", DIMENSIONS, euclidean))),
                new Chart(
                        "accuracy",
                        new Chart.Axis("error, in 512 dimensions", true),
                        cost,
                        List.of(new Chart.Line("uhmc", errors[errors.length - 1].ys(), STEPS)))));
    }

    private double error(Potential potential, int steps) {
        Walk coarse = walk(potential, steps);
        Walk fine = walk(potential, FINER * steps);
        double sum = 0;
        for (int i = -BURN_IN; i < DRAWS; i++) {
            coarse.next();
            fine.next();
            sum += i < 0 ? 0 : Statistics.squaredDistance(coarse.point().position, fine.point().position);
        }
        return Math.sqrt(sum / DRAWS);
    }

    private Walk walk(Potential potential, int steps) {
        return new Walk(
                Hamiltonian.leapfrog(potential.dimension(), false, Pace.ofSteps(steps)), potential, 1.0 / steps, seed);
    }

    /** |θ|² + Σ softplus(θ·x) − y·θ·x, for one thread. */
    private Potential ridge(int dimension) {
        RandomStream random = RandomStream.of(seed, dimension);
        Matrix rows = Matrix.byRows(dimension, dimension);
        double[] labels = new double[dimension];
        double[] row = new double[dimension];
        for (int i = 0; i < dimension; i++) {
            random.fillNormal(row);
            rows.setRow(i, row);
            rows.scaleRow(i, 1 / Math.sqrt(Kernels.best().dot(row, row)));
            labels[i] = random.below(2);
        }
        double[] scratch = new double[2 * Kernels.best().lanes()];
        return Potential.of(dimension, (theta, gradient) -> {
            Matrix logits = Matrix.of(theta).timesTransposed(rows);
            double loss = Kernels.best().logistic(logits.array(), logits.start(0), labels, scratch);
            logits.times(rows).copyRow(0, gradient);
            Kernels.best().axpy(2, theta, gradient);
            return loss + Kernels.best().dot(theta, theta);
        });
    }
}
