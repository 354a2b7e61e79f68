package dev.ergode.posterior;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Follows a ridge to its peak, by short steps to the emulator's minimum. A cloud as wide as the posterior would have to
 * learn the whole width of the ridge at each place on the way.
 */
final class Descent {
    // In spreads of the lowest points: how unsure a step may be.
    private static final double TRUST = 0.1;
    // The same for each scale: a random slope that keeps a round's points apart.
    private static final double TILT = 0.12;
    // The same for the prior's range: far from its centre, ridges tend to be wider, and so easier to hit, but higher.
    private static final double PULL = 20;
    private static final double LEAST_SPREAD = 0.3;
    private static final double GIVE = 0.02;
    private static final int EVALUATIONS = 300;
    private static final int RETREATS = 12;

    private final Prior prior;
    private final FittedSurface surrogate;
    private final List<Evaluation> lowest;
    private final double spread;
    private final double[] anchor;

    /** Its steps are drawn toward the anchor. */
    Descent(Prior prior, FittedSurface surrogate, double[] anchor) {
        this.anchor = anchor;
        this.prior = prior;
        this.surrogate = surrogate;
        lowest =
                surrogate.training.points.stream().limit(prior.dimension() + 1L).toList();
        spread = spread(surrogate.training.points);
    }

    /** How far the lowest few of some ranked points lie apart in energy. */
    static double spread(List<Evaluation> ranked) {
        int last = Math.min(ranked.size() - 1, ranked.getFirst().position().length);
        return Math.max(
                LEAST_SPREAD, ranked.get(last).energy() - ranked.getFirst().energy());
    }

    /** That at which the lowest few would be typical. */
    static double temperature(List<Evaluation> ranked) {
        return spread(ranked) / (ranked.getFirst().position().length / 2.0 + 2);
    }

    List<double[]> pick(int count, boolean greedyFirst, RandomStream random) {
        return IntStream.range(0, count)
                .mapToObj(i -> next(greedyFirst && i == 0, random))
                .toList();
    }

    private double[] next(boolean greedy, RandomStream random) {
        int d = prior.dimension();
        double[] scales = surrogate.scales();
        double[] start = lowest.get(greedy ? 0 : random.below(lowest.size())).position();
        double[] tilts = new double[d];
        Arrays.setAll(tilts, j -> greedy ? 0 : TILT * random.normal() / scales[j]);
        double pull = PULL * 2 * random.uniform();
        Batch evaluator = surrogate.evaluator(TRUST * spread * Math.exp(random.uniform(-1, 1)));
        Lbfgs.Objective tilted = (x, gradient) -> {
            Point point = Surface.at(x);
            evaluator.evaluate(point);
            point.divide(spread);
            prior.addSprings(point, scales, GIVE);
            for (int j = 0; j < d; j++) {
                double offset = x[j] - anchor[j];
                point.value += offset * (tilts[j] + pull * offset / 2);
                gradient[j] = point.gradient[j] + tilts[j] + pull * offset;
            }
            return point.value;
        };
        double[] variances =
                Arrays.stream(scales).map(scale -> scale * scale / 100).toArray();
        double[] end = Lbfgs.descend(tilted, start, variances, EVALUATIONS, 1e-6)
                .position()
                .clone();
        Arrays.setAll(end, j -> prior.margin(j).within(end[j] + 1e-3 * scales[j] * random.normal()));
        for (int i = 0; i < RETREATS && !(prior.admits(end) && surrogate.allows(end)); i++) {
            Arrays.setAll(end, j -> (end[j] + start[j]) / 2);
        }
        return prior.admits(end) ? end : start;
    }
}
