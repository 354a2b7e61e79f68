package dev.ergode.search;

import dev.ergode.numerics.Statistics;
import dev.ergode.space.Cube;
import dev.ergode.surrogate.GaussianProcess;
import dev.ergode.surrogate.Sample;
import dev.ergode.surrogate.Surrogate;
import dev.ergode.surrogate.Surrogate.Form;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The models of one suggestion: a surrogate for the values near a leader and, if some failed, another for failure. */
final class Landscape {
    private static final int LEAST_POINTS = 300;
    private static final int POINTS_PER_FEATURE = 7;

    // On a scale from success at 0 to failure at 1.
    private static final double FAILURE_THRESHOLD = 0.4;
    private static final double FAILURE_SPREAD = 0.1;

    /** The successful results that the surrogate was fitted to, in its order. */
    final List<Result> fitted;
    /** It expects the pending points to turn out as predicted. */
    final Surrogate surrogate;

    private final Cube cube;
    private final double[][] pending;
    private final @Nullable Surrogate classifier;

    /** The pending points are given by their features. */
    Landscape(Cube cube, Settings settings, List<Result> results, Result leader, double[][] pending, Memory memory) {
        this.cube = cube;
        this.pending = pending;
        List<Result> successes = Result.successes(results);
        // Without noise, far points tell little about the leader's surroundings.
        int useful = settings.noisy() ? successes.size() : Math.max(LEAST_POINTS, POINTS_PER_FEATURE * cube.features());
        fitted = leader.nearest(successes, Math.min(useful, settings.model().mostPoints));
        Sample sample = leader.centreOf(fitted, settings.noisy());
        Form form = settings.plain() ? Form.BARE : Form.WARPED;
        Surrogate model = settings.model().fit(sample, form, memory.surrogate());
        surrogate = pending.length == 0 ? model : model.believing(pending);
        List<Result> outcomes = leader.nearest(results, LEAST_POINTS).stream()
                .map(result -> result.withValue(result.failed() ? 1 : 0))
                .toList();
        classifier = outcomes.stream().allMatch(outcome -> outcome.value() == 0)
                ? null
                : GaussianProcess.fit(leader.centreOf(outcomes, false), Form.RICH, memory.classifier());
    }

    Memory memory(List<Integer> leaps, Memory.Descent descent) {
        return new Memory(surrogate.state(), classifier == null ? new double[0] : classifier.state(), leaps, descent);
    }

    /** The index of the admitted result whose value, without its noise and plus its offset, is lowest. */
    int lowestEstimate(double weight, double[] offsets) {
        double[] estimates = surrogate.fitted();
        double[] costs = new double[fitted.size()];
        Arrays.setAll(
                costs, i -> weight * estimates[i] + offsets[i] + (fitted.get(i).admitted() ? 0 : 1e100));
        return Statistics.indexOfLeast(costs);
    }

    /** The lowest prediction for a pending point. */
    double lowestPending() {
        return Arrays.stream(surrogate.means(pending)).min().orElse(Double.POSITIVE_INFINITY);
    }

    /** A cost of the surrogate's prediction, raised where an evaluation is likely to fail. */
    Cost cost(Surrogate.Link link, boolean withSd) {
        Cost cost = Cost.of(cube, surrogate, link, withSd);
        if (classifier == null) {
            return cost;
        }
        double[] labels = classifier.targets();
        double success = Arrays.stream(labels).min().orElseThrow();
        double step = Arrays.stream(labels).max().orElseThrow() - success;
        Surrogate.Link risk = Links.below(success + FAILURE_THRESHOLD * step, FAILURE_SPREAD * step);
        return cost.plus(Cost.of(cube, classifier, risk, false));
    }
}
