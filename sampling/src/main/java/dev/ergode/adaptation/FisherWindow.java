package dev.ergode.adaptation;

import dev.ergode.dynamics.Metric;
import dev.ergode.model.Point;
import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The draws and gradients of the last two segments of warm-up, and the metric under which they look most like a
 * standard normal's in Fisher divergence (Seyboldt, Carlson and Carpenter 2026). Without gradients it is their covariance.
 */
final class FisherWindow {
    private static final int MIN_DRAWS = 3;
    private static final int MIN_LOW_RANK_DRAWS = 16;

    // The low-rank estimate solves eigenproblems of order min(dimension, 2 · draws), and stores draws × dimension
    // twice.
    static final int MAX_ORDER = 256;
    private static final int MAX_STORED_VALUES = 1 << 21;

    private static final double SHRINKAGE = 0.05;

    private final int dimension;
    private final int capacity;
    private final boolean fromGradients;
    private final Deque<double[]> positions = new ArrayDeque<>();
    private final Deque<double[]> gradients = new ArrayDeque<>();
    private Spread window;
    private Spread segment;

    private record Spread(Moments positions, Moments gradients) {
        Spread(int dimension) {
            this(new Moments(dimension), new Moments(dimension));
        }

        void add(Point point) {
            positions.add(point.position);
            gradients.add(point.gradient);
        }
    }

    FisherWindow(int dimension, boolean lowRank, boolean fromGradients) {
        this.dimension = dimension;
        this.fromGradients = fromGradients;
        int affordable =
                Math.min(dimension <= MAX_ORDER ? 4 * MAX_ORDER : MAX_ORDER / 2, MAX_STORED_VALUES / dimension);
        capacity = lowRank && dimension > 1 && affordable >= MIN_LOW_RANK_DRAWS ? affordable : 0;
        window = new Spread(dimension);
        segment = new Spread(dimension);
    }

    void add(Point point) {
        window.add(point);
        segment.add(point);
        if (capacity > 0) {
            keepLast(capacity - 1);
            positions.addLast(point.position.clone());
            gradients.addLast(point.gradient.clone());
        }
    }

    /** Drops the older segment, and starts a new one. */
    void nextSegment() {
        window = segment;
        segment = new Spread(dimension);
        keepLast(window.positions.count());
    }

    /** The best metric for the window, with the old one's parts wherever the window cannot tell. */
    Metric estimate(Metric old) {
        if (window.positions.count() < MIN_DRAWS) {
            return old;
        }
        double[] scales = old.scales().clone();
        double[] inverses = new double[dimension];
        for (int i = 0; i < dimension; i++) {
            double spread = window.positions.sd(i);
            double steepness = fromGradients ? window.gradients.sd(i) : 0;
            // Where the density is flat or exponential the gradient is constant, and only the draws have a scale.
            double scale = steepness == 0 ? spread : Math.sqrt(spread) / Math.sqrt(steepness);
            if (scale > 0 && Double.isFinite(scale)) {
                scales[i] = scale;
            }
            inverses[i] = 1 / scales[i];
        }
        if (positions.size() < MIN_LOW_RANK_DRAWS) {
            return Metric.diagonal(scales, fromGradients);
        }
        try {
            Matrix draws = centred(positions, inverses);
            return fromGradients
                    ? LowRank.estimate(scales, draws, centred(gradients, scales))
                    : ofCovariance(scales, draws);
        } catch (ArithmeticException failedDecomposition) {
            return Metric.diagonal(scales, fromGradients);
        }
    }

    /** The correlations of few draws are mostly chance, so they are shrunk; and are not worth finding in many dimensions. */
    private Metric ofCovariance(double[] scales, Matrix draws) {
        if (dimension > MAX_ORDER || draws.rows() < 2 * dimension) {
            return Metric.diagonal(scales, false);
        }
        Decompositions.Eigen eigen =
                Decompositions.symmetricEigen(draws.transposed().times(draws));
        double added = SHRINKAGE * dimension;
        double[] stretches = Arrays.stream(eigen.values())
                .map(sum -> Math.sqrt((Math.max(0, sum) + added) / (draws.rows() + added)))
                .toArray();
        return new Metric(scales, eigen.vectors(), stretches, false);
    }

    private Matrix centred(Deque<double[]> rows, double[] factors) {
        double[] mean = new double[dimension];
        for (double[] row : rows) {
            Kernels.best().axpy(1.0 / rows.size(), row, mean);
        }
        Matrix matrix = Matrix.byRows(rows.size(), dimension);
        int index = 0;
        for (double[] row : rows) {
            int from = matrix.start(index++);
            for (int i = 0; i < dimension; i++) {
                matrix.array()[from + i] = (row[i] - mean[i]) * factors[i];
            }
        }
        return matrix;
    }

    private void keepLast(int count) {
        while (positions.size() > count) {
            positions.removeFirst();
            gradients.removeFirst();
        }
    }

    void write(StateWriter out) throws IOException {
        for (Moments moments : allMoments()) {
            moments.write(out);
        }
        out.writeInt(positions.size());
        for (double[] position : positions) {
            out.writeDoubles(position);
        }
        for (double[] gradient : gradients) {
            out.writeDoubles(gradient);
        }
    }

    void read(StateReader in) throws IOException {
        for (Moments moments : allMoments()) {
            moments.read(in);
        }
        int count = in.readInt();
        for (int i = 0; i < 2 * count; i++) {
            (i < count ? positions : gradients).addLast(in.readDoubles());
        }
    }

    private Moments[] allMoments() {
        return new Moments[] {window.positions, window.gradients, segment.positions, segment.gradients};
    }
}
