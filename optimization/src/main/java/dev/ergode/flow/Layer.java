package dev.ergode.flow;

import dev.ergode.numerics.Matrix;
import java.util.Arrays;

/** One step of the flow: x + Aᵀ(ψ(Ax) − Ax), for orthonormal rows A and a spline ψ along each. It maps rows in place. */
final class Layer {
    private final Matrix directions;
    private final Matrix transposed;
    private final Spline[] splines;

    Layer(Matrix points, Matrix directions, double bandwidth, double damping) {
        this.directions = directions;
        this.transposed = directions.transposed();
        Matrix projections = points.times(transposed).transposed();
        splines = new Spline[directions.rows()];
        for (int k = 0; k < splines.length; k++) {
            double[] sorted = projections.row(k);
            Arrays.sort(sorted);
            splines[k] = Spline.gaussianising(sorted, bandwidth, damping);
        }
    }

    /** Adds each row's log determinant. */
    void forward(Matrix points, double[] logDeterminants) {
        Matrix shifts = points.times(transposed);
        double[] values = shifts.array();
        double[] derivatives = new double[2];
        for (int row = 0; row < points.rows(); row++) {
            double product = 1;
            for (int k = 0, at = shifts.start(row); k < splines.length; k++) {
                values[at + k] = splines[k].apply(values[at + k], derivatives) - values[at + k];
                product *= derivatives[0];
                // One log serves several slopes, but no more than cannot overflow.
                if (k % 16 == 15 || k == splines.length - 1) {
                    logDeterminants[row] += Math.log(product);
                    product = 1;
                }
            }
        }
        points.addProduct(shifts, directions);
    }

    void inverse(Matrix points) {
        Matrix shifts = points.times(transposed);
        double[] values = shifts.array();
        for (int row = 0; row < points.rows(); row++) {
            for (int k = 0, at = shifts.start(row); k < splines.length; k++) {
                values[at + k] = splines[k].invert(values[at + k]) - values[at + k];
            }
        }
        points.addProduct(shifts, directions);
    }

    /** Turns the log density's gradient after this layer into that before it, given the one row that went in. */
    void pullBack(double[] input, Matrix gradient) {
        Matrix projections = Matrix.of(input).times(transposed);
        Matrix along = gradient.times(transposed);
        double[] derivatives = new double[2];
        for (int k = 0; k < splines.length; k++) {
            splines[k].apply(projections.get(0, k), derivatives);
            along.set(0, k, (derivatives[0] - 1) * along.get(0, k) + derivatives[1]);
        }
        gradient.addProduct(along, directions);
    }
}
