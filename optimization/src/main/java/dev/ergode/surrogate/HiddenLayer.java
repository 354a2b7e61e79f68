package dev.ergode.surrogate;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;

/**
 * The units of a {@link Network}, on offsets from the sample's centre. Its tanh units see all inputs, and are trained.
 * Beside them stand fixed ones: a constant and, if it is rich, the squared distance, the first powers of each input,
 * and the {@link LocalUnits}.
 */
final class HiddenLayer {
    private static final Kernels KERNELS = Kernels.best();
    private static final int RICH_UNITS = 32;
    private static final int BARE_UNITS = 96;
    private static final int MOST_POWERS = 6;
    private static final int POWER_UNITS = 400;
    private static final int MOST_LOCAL_UNITS = 150;
    // Small weights give nearly odd units, from which only the fixed ones beside them can make a bowl.
    private static final double RICH_FIRST_SD = 0.5;
    private static final double BARE_FIRST_SD = 2;

    private static final double WEIGHT_DECAY = 0.3;

    private static final double LARGEST_BARE_PRECISION = 3e-4;
    private static final double LARGEST_LOCAL_PRECISION = 1e-5;
    private static final double SLOPE_TIE = 30;

    private final double[] centre;
    private final double scale;
    private final int dimension;
    private final int count;
    private final int powers;
    private final LocalUnits local;
    /** A row for each input, and a last one for the biases. */
    private final Matrix weights;

    HiddenLayer(Sample sample, boolean rich) {
        centre = sample.centre();
        scale = 1 / sample.reach();
        dimension = sample.dimension();
        count = rich ? RICH_UNITS : BARE_UNITS;
        powers = rich ? Math.clamp(POWER_UNITS / dimension, 1, MOST_POWERS) : 0;
        // Under noise, what is left near the centre is that noise.
        local = new LocalUnits(sample, rich && !sample.noisy() ? Math.min(MOST_LOCAL_UNITS, sample.size()) : 0);
        weights = Matrix.byRows(dimension + 1, count);
        RandomStream random = RandomStream.of(0);
        double[] first = new double[(dimension + 1) * count];
        Arrays.setAll(first, _ -> (rich ? RICH_FIRST_SD : BARE_FIRST_SD) * random.normal());
        setWeights(first);
    }

    /** The sizes of the groups of units that share a prior, in their order. */
    int[] groups() {
        int[] groups = new int[3 + powers];
        Arrays.fill(groups, dimension);
        groups[0] = count;
        groups[1] = 2;
        groups[2 + powers] = local.count;
        return groups;
    }

    /**
     * Keeps the evidence from calling all that it sees noise, from which a search would never recover. Near a minimum it
     * would also call for no slope, so the slope's prior is tied to the curvature's.
     */
    double[] withRoomToMove(double[] precisions) {
        precisions[2 + powers] = Math.min(precisions[2 + powers], LARGEST_LOCAL_PRECISION);
        if (powers == 0) {
            Arrays.setAll(precisions, group -> Math.min(precisions[group], LARGEST_BARE_PRECISION));
        } else if (powers > 1) {
            precisions[2] = Math.min(precisions[2], SLOPE_TIE * Math.min(precisions[3], dimension * precisions[1]));
        }
        return precisions;
    }

    double[] weights() {
        return flat(weights);
    }

    void setWeights(double[] values) {
        fill(weights, values);
    }

    /** A row for each point. */
    Matrix outputs(double[][] points) {
        Matrix inputs = inputs(points);
        Matrix tanhs = tanhs(inputs, weights);
        Matrix radials = local.outputs(points);
        Matrix outputs = Matrix.byRows(points.length, firstLocal() + local.count);
        double[] out = outputs.array();
        double[] offsets = inputs.array();
        double stretch = Math.sqrt(dimension);
        for (int row = 0; row < points.length; row++) {
            int at = outputs.start(row) + count;
            int in = inputs.start(row);
            System.arraycopy(tanhs.array(), tanhs.start(row), out, at - count, count);
            System.arraycopy(radials.array(), radials.start(row), out, outputs.start(row) + firstLocal(), local.count);
            out[at] = 1;
            out[at + 1] = powers > 0 ? KERNELS.dot(offsets, in, offsets, in, dimension) : 0;
            for (int power = 0, to = at + 2; power < powers; power++, to += dimension) {
                double factor = stretch / (power + 1);
                for (int j = 0; j < dimension; j++) {
                    out[to + j] = factor * offsets[in + j] * (power == 0 ? 1 : out[to - dimension + j]);
                }
            }
        }
        return outputs;
    }

