package dev.ergode.space;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;

/** Goes through the points of a space that has finitely many. */
public final class Lattice {
    private static final long MOST_VISITS = 5_000_000;

    private Lattice() {}

    /** The first snapped position that obeys the constraints and is wanted. A real parameter is only tried at its middle. */
    public static Optional<double[]> first(Cube cube, Predicate<double[]> wanted) {
        int[] order = cube.order();
        long[] digits = new long[order.length];
        for (long visit = 0; visit < MOST_VISITS; visit++) {
            double[] position = new double[digits.length];
            Arrays.setAll(position, axis -> unit(cube, axis, digits[axis]));
            if (cube.inequalities().holdAt(cube.snap(position)) && wanted.test(position)) {
                return Optional.of(position);
            }
            // An odometer whose last wheel turns fastest, and whose inactive wheels stand still.
            boolean[] active = cube.active(position);
            int wheel = firstHopeless(cube, order, position);
            for (int later = wheel + 1; later < order.length; later++) {
                digits[order[later]] = 0;
            }
            for (; wheel >= 0; wheel--) {
                int axis = order[wheel];
                if (active[axis]
                        && !cube.isReal(axis)
                        && ++digits[axis] < cube.domain(axis).size()) {
                    break;
                }
                digits[axis] = 0;
            }
            if (wheel < 0) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The first wheel from which on no setting of the later ones can obey the constraints; or else the last. */
    private static int firstHopeless(Cube cube, int[] order, double[] position) {
        if (cube.inequalities().holdAt(position)) {
            return order.length - 1;
        }
        boolean[] decided = new boolean[order.length];
        int wheel = 0;
        for (; wheel < order.length - 1; wheel++) {
            decided[order[wheel]] = true;
            if (!cube.inequalities().couldHold(position, decided)) {
                break;
            }
        }
        return wheel;
    }

    private static double unit(Cube cube, int axis, long digit) {
        return switch (cube.domain(axis)) {
            case Domain.Choices choices -> (digit + 0.5) / choices.size();
            case Domain.Range range -> cube.isReal(axis) ? Cube.MIDDLE : range.unitOf(range.low() + digit);
        };
    }
}
