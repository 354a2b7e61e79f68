package dev.ergode.posterior;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;
import java.util.List;

/** A cheap stand-in for the posterior's energy, at the prior's positions. */
public interface Surface {
    /** So much that no guard acts. */
    double BLIND_TRUST = 1e30;

    /** A new evaluator of the energy and its gradient, which rises where the error may exceed the trust. */
    Batch evaluator(double trust);

    /** The same, for a caller that reads no gradient. */
    default Batch valuer(double trust) {
        return evaluator(trust);
    }

    /** False where it takes the density for zero. */
    default boolean allows(double[] position) {
        return true;
    }

    /** False only where it is sure that the density is zero. */
    default boolean mayAllow(double[] position) {
        return allows(position);
    }

    /** Allowed points for at least this many chains to start from, some of them in each mode that has mass. */
    List<double[]> starts(int count, RandomStream random);

    /** Roughly how far the mass extends along each axis. */
    double[] scales();

    static Point at(double[] position) {
        Point point = new Point(position.length);
        System.arraycopy(position, 0, point.position, 0, position.length);
        return point;
    }

    default double[] energies(List<double[]> positions, double trust) {
        Point[] points = positions.stream().map(Surface::at).toArray(Point[]::new);
        valuer(trust).evaluate(points, points.length);
        return Arrays.stream(points).mapToDouble(point -> point.value).toArray();
    }
}
