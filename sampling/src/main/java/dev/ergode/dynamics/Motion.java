package dev.ergode.dynamics;

import dev.ergode.model.Walls;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;

/**
 * A moving point as the walls see it: normal · position and normal · velocity for each. Finding the next wall, and bouncing
 * off it, then take time in proportion to the walls alone.
 *
 * <p>A spring of stiffness ω² may pull the point to the origin. Its clock is then τ = (2/ω)·tan(ωt/2), in which the orbit is
 * rational, so that no step needs trigonometry. The curve is ω²/4; at 0, τ is the time and the path is straight.
 */
final class Motion {
    private static final Kernels KERNELS = Kernels.best();
    // Only the walls within this many usual free paths are looked at closely.
    private static final double HORIZON_PATHS = 2.5;
    private static final double HORIZON_MEMORY = 0.9;

    private final Walls walls;
    private final Matrix point;
    private final Matrix state;
    private final double[] values;
    private final double[] limits;
    private final int second;
    private final long[] marks;
    private double horizon;
    private int wall;

    Motion(Walls walls) {
        this.walls = walls;
        point = Matrix.byRows(2, walls.dimension());
        state = Matrix.byRows(2, walls.count());
        values = state.array();
        limits = walls.limits().array();
        second = state.start(1);
        marks = new long[Math.ceilDiv(state.width(), Long.SIZE)];
    }

    void place(double[] position, double[] velocity) {
        point.setRow(0, position);
        point.setRow(1, velocity);
        state.clearRows(Matrix.ROW_GROUP);
        KERNELS.addProductWithTranspose(point, 2, walls.normals(), state);
        horizon = 2 * HORIZON_PATHS / walls.dimension();
    }

    /** Turns the velocity to one axis. */
    void aim(int axis) {
        Matrix columns = walls.transposed();
        System.arraycopy(columns.array(), columns.start(axis), values, second, walls.count());
    }

    /** The wall that {@link #nextHit} found, or −1 if it found none. */
    int wall() {
        return wall;
    }

    /** The time to the first wall, forwards or with a direction of −1 backwards; or the limit, if that is sooner. */
    double nextHit(double direction, double limit, double curve) {
        for (double ahead = Math.min(horizon, limit); ; ahead = Math.min(2 * ahead, limit)) {
            double hit = firstHit(direction, ahead, curve);
            if (wall >= 0) {
                horizon = Math.max(HORIZON_MEMORY * horizon + (1 - HORIZON_MEMORY) * HORIZON_PATHS * hit, 1e-9);
            }
            if (wall >= 0 || !(ahead < limit)) {
                return hit;
            }
        }
    }

    private double firstHit(double direction, double within, double curve) {
        KERNELS.markOutside(state, direction * within, curve * within * within, walls.limits(), marks);
        double first = within;
        wall = -1;
        for (int word = 0; word < marks.length; word++) {
            for (long bits = marks[word]; bits != 0; bits &= bits - 1) {
                int index = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                double value = values[Matrix.ORIGIN + index];
                double rate = direction * values[second + index];
                double time = Math.min(
                        crossing(value, rate, limits[second + index], curve),
                        crossing(-value, -rate, -limits[Matrix.ORIGIN + index], curve));
                if (time < first) {
                    first = time;
                    wall = index;
                }
            }
        }
        return first;
    }

    /** When a value first rises through a limit. One that rounding has left outside does so at once, unless it falls. */
    private static double crossing(double value, double rate, double limit, double curve) {
        double room = Math.max(limit - value, 0);
        if (curve == 0) {
            return rate > 0 ? room / rate : Double.POSITIVE_INFINITY;
        }
        double discriminant = rate * rate - 4 * curve * room * (limit + value);
        boolean arrives = discriminant > 0 && (rate > 0 || limit + value < 0);
        return arrives ? 2 * room / (rate + Math.sqrt(discriminant)) : Double.POSITIVE_INFINITY;
    }

    /** Moves on in a straight line. */
    void advance(double time) {
        KERNELS.axpy(time, values, second, values, Matrix.ORIGIN, walls.count());
    }

    /**
     * Moves on to the wall that was found, and bounces off it. Returns the multiple of its normal that the velocity gains.
     *
     * @param pushes has, in the row given, that normal's product with each
     */
    double bounce(double time, double curve, Matrix pushes, int row) {
        double shrink = 1 / (1 + curve * time * time);
        double keep = 2 * shrink - 1;
        double back = 4 * curve * time * shrink;
        double rate = keep * values[second + wall] - back * values[Matrix.ORIGIN + wall];
        double kick = -2 * rate / pushes.array()[pushes.start(row) + wall];
        KERNELS.coast(state, keep, time * shrink, back, kick, pushes, row);
        return kick;
    }
}
