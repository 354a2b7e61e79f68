package dev.ergode.search;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.space.Cube;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Annealed Langevin dynamics from values alone (after Mangoubi and Vishnoi 2018, arXiv:1711.02621).
 *
 * <p>Trials 2k and 2k + 1 probe either side of the chain at a distance σ, which smooths finer ripples away. Their
 * difference, over its own typical size, gives the drift. The temperature is then σ·|∇f| / √d, and follows σ down with
 * no need for a scale or a lower bound.
 */
public final class Annealer implements Walker {
    private static final double FIRST_SIGMA = 0.15;
    private static final double DRIFT = 0.3;
    private static final double LARGEST_PULL = 3;
    private static final double SIZE_RATE = 0.1;

    // −E ln |z| for a standard normal z.
    private static final double MEAN_LOG_SHORTFALL = 0.635;

    // The chain needs about this many evaluations for each dimension to follow σ down by a factor of e.
    private static final double EVALUATIONS_PER_FOLD = 400;
    private static final double FEWEST_FOLDS = 2;
    private static final double MOST_FOLDS = 14;

    private final Cube cube;
    private final long seed;
    private final int budget;
    private final int[] axes;
    private final Map<Integer, Result> unpaired = new HashMap<>();
    private Shape shape;
    private double[] chain;
    private @Nullable Result best;
    private double size;

    public Annealer(Cube cube, Settings settings) {
        this.cube = cube;
        seed = settings.seed();
        budget = settings.budget();
        axes = IntStream.range(0, cube.dimension()).filter(cube::isReal).toArray();
        shape = new Shape(axes.length);
        chain = cube.inequalities().middle();
    }

    /** The chain moves to a result from elsewhere, if that is the best so far, and forgets the valley that it was in. */
    @Override
    public void observe(Result result, boolean own, double[] gradient) {
        if (result.admitted() && !result.failed() && (best == null || result.value() < best.value())) {
            best = result;
            if (!own) {
                chain = result.position();
                shape = new Shape(axes.length);
                size = 0;
            }
        }
        Result partner = own ? unpaired.remove(result.trial() ^ 1) : null;
        if (partner != null) {
            drift(result, partner);
        } else if (own) {
            unpaired.put(result.trial(), result);
        }
    }

    private void drift(Result one, Result other) {
        if (one.failed() && other.failed()) {
            chain = best == null ? cube.inequalities().draw(RandomStream.of(seed, -one.trial())) : best.position();
            return;
        }
        double half = one.value() / 2 - other.value() / 2;
        double pull = one.failed() ? LARGEST_PULL : -LARGEST_PULL;
        if (!Double.isNaN(half)) {
            pull = size == 0 ? Math.signum(half) : Math.clamp(half / size, -LARGEST_PULL, LARGEST_PULL);
            // In logs, so that it can fall as fast as a steep f does, and one wild value cannot freeze the chain.
            double surprise = Math.clamp(Math.log(Math.abs(half) / size) + MEAN_LOG_SHORTFALL, -3, 1.5);
            size = size == 0 ? Math.abs(half) : size * Math.exp(SIZE_RATE * surprise);
        }
        double share = (1 - pull * DRIFT / Math.sqrt(axes.length)) / 2;
        double[] next = new double[chain.length];
        Arrays.setAll(next, axis -> share * one.position()[axis] + (1 - share) * other.position()[axis]);
        chain = next;
        shape.add(Arrays.stream(axes).mapToDouble(axis -> next[axis]).toArray());
    }

    @Override
    public double[] suggest(int trial, int spent) {
        int d = axes.length;
        double folds = Math.clamp(budget / (EVALUATIONS_PER_FOLD * d), FEWEST_FOLDS, MOST_FOLDS);
        double sigma = FIRST_SIGMA * Math.exp(-folds * (spent - trial % 2) / budget);
        RandomStream random = RandomStream.of(seed, trial / 2);
        // The drift's own scatter is part of the heat.
        double heat = Math.sqrt((2 * DRIFT - DRIFT * DRIFT) / d);
        double[] offset = new double[d];
        double[] probe = new double[d];
        random.fillNormal(probe);
        Arrays.setAll(offset, _ -> sigma * heat * random.normal());
        Kernels.best().axpy(trial % 2 == 0 ? sigma : -sigma, probe, offset);
        double[] shaped = shape.times(offset);
        double[] position = chain.clone();
        for (int k = 0; k < d; k++) {
            position[axes[k]] += shaped[k];
        }
        // A probe is cut short at a wall, which also keeps the middle of its pair off that wall.
        return cube.inequalities().project(cube.snap(position)).orElseGet(cube.inequalities()::middle);
    }
}
