package dev.ergode.posterior;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the evaluations that most reduce the surrogate's variance over its own draws, and over hotter ones. */
final class Spread {
    /** In temperatures: how unsure the surrogate may be where it is explored. */
    static final double TRUST = 5;

    private static final int CHAINS = 8;
    private static final Tempered.Effort EFFORT = new Tempered.Effort(70, 40, 6, 0.7);
    // Factors of the temperature.
    private static final double COLD = 64;
    private static final double HOT = 2.5;
    // What hot draws count for, and those of a basin that is not known to have mass.
    private static final double HOT_WEIGHT = 0.5;
    private static final double SIDE_WEIGHT = 0.3;
    private static final int SURVEYED = 500;
    private static final double SURVEYED_WEIGHT = 3;
    // The share of a round that probes an edge, for each share of the draws that lie at it.
    private static final double PROBING = 1.5;

    private final Prior prior;
    private final FittedSurface surrogate;
    private final RandomStream random;
    private final Team team;
    private final List<double[]> candidates = new ArrayList<>();
    private final List<Double> temperatures = new ArrayList<>();
    private final List<Double> weights = new ArrayList<>();

    /** @param thorough whether to survey the surrogate too, which finds remote mass that short chains miss */
    Spread(Prior prior, FittedSurface surrogate, boolean thorough, RandomStream random, Team team) {
        this.prior = prior;
        this.surrogate = surrogate;
        this.random = random;
        this.team = team;
        Training training = surrogate.training;
        double temperature = training.temperature;
        add(surrogate.starts(CHAINS, random), temperature, temperature, 1);
        add(surrogate.starts(CHAINS, random), HOT * temperature, HOT * temperature, HOT_WEIGHT);
        if (thorough) {
            Tempered target = new Tempered(prior, surrogate, 1, Proposal.TRUST);
            List<double[]> draws = new Survey(target, 0, Survey.FEW_MOVES, random, team).members();
            Frame frame = Frame.of(draws);
            double[] leverages = Weights.normalised(draws.stream()
                    .mapToDouble(draw -> Math.log(leverage(frame.standard(draw))))
                    .toArray());
            add(
                    Weights.resample(draws, leverages, SURVEYED, random).stream()
                            .distinct()
                            .toList(),
                    1,
                    SURVEYED_WEIGHT);
        }
        if (temperature > 2) {
            add(surrogate.starts(2, random), Math.max(1, temperature / COLD), temperature, 1);
        }
        double bulk = Training.bulk(training.dimension);
        for (Evaluation floor : surrogate.floors) {
            double own = (floor.energy() - training.lowest) / bulk;
            if (own > temperature) {
                add(List.of(floor.position()), own, own, SIDE_WEIGHT);
            }
        }
    }

    private void add(List<double[]> starts, double temperature, double trusted, double weight) {
        List<double[]> draws =
                new Tempered(prior, surrogate, temperature, TRUST * trusted).sample(starts, EFFORT, random, team);
        add(draws, temperature, weight);
    }

    /** How much an error at a point moves the means and sds. */
    private static double leverage(double[] standard) {
        double furthest = Arrays.stream(standard).map(Math::abs).max().orElseThrow();
        return 1 + Math.pow(furthest / 2, 4);
    }

    private void add(List<double[]> draws, double temperature, double weight) {
        candidates.addAll(draws);
        temperatures.addAll(Collections.nCopies(draws.size(), temperature));
        weights.addAll(Collections.nCopies(draws.size(), weight / draws.size()));
    }

    /** @param awaited points that are being evaluated, or that gave no value: another beside them would tell nothing */
    List<double[]> pick(int count, List<double[]> awaited) {
        int size = candidates.size();
        Emulator.Belief belief = surrogate.emulator.belief(
                Stream.concat(candidates.stream(), awaited.stream()).toList());
        Matrix covariances = belief.covariances();
        for (int i = size; i < covariances.rows(); i++) {
            condition(belief, i);
        }
        double[] worth = new double[size];
        for (int i = 0; i < size; i++) {
            // An error far above the temperature is no worse than one of a few times it.
            worth[i] = weights.get(i) / (Math.pow(temperatures.get(i), 2) + Math.max(0, covariances.get(i, i)));
        }
        // The variance knows nothing of an edge to zero density.
        List<double[]> marginal = candidates.stream()
                .filter(position -> !surrogate.allows(position) || surrogate.isMarginal(position))
                .toList();
        int probes = Math.min(count / 2, (int) Math.round(PROBING * count * marginal.size() / size));
        List<double[]> picked = new ArrayList<>(probes == 0 ? List.of() : Weights.resample(marginal, probes, random));
        double[] losses = new double[size];
        while (picked.size() < Math.min(count, size)) {
            Arrays.setAll(losses, i -> Double.isInfinite(losses[i]) ? losses[i] : -gain(belief, i, worth));
            int best = Statistics.indexOfLeast(losses);
            picked.add(candidates.get(best));
            losses[best] = Double.POSITIVE_INFINITY;
            condition(belief, best);
        }
        return picked;
    }

    private static double gain(Emulator.Belief belief, int candidate, double[] worth) {
        double[] covariances = belief.covariances().array();
        int from = belief.covariances().start(candidate);
        double sum = 0;
        for (int i = 0; i < worth.length; i++) {
            sum += worth[i] * covariances[from + i] * covariances[from + i];
        }
        return sum / variance(belief, candidate);
    }

    private static void condition(Emulator.Belief belief, int seen) {
        Matrix covariances = belief.covariances();
        double[] row = covariances.row(seen);
        double variance = variance(belief, seen);
        for (int i = 0; i < row.length; i++) {
            Kernels.best().axpy(-row[i] / variance, row, 0, covariances.array(), covariances.start(i), row.length);
        }
    }

    private static double variance(Emulator.Belief belief, int point) {
        return Math.abs(belief.covariances().get(point, point)) + belief.noises()[point];
    }
}
