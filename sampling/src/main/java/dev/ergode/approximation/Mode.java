package dev.ergode.approximation;

import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.model.Words;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Ensemble;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The best of several descents of a potential, one from each chain's start. */
final class Mode {
    private static final int MAX_STEPS = 20_000;
    private static final int RESTARTS = 3;
    private static final int MAX_CHECKED = 1000;

    /** A descent has arrived if a Newton step should gain less than this, in log density. */
    private static final double LEFT_TO_GAIN = 1e-5;

    private static final double DISTINCT = 1e-2;

    final Lbfgs best;
    final List<Finding> findings = new ArrayList<>();
    private final Counter counter;
    private @Nullable Matrix hessian;

    private record Descent(Lbfgs path, boolean cutShort, long evaluations) {}

    Mode(Potential potential, Ensemble ensemble, int mostSteps) {
        Descent[] descents = new Descent[ensemble.chains()];
        try (Team team = new Team(Math.min(ensemble.threads(), descents.length))) {
            team.forEach(descents.length, chain -> {
                Counter own = new Counter(potential);
                descents[chain] =
                        descend(own, ensemble.start(chain, own, RandomStream.of(ensemble.seed(), chain)), mostSteps);
            });
        }
        Descent lowest = Arrays.stream(descents)
                .min(Comparator.comparingDouble(descent -> descent.path.value()))
                .orElseThrow();
        best = lowest.path;
        counter = new Counter(potential);
        counter.evaluations =
                Arrays.stream(descents).mapToLong(Descent::evaluations).sum();
        if (lowest.cutShort) {
            findings.add(new Finding(
                    Verdict.DOUBTFUL,
                    "The search stopped at its limit of " + Words.count(mostSteps, "step") + ", short of a mode.",
                    "Allow it more."));
        } else if (!hasArrived(best)) {
            findings.add(
                    new Finding(
                            Verdict.UNTRUSTED,
                            "The search ended where the density still rises, so this is not a mode.",
                            "The density may have a kink here, or grow without bound, as a hierarchical model's does when a scale goes to 0."));
        } else if (potential.dimension() <= MAX_CHECKED && Curvature.isFlat(hessian())) {
            findings.add(
                    new Finding(
                            Verdict.DOUBTFUL,
                            "The density is flat here in some direction, so this is not its one mode.",
                            "A parameter may be unidentified, or its best value may be at a bound or at infinity. Give it a prior."));
        }
        long elsewhere = Arrays.stream(descents)
                .filter(descent -> !descent.cutShort && descent.path.value() > best.value() + DISTINCT)
                .count();
        if (elsewhere > 0) {
            findings.add(new Finding(
                    Verdict.DOUBTFUL,
                    elsewhere + " of " + descents.length
                            + " searches ended at a lower density, so there may be several modes.",
                    "This is the highest that was found. More --chains try more starts."));
        }
    }

    Matrix hessian() {
        hessian = hessian == null ? Curvature.at(best, counter) : hessian;
        return hessian;
    }

    long gradients() {
        return counter.evaluations;
    }

    private static Descent descend(Counter counter, Point start, int mostSteps) {
        Lbfgs path = new Lbfgs(counter, start.position, start.gradient, start.value);
        int left = mostSteps;
        for (int restart = 0; ; restart++) {
            Route route = new Route(path);
            for (int steps = 0; steps < MAX_STEPS && left > 0 && route.advance(); steps++) {
                left--;
            }
            if (restart == RESTARTS || left == 0 || hasArrived(path)) {
                return new Descent(path, left == 0 && !hasArrived(path), counter.evaluations);
            }
            path = new Lbfgs(counter, path.position(), path.gradient(), path.value());
        }
    }

    private static boolean hasArrived(Lbfgs descent) {
        double gain = 0;
        double steepest = 0;
        for (int i = 0; i < descent.gradient().length; i++) {
            gain += descent.diagonal()[i] * descent.gradient()[i] * descent.gradient()[i] / 2;
            steepest =
                    Math.max(steepest, Math.abs(descent.gradient()[i] * Math.clamp(descent.position()[i], -100, 100)));
        }
        // The diagonal learnt at a kink or in a funnel is tiny, so the slope has to be modest too.
        return gain < LEFT_TO_GAIN && steepest < 1 + 1e-4 * Math.abs(descent.value());
    }
}
