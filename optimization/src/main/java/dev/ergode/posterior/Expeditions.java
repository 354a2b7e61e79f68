package dev.ergode.posterior;

import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.posterior.Order.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Looks for other modes by fresh descents, each from a place far from where the earlier ones began and ended. */
record Expeditions(Prior prior, Logbook book) {
    // Of each range.
    private static final double WIDTH = 0.3;
    private static final double HOME = 0.02;
    private static final int CANDIDATES = 20;
    private static final int LONGEST_PER_AXIS = 25;
    // A descent has stalled if it gains less than this share of what it lags behind the best, or half a nat.
    private static final double HOPELESS = 0.02;

    /** There is nothing while an expedition awaits its first results. */
    List<Order> next(int round, int most, RandomStream random, Team team) {
        int d = prior.dimension();
        List<Logbook> all = all();
        if (!all.isEmpty()
                && all.getLast().ranked().size() < d + 2
                && all.getLast().hasPending()) {
            return List.of();
        }
        if (all.isEmpty() || hasEnded(all)) {
            return setOut(all, most, random).stream()
                    .map(position -> order(position, round, round))
                    .toList();
        }
        Logbook own = all.getLast();
        FittedSurface surrogate = new FittedSurface(
                prior,
                own.evaluations(),
                own.latest(Order.EXPEDITION_FIT).orElse(new double[0]),
                Descent.temperature(own.ranked()),
                team);
        int number = (int) own.lines().getFirst().order().note(Order.EXPEDITION);
        return new Descent(prior, surrogate, origin(own))
                .pick(Math.min(most, 2 + d / 5), !own.hasPending(), random).stream()
                        .map(position ->
                                order(position, round, number).with(Order.EXPEDITION_FIT, surrogate.emulator.saved()))
                        .toList();
    }

    private static Order order(double[] position, int round, int number) {
        return new Order(position, Stage.EXPEDITION, round, Map.of()).with(Order.EXPEDITION, number);
    }

    private List<Logbook> all() {
        return book.of(Stage.EXPEDITION).lines().stream()
                .collect(Collectors.groupingBy(
                        line -> line.order().note(Order.EXPEDITION), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Logbook::new)
                .toList();
    }

    private boolean hasEnded(List<Logbook> all) {
        int d = prior.dimension();
        Logbook own = all.getLast();
        if (own.ranked().size() < d + 2 || own.size() >= LONGEST_PER_AXIS * d + 20) {
            return true;
        }
        Evaluation best = own.ranked().getFirst();
        Evaluation home = book.where(line ->
                        line.order().round() < own.lines().getFirst().order().round())
                .ranked()
                .getFirst();
        int window = 2 * d + 6;
        return Statistics.squaredDistance(best.position(), home.position()) < HOME * HOME * d
                || (own.size() > d + 3 + window
                        && own.gainSince(own.size() - window)
                                < Math.max(0.5, HOPELESS * (best.energy() - home.energy())));
    }

    private List<double[]> setOut(List<Logbook> all, int most, RandomStream random) {
        List<double[]> known = new ArrayList<>(List.of(book.ranked().getFirst().position()));
        for (Logbook each : all) {
            known.add(origin(each));
            each.ranked().stream().limit(1).forEach(end -> known.add(end.position()));
        }
        double[] centre = Collections.max(
                prior.design(CANDIDATES, 1 - WIDTH, random),
                Comparator.comparingDouble(candidate -> known.stream()
                        .mapToDouble(place -> Statistics.squaredDistance(candidate, place))
                        .min()
                        .orElseThrow()));
        List<double[]> positions = new ArrayList<>(List.of(centre));
        for (double[] far : prior.design(Math.min(most - 1, prior.dimension() + 2), 1, random)) {
            Arrays.setAll(far, j -> centre[j] + WIDTH * (far[j] - centre[j]));
            positions.add(far);
        }
        // With a log scale, the region that constraints leave need not be convex.
        return positions.stream().filter(prior::admits).toList();
    }

    private static double[] origin(Logbook expedition) {
        return expedition.lines().getFirst().order().position();
    }
}