    /** Turns derivatives by the units at a point into those by the point. */
    void pullBack(double[] point, double[] outputs, double[] byUnit, double[] gradient) {
        double[] bySum = new double[count];
        Arrays.setAll(bySum, k -> byUnit[k] * (1 - outputs[k] * outputs[k]));
        for (int j = 0; j < dimension; j++) {
            double slope = KERNELS.dot(weights.array(), weights.start(j), bySum, 0, count);
            slope += powers > 0 ? 2 * (point[j] - centre[j]) * scale * byUnit[count + 1] : 0;
            for (int power = 0, at = count + 2 + j; power < powers; power++, at += dimension) {
                slope += byUnit[at] * Math.sqrt(dimension) * (power == 0 ? 1 : outputs[at - dimension]);
            }
            gradient[j] = slope * scale;
        }
        local.pullBack(point, Arrays.copyOfRange(byUnit, firstLocal(), byUnit.length), gradient);
    }

    private int firstLocal() {
        return count + 2 + powers * dimension;
    }

    /** The weights after some steps of back-propagation, with the output layer held still. */
    double[] trained(double[][] points, double[] trust, OutputLayer output, double[] targets, int steps) {
        Matrix inputs = inputs(points);
        Matrix transposed = inputs.transposed();
        Matrix tried = Matrix.byRows(dimension + 1, count);
        double[] heads = output.weights();
        double[] wanted = output.fitted();
        Matrix before = tanhs(inputs, weights);
        Arrays.setAll(
                wanted, i -> targets[i] - wanted[i] + KERNELS.dot(before.array(), before.start(i), heads, 0, count));
        double precision = 1 / (output.noise() * output.noise());
        Lbfgs.Objective loss = (values, gradient) -> {
            fill(tried, values);
            Matrix tanhs = tanhs(inputs, tried);
            double[] slopes = tanhs.array();
            double sum = 0;
            for (int row = 0; row < points.length; row++) {
                int at = tanhs.start(row);
                double error = KERNELS.dot(slopes, at, heads, 0, count) - wanted[row];
                double pull = trust[row] * trust[row] * error;
                sum += pull * error;
                for (int k = 0; k < count; k++) {
                    slopes[at + k] = precision * pull * heads[k] * (1 - slopes[at + k] * slopes[at + k]);
                }
            }
            System.arraycopy(flat(transposed.times(tanhs)), 0, gradient, 0, gradient.length);
            KERNELS.axpy(WEIGHT_DECAY, values, gradient);
            return (precision * sum + WEIGHT_DECAY * KERNELS.dot(values, values)) / 2;
        };
        double[] start = weights();
        double[] diagonal = new double[start.length];
        double curvature = precision * KERNELS.dot(trust, trust) / dimension;
        Arrays.setAll(diagonal, i -> 1 / (WEIGHT_DECAY + curvature * count * heads[i % count] * heads[i % count]));
        return Lbfgs.descend(loss, start, diagonal, steps, 0).position();
    }

    private Matrix inputs(double[][] points) {
        Matrix inputs = Matrix.byRows(points.length, dimension + 1);
        double[] out = inputs.array();
        for (int row = 0; row < points.length; row++) {
            int at = inputs.start(row);
            for (int j = 0; j < dimension; j++) {
                out[at + j] = (points[row][j] - centre[j]) * scale;
            }
            out[at + dimension] = 1;
        }
        return inputs;
    }

    private static Matrix tanhs(Matrix inputs, Matrix weights) {
        Matrix sums = inputs.times(weights);
        double[] values = sums.array();
        int from = sums.start(0);
        int to = sums.start(sums.rows());
        for (int i = from; i < to; i++) {
            values[i] *= 2;
        }
        KERNELS.exp(values, from, to - from);
        for (int i = from; i < to; i++) {
            values[i] = 1 - 2 / (values[i] + 1);
        }
        return sums;
    }

    private static void fill(Matrix matrix, double[] values) {
        for (int row = 0; row < matrix.rows(); row++) {
            System.arraycopy(values, row * matrix.columns(), matrix.array(), matrix.start(row), matrix.columns());
        }
    }

    private static double[] flat(Matrix matrix) {
        double[] values = new double[matrix.rows() * matrix.columns()];
        for (int row = 0; row < matrix.rows(); row++) {
            System.arraycopy(matrix.array(), matrix.start(row), values, row * matrix.columns(), matrix.columns());
        }
        return values;
    }
}
