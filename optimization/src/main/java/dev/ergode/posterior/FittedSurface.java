package dev.ergode.posterior;

import dev.ergode.model.Batch;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What the evaluations tell of the posterior: its energy, where it is zero, and its basins. */
public final class FittedSurface implements Surface {
    /** In bulks above the lowest energy: a basin whose best point is higher is not worth descending. */
    static final double PURSUED = 5;

    private static final int NEIGHBOURS = 4;
    private static final int MOST_FLOORS = 8;
    private static final int MOST_OUTSIDE = 400;
    // Shares of the way from one point to another.
    private static final double[] PATH = {0, 0.1, 0.3, 0.5, 0.75};
    // In temperatures.
    private static final double BARRIER = 2;
    // In nats.
    private static final double GUARDED = 0.2;

    final Emulator emulator;
    final Training training;
    /** The lowest point of each basin, from the best on. */
    final List<Evaluation> floors;

    private final Optional<Support> support;

    /** It starts from what an earlier fit has saved, unless that is empty. One of the evaluations must be finite. */
    public FittedSurface(Prior prior, List<Evaluation> evaluations, double[] earlier, double temperature, Team team) {
        training = new Training(prior, evaluations, temperature);
        emulator = Emulator.fit(training, earlier, evaluations.size() % 2 == 0, team);
        List<double[]> outside = outside(evaluations);
        support = outside.isEmpty()
                ? Optional.empty()
                : Optional.of(Support.between(
                                Evaluation.positions(training.within(bulk(PURSUED))), outside, training.frame))
                        .filter(found -> training.elite.stream().anyMatch(point -> found.holds(point.position())));
        floors = findFloors();
    }

    @Override
    public Batch evaluator(double trust) {
        return emulator.guarded(trust, true);
    }

    @Override
    public boolean allows(double[] position) {
        return support.isEmpty() || support.get().holds(position);
    }

    @Override
    public boolean mayAllow(double[] position) {
        return support.isEmpty() || support.get().isNear(position);
    }

    /** Whether it lies between the nearest points on either side of an edge. */
    boolean isMarginal(double[] position) {
        return support.isPresent() && support.get().isMarginal(position);
    }

    @Override
    public Batch valuer(double trust) {
        return emulator.guarded(trust, false);
    }

    @Override
    public double[] scales() {
        return training.frame.scales();
    }

    @Override
    public List<double[]> starts(int count, RandomStream random) {
        List<double[]> starts = new ArrayList<>(Evaluation.positions(floors.stream()
                .filter(floor -> floor.energy() - training.lowest <= bulk(1))
                .toList()));
        List<double[]> others = Evaluation.positions(training.elite).stream()
                .filter(this::allows)
                .toList();
        while (starts.size() < count) {
            // Low points more often, since the fringe is where the surrogate is least sure.
            starts.add(others.get((int) ((1 - Math.sqrt(1 - random.uniform())) * others.size())));
        }
        return starts;
    }

    /** The floors of other basins that have too few points about them to show how deep they go. */
    List<Evaluation> unsettledFloors() {
        return floors.stream()
                .filter(floor -> floor.energy() - training.lowest > bulk(1))
                .filter(floor -> nearest(floor, training.points).stream()
                        .anyMatch(near -> near.energy() - floor.energy() > training.dimension))
                .toList();
    }

    /** The share of some draws that lie at the edge of what is known: held back by the guard, or near zero density. */
    double edge(List<double[]> draws) {
        double[] guarded = energies(draws, Proposal.TRUST);
        double[] plain = energies(draws, BLIND_TRUST);
        return IntStream.range(0, draws.size())
                .mapToDouble(i -> guarded[i] - plain[i] > GUARDED
                        ? 1
                        : support.map(found -> found.doubt(draws.get(i))).orElse(0.0))
                .average()
                .orElseThrow();
    }

    private double bulk(double multiple) {
        return multiple * training.temperature * Training.bulk(training.dimension);
    }

    /**
     * The points that have no mass, where the emulator would put some. A failure is one only beside another: alone it may
     * be a mishap.
     */
    private List<double[]> outside(List<Evaluation> evaluations) {
        List<Evaluation> barren = evaluations.stream()
                .filter(point -> !(point.energy() - training.lowest <= bulk(PURSUED)))
                .toList();
        double[] energies = energies(Evaluation.positions(barren), Spread.TRUST * training.temperature);
        return IntStream.range(0, barren.size())
                .filter(i -> energies[i] - training.lowest < Math.min(bulk(PURSUED), rise(barren.get(i)) / 4))
                .mapToObj(barren::get)
                .filter(point -> !point.hasFailed()
                        || nearest(point, evaluations).stream()
                                        .filter(Evaluation::isFinite)
                                        .count()
                                <= NEIGHBOURS / 2)
                .limit(MOST_OUTSIDE)
                .map(Evaluation::position)
                .toList();
    }

    private double rise(Evaluation point) {
        return point.isFinite() ? point.energy() - training.lowest : Double.POSITIVE_INFINITY;
    }

    /** A point is a floor if a hill lies between it and each of the nearest lower points. */
    private List<Evaluation> findFloors() {
        List<Evaluation> low = training.within(bulk(PURSUED)).stream()
                .filter(point -> allows(point.position()))
                .toList();
        List<Evaluation> found = new ArrayList<>();
        for (int i = 0; i < low.size() && found.size() < MOST_FLOORS; i++) {
            Evaluation point = low.get(i);
            if (nearest(point, low.subList(0, i)).stream().allMatch(lower -> isCutOff(point, lower))) {
                found.add(point);
            }
        }
        return found;
    }

    private boolean isCutOff(Evaluation point, Evaluation lower) {
        List<double[]> path = Arrays.stream(PATH)
                .mapToObj(share -> IntStream.range(0, training.dimension)
                        .mapToDouble(j -> (1 - share) * point.position()[j] + share * lower.position()[j])
                        .toArray())
                .toList();
        double[] energies = energies(path, Spread.TRUST * training.temperature);
        return !path.stream().allMatch(this::allows)
                || Arrays.stream(energies).max().orElseThrow()
                        > Math.max(energies[0], point.energy()) + BARRIER * training.temperature;
    }

    private List<Evaluation> nearest(Evaluation point, List<Evaluation> others) {
        Frame around = new Frame(point.position(), training.frame.scales());
        double[] distances = others.stream()
                .mapToDouble(other -> around.remoteness(other.position()))
                .toArray();
        return Arrays.stream(Statistics.order(distances))
                .filter(i -> distances[i] > 0)
                .limit(NEIGHBOURS)
                .mapToObj(others::get)
                .toList();
    }
}
