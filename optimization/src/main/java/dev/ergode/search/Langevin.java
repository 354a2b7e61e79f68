package dev.ergode.search;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.space.Cube;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Langevin dynamics on exp(−f / T) as a search, with or without a Metropolis test (Mangoubi and Vishnoi 2019,
 * arXiv:1902.08452). A move is one trial if gradients are given, and else one more for each forward difference.
 */
public final class Langevin implements Walker {
    private static final double FIRST_STEP = 2e-4;
    private static final double LARGEST_STEP = 0.05;
    private static final double SMALLEST_STEP = 1e-24;
    private static final double ADAPTATION = 0.3;
    private static final double DIFFERENCE = 1e-7;

    // The first moves are to scattered points, whose values give the first temperature.
    private static final int SCOUTS = 8;

    private static final double FASTEST_COOLING = 1e-4;

    private static final int MOVES_PER_FOLD = 150;
    private static final double FEWEST_FOLDS = 4;
    private static final double MOST_FOLDS = 20;

    /**
     * How to move.
     *
     * @param temperature 0 to cool over the budget
     */
    public record Rules(boolean adjusted, boolean gradients, double temperature) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record State(double[] position, double value, double[] gradient) {}

    private final Cube cube;
    private final Settings settings;
    private final Rules rules;
    private final int[] axes;
    private final int trialsPerMove;
    private final Map<Integer, @Nullable Result[]> unfinished = new HashMap<>();
    private @Nullable State current;
    private @Nullable State lowest;
    private @Nullable Result given;
    /** Since the last epoch began. */
    private final List<Double> values = new ArrayList<>();

    private double firstTemperature;
    private double step = FIRST_STEP;
    private int moves;
    private int proposedMove = -1;
    private double[] proposed = new double[0];

    public Langevin(Cube cube, Settings settings, Rules rules) {
        this.cube = cube;
        this.settings = settings;
        this.rules = rules;
        axes = IntStream.range(0, cube.dimension()).filter(cube::isReal).toArray();
        trialsPerMove = rules.gradients ? 1 : axes.length + 1;
    }

    @Override
    public void observe(Result result, boolean own, double[] gradient) {
        int move = result.trial() / trialsPerMove;
        if (!own) {
            given = result.admitted() && !result.failed() && (given == null || result.value() < given.value())
                    ? result
                    : given;
        } else if (rules.gradients) {
            consider(move, new State(result.position(), gradient.length == 0 ? Double.NaN : result.value(), gradient));
        } else {
            @Nullable Result[] group = unfinished.computeIfAbsent(move, _ -> new Result[trialsPerMove]);
            group[result.trial() % trialsPerMove] = result;
            if (Arrays.stream(group).allMatch(Objects::nonNull)) {
                unfinished.remove(move);
                consider(move, differenced(group));
            }
        }
    }

    private State differenced(@Nullable Result[] group) {
        Result base = Objects.requireNonNull(group[0]);
        double[] gradient = new double[cube.dimension()];
        for (int k = 0; k < axes.length; k++) {
            Result probe = Objects.requireNonNull(group[k + 1]);
            double gap = probe.position()[axes[k]] - base.position()[axes[k]];
            // In a corner of the constraints there may be no room for a probe.
            gradient[axes[k]] = Math.abs(gap) < DIFFERENCE / 2 ? 0 : (probe.value() - base.value()) / gap;
        }
        return new State(base.position(), base.value(), gradient);
    }

    private void consider(int move, State next) {
        moves++;
        boolean valid = Double.isFinite(next.value + Kernels.best().dot(next.gradient, next.gradient));
        lowest = valid && (lowest == null || next.value < lowest.value) ? next : lowest;
        boolean asked =
                given != null && Statistics.squaredDistance(given.position(), next.position) < DIFFERENCE * DIFFERENCE;
        given = asked ? null : given;
        if (current == null) {
            scout(next, valid);
        } else if (asked) {
            current = valid ? next : current;
        } else {
            move(current, next, valid, move);
        }
    }

