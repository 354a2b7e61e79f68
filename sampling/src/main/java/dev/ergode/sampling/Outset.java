package dev.ergode.sampling;

import dev.ergode.adaptation.Start;
import dev.ergode.dynamics.Method;
import dev.ergode.dynamics.Metric;
import dev.ergode.dynamics.Trait;
import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;
import java.util.Objects;

/** Finds where one chain starts: its first point, metric and step size. It is used once. */
final class Outset {
    // In more dimensions the paths cost more, and one end differs from another by chance.
    private static final int SEARCHED_DIMENSIONS = 30;
    private static final int OTHER_PATHS = 7;

    private final Potential potential;
    private final Settings settings;
    private final RandomStream random;
    private final Batch counted;
    private long evaluations;

    Outset(Potential potential, Settings settings, RandomStream random, Batch batch) {
        this.potential = potential;
        this.settings = settings;
        this.random = random;
        counted = (points, count) -> {
            batch.evaluate(points, count);
            evaluations += count;
            Arrays.stream(points, 0, count).forEach(point -> point.divide(settings.temperature));
        };
    }

    /** Starts the ladder of the chain with this index, and returns the evaluations that it took. */
    long start(int index, Ladder ladder) {
        Point point = ladder.coldest().point();
        Tuning tuning = ladder.coldest().tuning();
        Start search = new Start(counted, random, point.dimension());
        Faults.start(potential, settings, index, counted, random, point);
        boolean confined = potential.walls().isPresent();
        Metric metric = confined ? roundMetric(point) : firstMetric(search, point);
        double acceptance =
                Objects.requireNonNullElse(settings.targetAcceptance, Method.NUTS.acceptance(point.dimension()));
        double step = tuning.hasFirstStep() || potential.isFlat()
                ? 1
                : search.stepSize(point, tuning.geometry(metric), acceptance);
        ladder.start(metric, step, confined);
        return evaluations;
    }

    /** A round polytope has unit scale. That counts as a fit, which limits the step where f is nearly flat. */
    private Metric roundMetric(Point point) {
        checkGradient(point);
        return Metric.diagonal(Metric.unit(point.dimension()).scales(), true);
    }

    /** Also moves the point into the bulk of the density, unless the chain was told where to start. */
    private Metric firstMetric(Start search, Point point) {
        boolean byGradient = !settings.method.has(Trait.VALUES_ONLY);
        Metric metric = Metric.unit(point.dimension());
        if (byGradient && settings.starts.isEmpty()) {
            checkGradient(point);
            int otherPaths = potential.isUnimodal() || point.dimension() > SEARCHED_DIMENSIONS ? 0 : OTHER_PATHS;
            metric = search.descend(point, otherPaths, position -> potential.guess(random, position));
        } else if (byGradient) {
            metric = Start.metricAt(point);
        }
        metric = settings.adaptMetric ? metric : Metric.unit(point.dimension());
        if (settings.inverseMetric != null) {
            metric = Metric.diagonal(
                    Arrays.stream(settings.inverseMetric).map(Math::sqrt).toArray(), false);
        }
        return metric;
    }

    private void checkGradient(Point point) {
        if (potential.needsGradientCheck()) {
            Faults.requireGradient(potential, counted, point, random);
        }
    }
}
