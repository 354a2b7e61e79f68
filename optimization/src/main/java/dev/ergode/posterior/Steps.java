package dev.ergode.posterior;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import java.util.List;

/**
 * Delayed acceptance (Christen and Fox 2005): a reversible chain on a frozen surface proposes, and one true evaluation
 * accepts or rejects. The chains are exact, however wrong the surface is.
 */
public final class Steps {
    private static final int POOL = 2400;
    private static final int FEWEST_MOVES = 6;
    private static final int MOVES_PER_AXIS = 100;
    // Where the surface takes the density for zero it may be wrong, so a chain only pays this much to go there.
    private static final double FORBIDDEN = 3;
    // Now and then the surface is flattened, or the inner chain is short, so that a chain can leave a place which the
    // surface underrates.
    private static final double HOT_SHARE = 0.15;
    private static final double SHORT_SHARE = 0.15;
    private static final double HEAT = 3;

    private final Prior prior;
    private final Surface surface;
    private final List<double[]> pool;

    /** The ceiling is the true energy below which the position is accepted. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Move(double[] position, double ceiling) {
        public boolean accepts(double energy) {
            return energy < ceiling;
        }
    }

    public Steps(Prior prior, Surface surface, RandomStream random, Team team) {
        this.prior = prior;
        this.surface = surface;
        pool = new Survey(new Tempered(prior, surface, 1, Proposal.TRUST), POOL, Survey.FEW_MOVES, random, team)
                .draw(POOL, random);
    }

    /** A draw from the surface, which any finite energy accepts. */
    public Move first(RandomStream random) {
        return new Move(pool.get(random.below(POOL)), Double.POSITIVE_INFINITY);
    }

    /** The inner chain adds differences of the surface's draws, which follow its shape and jump between its modes. */
    public Move next(Evaluation from, RandomStream random) {
        double temperature = random.uniform() < HOT_SHARE ? HEAT : 1;
        Batch valuer = surface.valuer(Proposal.TRUST);
        double[] position = from.position();
        double start = energy(position, valuer) / temperature;
        double energy = start;
        int moves =
                FEWEST_MOVES + random.below((random.uniform() < SHORT_SHARE ? 1 : MOVES_PER_AXIS) * prior.dimension());
        for (int move = 0; move < moves; move++) {
            double share = random.below(8) == 0 ? 1 : Math.exp(random.uniform(-3, 0));
            double[] moved = position.clone();
            Kernels.best().axpy(share, pool.get(random.below(POOL)), moved);
            Kernels.best().axpy(-share, pool.get(random.below(POOL)), moved);
            double there = prior.admits(moved) ? energy(moved, valuer) / temperature : Double.POSITIVE_INFINITY;
            if (Math.log(random.uniform()) < energy - there) {
                position = moved;
                energy = there;
            }
        }
        return new Move(position, from.energy() + energy - start - Math.log(1 - random.uniform()));
    }

    private double energy(double[] position, Batch valuer) {
        Point point = Surface.at(position);
        valuer.evaluate(point);
        return point.value + (surface.allows(position) ? 0 : FORBIDDEN);
    }
}
