package dev.ergode.search;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The shape of the cloud that a chain fills, as a linear map that keeps volume. It lets the chain follow narrow valleys. */
final class Shape {
    // A chain takes some 2d steps to cross its cloud, and a covariance some 5d crossings.
    private static final int STEPS_PER_SQUARED_DIMENSION = 10;
    private static final int FEWEST_STEPS = 100;
    private static final int MOST_DIMENSIONS = 64;

    private final int dimension;
    private final List<double[]> points = new ArrayList<>();
    private Matrix root;

    Shape(int dimension) {
        this.dimension = dimension;
        root = Matrix.byRows(isLearnt() ? dimension : 0, dimension);
        for (int i = 0; i < root.rows(); i++) {
            root.set(i, i, 1);
        }
    }

    private boolean isLearnt() {
        return dimension <= MOST_DIMENSIONS;
    }

    double[] times(double[] vector) {
        return isLearnt() ? Matrix.of(vector).timesTransposed(root).row(0) : vector;
    }

    void add(double[] point) {
        if (isLearnt()) {
            points.add(point);
        }
        if (points.size() == FEWEST_STEPS + STEPS_PER_SQUARED_DIMENSION * dimension * dimension) {
            learn();
            points.clear();
        }
    }

    /** Half the new covariance and half the old, at equal volumes. */
    private void learn() {
        Matrix columns = Matrix.of(points.toArray(double[][]::new)).transposed();
        for (int i = 0; i < dimension; i++) {
            double[] column = columns.row(i);
            double mean = Statistics.mean(column);
            columns.setRow(i, Arrays.stream(column).map(x -> x - mean).toArray());
        }
        Cholesky cholesky = new Cholesky(dimension);
        if (cholesky.factor(columns.timesTransposed(columns))) {
            Matrix fresh = ofUnitVolume(cholesky);
            Matrix blend = fresh.timesTransposed(fresh);
            blend.addProduct(root, root.transposed());
            if (cholesky.factor(blend)) {
                root = ofUnitVolume(cholesky);
            }
        }
    }

    private Matrix ofUnitVolume(Cholesky cholesky) {
        Matrix lower = cholesky.lower();
        for (int i = 0; i < dimension; i++) {
            lower.scaleRow(i, Math.exp(-cholesky.logDeterminantOfLower() / dimension));
        }
        return lower;
    }
}
