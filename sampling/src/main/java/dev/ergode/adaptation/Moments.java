package dev.ergode.adaptation;

import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;

/** Running sums of squared deviations of a vector's elements, by Welford's method. */
final class Moments {
    private final double[] means;
    private final double[] squares;
    private int count;

    Moments(int dimension) {
        means = new double[dimension];
        squares = new double[dimension];
    }

    void add(double[] values) {
        double share = 1.0 / ++count;
        for (int i = 0; i < values.length; i++) {
            double gap = values[i] - means[i];
            means[i] += gap * share;
            squares[i] += gap * (values[i] - means[i]);
        }
    }

    int count() {
        return count;
    }

    double sd(int element) {
        return Math.sqrt(squares[element] / (count - 1));
    }

    void write(StateWriter out) throws IOException {
        out.writeInt(count);
        out.writeDoubles(means);
        out.writeDoubles(squares);
    }

    void read(StateReader in) throws IOException {
        count = in.readInt();
        in.readDoubles(means);
        in.readDoubles(squares);
    }
}