    private void scout(State next, boolean valid) {
        if (valid) {
            values.add(next.value);
        }
        if (values.size() >= Math.clamp(settings.budget() / trialsPerMove / SCOUTS, 2, SCOUTS)) {
            firstTemperature = typicalGap() / axes.length;
            if (firstTemperature > 0 || rules.temperature > 0) {
                current = lowest;
            }
            values.clear();
        }
    }

    /** How far the latest values lie above the lowest of all. */
    private double typicalGap() {
        double median = Statistics.quantile(
                values.stream().mapToDouble(Double::doubleValue).toArray(), 0.5);
        return median - Objects.requireNonNull(lowest).value;
    }

    private void move(State from, State next, boolean valid, int move) {
        double logChance = valid
                ? (from.value - next.value) / temperature() + logProposal(next, from) - logProposal(from, next)
                : Double.NaN;
        double chance = Double.isNaN(logChance) ? 0 : Math.exp(Math.min(0, logChance));
        boolean accepted =
                rules.adjusted ? RandomStream.of(settings.seed(), -1L - move).uniform() < chance : valid;
        current = accepted ? next : from;
        if (rules.temperature == 0) {
            values.add(current.value);
        }
        if (values.size() == MOVES_PER_FOLD) {
            // In a bowl the gap is about d·T/2. Where it is far less, f is steeper, and there is no need to wait.
            firstTemperature *= Math.clamp(2 * 2 * typicalGap() / (axes.length * temperature()), FASTEST_COOLING, 1);
            values.clear();
            // A chain that cools may freeze in a worse well than it has seen.
            current = lowest;
        }
        step = Math.clamp(
                step * Math.exp(ADAPTATION * (chance - (rules.adjusted ? 0.574 : 0.8))), SMALLEST_STEP, LARGEST_STEP);
    }

    private double logProposal(State from, State to) {
        double sum = 0;
        for (int axis : axes) {
            sum += Math.pow(to.position[axis] - drifted(from, axis), 2);
        }
        return -sum / (4 * step);
    }

    /** The drift stops at a wall, or a minimum there would throw every proposal far out. */
    private double drifted(State from, int axis) {
        return Math.clamp(from.position[axis] - step * from.gradient[axis] / temperature(), 0, 1);
    }

    private double temperature() {
        double planned = (double) settings.budget() / trialsPerMove;
        double folds = Math.clamp(planned / MOVES_PER_FOLD, FEWEST_FOLDS, MOST_FOLDS);
        return rules.temperature > 0 ? rules.temperature : firstTemperature * Math.exp(-folds * moves / planned);
    }

    @Override
    public double[] suggest(int trial, int spent) {
        // With several workers the chain may move on while a proposal's probes are still being handed out.
        if (proposedMove != trial / trialsPerMove) {
            proposedMove = trial / trialsPerMove;
            proposed = propose(RandomStream.of(settings.seed(), proposedMove));
        }
        int probe = trial % trialsPerMove;
        for (int sign = 1; probe > 0 && sign >= -1; sign -= 2) {
            double[] position = proposed.clone();
            position[axes[probe - 1]] += sign * DIFFERENCE;
            if (Math.abs(position[axes[probe - 1]] - Cube.MIDDLE) <= Cube.MIDDLE
                    && cube.inequalities().holdAt(position)) {
                return position;
            }
        }
        return proposed;
    }

    private double[] propose(RandomStream random) {
        if (given != null && (lowest == null || given.value() < lowest.value)) {
            return given.position();
        }
        if (current == null) {
            return moves > 0
                    ? cube.inequalities().draw(random)
                    : cube.inequalities().middle();
        }
        double[] position = current.position.clone();
        for (int axis : axes) {
            double free = drifted(current, axis) + Math.sqrt(2 * step) * random.normal();
            position[axis] = free > 1 ? 2 - free : Math.abs(free);
        }
        return cube.inequalities().project(cube.snap(position)).orElse(current.position);
    }
}
