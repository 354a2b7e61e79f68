package dev.ergode.search;

import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.RandomStream;
import dev.ergode.space.Cube;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The box around a centre in which the surrogate is trusted: proposals in it, and descent of a cost within it. */
final class Region {
    // In high dimensions a step that changes about this many coordinates does better than one that changes all.
    private static final double CHANGED_AXES = 20;

    private static final double CONSTRAINT_STIFFNESS = 1e5;

    // The descent keeps inside the box by moving along sines. It starts this far from their flat ends.
    private static final double EDGE = 1e-4;

    final double[] centre;

    private final Cube cube;
    /** Half the side along each ordered axis. */
    private final double[] reaches;

    /** @param lengths for each feature; the sides are in proportion to them */
    Region(Cube cube, double[] centre, double reach, double[] lengths) {
        this.cube = cube;
        this.centre = centre;
        double logMean = IntStream.range(0, centre.length)
                .filter(cube::isOrdered)
                .mapToDouble(axis -> Math.log(lengths[cube.feature(axis)]))
                .average()
                .orElse(0);
        reaches = new double[centre.length];
        for (int axis = 0; axis < reaches.length; axis++) {
            if (cube.isOrdered(axis)) {
                // An integer can always reach its neighbours.
                reaches[axis] = Math.max(
                        reach * lengths[cube.feature(axis)] / Math.exp(logMean),
                        1.5 / cube.domain(axis).size());
            }
        }
    }

    /** A normal step from the centre, whose sd is a share of the reach. Now and then it changes a choice. */
    double[] step(double share, RandomStream random) {
        double[] position = centre.clone();
        for (int axis = 0; axis < position.length; axis++) {
            if (!cube.isOrdered(axis)) {
                position[axis] = random.uniform() * position.length < 0.5 ? random.uniform() : position[axis];
            } else if (position.length <= CHANGED_AXES || random.uniform() * position.length < CHANGED_AXES) {
                position[axis] += share * reaches[axis] * random.normal();
            }
        }
        return position;
    }

    /** The centre with one coordinate moved anywhere, and with new values for the parameters that this brings in. */
    double[] leap(RandomStream random) {
        double[] position = centre.clone();
        position[random.below(position.length)] = random.uniform();
        boolean[] active = cube.active(centre);
        Arrays.setAll(position, axis -> active[axis] ? position[axis] : random.uniform());
        return position;
    }

    void confine(double[] position) {
        for (int axis = 0; axis < position.length; axis++) {
            if (cube.isOrdered(axis)) {
                position[axis] = Math.clamp(
                        position[axis], centre[axis] - 0.99 * reaches[axis], centre[axis] + 0.99 * reaches[axis]);
            }
        }
    }

    boolean contains(double[] position) {
        return IntStream.range(0, position.length)
                .allMatch(axis -> Math.abs(position[axis] - centre[axis]) <= reaches[axis] * 1.001);
    }

    /** Descends from a snapped position: with integers as reals, and then again with them rounded. Not snapped. */
    double[] descend(Cost cost, double[] start, int evaluations, double tolerance) {
        boolean[] active = cube.active(start);
        int[] ordered = IntStream.range(0, start.length)
                .filter(axis -> active[axis] && cube.isOrdered(axis))
                .toArray();
        int[] reals = Arrays.stream(ordered).filter(cube::isReal).toArray();
        double[] end = descend(cost, start, ordered, evaluations, tolerance);
        return reals.length == ordered.length ? end : descend(cost, cube.snap(end), reals, evaluations / 2, tolerance);
    }

    private double[] descend(Cost cost, double[] start, int[] axes, int evaluations, double tolerance) {
        if (axes.length == 0) {
            return start.clone();
        }
        double[] middles = new double[axes.length];
        double[] halves = new double[axes.length];
        double[] angles = new double[axes.length];
        for (int k = 0; k < axes.length; k++) {
            int axis = axes[k];
            // A start outside the region has a reach of its own.
            double around = Math.abs(start[axis] - centre[axis]) > reaches[axis] ? start[axis] : centre[axis];
            double low = Math.max(0, around - reaches[axis]);
            double high = Math.min(1, around + reaches[axis]);
            middles[k] = (low + high) / 2;
            halves[k] = (high - low) / 2;
            angles[k] = Math.asin(Math.clamp((start[axis] - middles[k]) / halves[k], EDGE - 1, 1 - EDGE));
        }
        double[] position = start.clone();
        double[] slopes = new double[start.length];
        Lbfgs.Objective objective = (at, gradient) -> {
            for (int k = 0; k < axes.length; k++) {
                position[axes[k]] = middles[k] + halves[k] * Math.sin(at[k]);
            }
            Arrays.fill(slopes, 0);
            double value =
                    cost.at(position, slopes) + cube.inequalities().penalty(position, CONSTRAINT_STIFFNESS, slopes);
            Arrays.setAll(gradient, k -> slopes[axes[k]] * halves[k] * Math.cos(at[k]));
            return value;
        };
        double[] diagonal = new double[axes.length];
        Arrays.fill(diagonal, 0.1);
        double[] found = Lbfgs.descend(objective, angles, diagonal, evaluations, tolerance)
                .position();
        for (int k = 0; k < axes.length; k++) {
            double unit = middles[k] + halves[k] * Math.sin(found[k]);
            // An optimum on a bound is only approached; give the bound itself.
            position[axes[k]] = Math.min(unit, 1 - unit) < EDGE * halves[k] ? Math.rint(unit) : unit;
        }
        return position;
    }
}
