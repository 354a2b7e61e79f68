package dev.ergode.benchmarks;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.space.Point;
import java.util.Arrays;

/** The validation errors of real learners on simulated data, with the plateaus, steps and roughness that those have. */
final class Learners {
    private static final int TRAINING = 100;
    private static final int ROWS = 260;
    private static final int INPUTS = 9;

    private final double[][] inputs = new double[ROWS][INPUTS];
    private final double[] targets = new double[ROWS];

    Learners(long seed) {
        RandomStream random = RandomStream.of(seed);
        double[] slopes = new double[INPUTS];
        Arrays.setAll(slopes, j -> (0.5 + random.uniform()) * Math.pow(0.7, j) / 2);
        for (int i = 0; i < ROWS; i++) {
            double[] x = inputs[i];
            random.fillNormal(x);
            targets[i] = 0.3 * Math.sin(2 * x[0]) + 0.2 * x[1] * x[2] + 0.5 * random.normal();
            for (int j = 0; j < INPUTS; j++) {
                targets[i] += slopes[j] * x[j];
            }
        }
    }

    /** Kernel ridge regression on the first inputs, refitted with less weight on residuals inside a tube or far outside it. */
    double kernelRidge(Point point) {
        double[][] kernel = new double[ROWS][TRAINING];
        int used = point.integer("inputs");
        double rate = point.real("rate");
        for (int i = 0; i < ROWS; i++) {
            double[] x = Arrays.copyOf(inputs[i], used);
            Arrays.setAll(kernel[i], j -> Math.exp(-rate * Statistics.squaredDistance(x, inputs[j])));
        }
        double[] predictions = new double[ROWS];
        for (int pass = 0; pass < 2; pass++) {
            Matrix system = Matrix.of(Arrays.copyOf(kernel, TRAINING));
            for (int i = 0; i < TRAINING; i++) {
                double residual = pass == 0 ? 1 : Math.abs(targets[i] - predictions[i]) / point.real("tube");
                system.set(i, i, 1 + point.real("ridge") * (residual + 1 / (0.05 + residual * residual)));
            }
            Matrix inverse = Cholesky.of(system).inverseOfLower();
            Matrix weights = Matrix.of(Arrays.copyOf(targets, TRAINING))
                    .timesTransposed(inverse)
                    .times(inverse);
            predictions = weights.timesTransposed(Matrix.of(kernel)).row(0);
        }
        return error(predictions);
    }

    /** Gradient boosting with stumps, whose thresholds lie on a grid. */
    double boosting(Point point) {
        double[] predictions = new double[ROWS];
        int bins = point.integer("bins");
        for (int round = 0; round < point.integer("rounds"); round++) {
            Stump best = new Stump(0, 0, 0, 0, -1);
            for (int split = 0; split < INPUTS * bins; split++) {
                double threshold = Statistics.normalQuantile((split % bins + 1.0) / (bins + 1));
                Stump stump = stump(split / bins, threshold, predictions, point.real("shrinkage"));
                best = stump.gain > best.gain ? stump : best;
            }
            for (int i = 0; i < ROWS; i++) {
                predictions[i] +=
                        point.real("rate") * (inputs[i][best.input] < best.threshold ? best.left : best.right);
            }
        }
        return error(predictions);
    }

    private record Stump(int input, double threshold, double left, double right, double gain) {}

    private Stump stump(int input, double threshold, double[] predictions, double shrinkage) {
        double[] sums = new double[2];
        double[] counts = {shrinkage, shrinkage};
        for (int i = 0; i < TRAINING; i++) {
            int side = inputs[i][input] < threshold ? 0 : 1;
            sums[side] += targets[i] - predictions[i];
            counts[side]++;
        }
        double left = sums[0] / counts[0];
        double right = sums[1] / counts[1];
        return new Stump(input, threshold, left, right, left * sums[0] + right * sums[1]);
    }

    private double error(double[] predictions) {
        double sum = 0;
        for (int i = TRAINING; i < ROWS; i++) {
            sum += Math.pow(predictions[i] - targets[i], 2);
        }
        return sum / (ROWS - TRAINING);
    }
}
