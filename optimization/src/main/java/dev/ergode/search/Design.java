package dev.ergode.search;

import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.space.Cube;
import dev.ergode.space.Lattice;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Points that need no model: a Latin hypercube to start with, and points far from all others when nothing is known. */
final class Design {
    private static final double POINTS_PER_AXIS = 1.8;

    // Few optima lie near the bounds, and the search can still go there.
    private static final double INNER_SHARE = 0.8;

    private static final int SPREAD_CANDIDATES = 30;
    private static final int SPREAD_NEIGHBOURS = 500;

    private final Cube cube;
    private final Settings settings;
    private final int size;

    Design(Cube cube, Settings settings) {
        this.cube = cube;
        this.settings = settings;
        int free = (int) IntStream.range(0, cube.dimension())
                .filter(axis -> !cube.isFixed(axis))
                .count();
        int wanted = settings.plain() ? 2 * free : (int) (POINTS_PER_AXIS * free) + 2;
        size = Math.max(3, settings.budget() == 0 ? wanted : Math.min(wanted, settings.budget() / 3));
    }

    int size() {
        return size;
    }

    /** The next of the design's points. Outside the plain loop, the first is the middle of the space. */
    Optional<double[]> next(History history, RandomStream random) {
        int index = history.size();
        double[] position = new double[cube.dimension()];
        RandomStream shuffler = RandomStream.of(settings.seed(), -1);
        for (int axis = 0; axis < position.length; axis++) {
            double offset = random.uniform();
            position[axis] = LatinHypercube.axis(size, shuffler, () -> offset)[index];
            if (!settings.plain() && cube.isOrdered(axis)) {
                position[axis] = Cube.MIDDLE + INNER_SHARE * (position[axis] - Cube.MIDDLE);
            }
        }
        if (index == 0 && !settings.plain()) {
            Arrays.fill(position, Cube.MIDDLE);
        }
        boolean usable = cube.inequalities().holdAt(cube.snap(position))
                && history.untried().test(position);
        return usable ? Optional.of(position) : spread(history, random);
    }

    /** Of some random points, the furthest from the latest that were tried. There is none once all have been tried. */
    Optional<double[]> spread(History history, RandomStream random) {
        double[] best = null;
        double widest = -1;
        for (int i = 0; i < SPREAD_CANDIDATES; i++) {
            double[] position = cube.inequalities().draw(random);
            double gap = gap(cube.features(position), history);
            if (gap > widest && history.untried().test(position)) {
                best = position;
                widest = gap;
            }
        }
        Optional<double[]> found = best == null ? Lattice.first(cube, history.untried()) : Optional.of(best);
        return found.isEmpty() && settings.noisy()
                ? Optional.of(cube.inequalities().draw(random))
                : found;
    }

    private double gap(double[] features, History history) {
        double gap = Double.MAX_VALUE;
        int count = history.results().size();
        for (Result result : history.results().subList(Math.max(0, count - SPREAD_NEIGHBOURS), count)) {
            gap = Math.min(gap, Statistics.squaredDistance(features, result.features()));
        }
        for (double[] pending : history.pending()) {
            gap = Math.min(gap, Statistics.squaredDistance(features, cube.features(pending)));
        }
        return gap;
    }
}
