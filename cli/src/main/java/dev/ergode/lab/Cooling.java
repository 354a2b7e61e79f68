package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.search.Optimizer;
import dev.ergode.space.Space;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/** Annealing on the cone F = |x|, seen as F·(1 + α·sin 10F) + β·sin 500F (Mangoubi and Vishnoi 2018, arXiv:1711.02621). */
record Cooling(long firstSeed, int seeds, Team team) {
    private static final int DIMENSION = 10;
    private static final int EPOCHS = 12;
    private static final int EPOCH_STEPS = 2000;
    private static final double HOT = 0.4;
    private static final double COLD = 0.002;
    private static final double ACCURACY = 0.1;
    private static final int EVALUATIONS_PER_DIMENSION = 2000;
    private static final int MOST_STUDIES = 3;

    /** Unadjusted Langevin chains with the exact gradient of what they see, from a distance of 8. */
    Outcome temperatures() {
        return Outcome.ofEnds(
                List.of(new Chart(
                        "rippled cone",
                        new Chart.Axis("epochs of 2,000 steps", false),
                        new Chart.Axis("median true value", true),
                        List.of(
                                chains("hot", false, _ -> HOT),
                                chains("cold", false, _ -> COLD),
                                chains("annealed", true, best -> Math.clamp(0.5 * best / DIMENSION, COLD, HOT))))),
                "The median true value of the last point");
    }

    /** The optimizer itself, from values alone. */
    Outcome costs() {
        double[] dimensions = {2, 4, 8, 16, 32};
        double[] strengths = {0.25, 0.5, 1, 2, 4, 6, 7.5};
        double[] costs = Arrays.stream(dimensions)
                .map(d -> median(seed -> cost((int) d, seed)))
                .toArray();
        double[] gaps = Arrays.stream(strengths)
                .map(strength -> median(seed -> gapOfChain(8, strength / 8, seed)))
                .toArray();
        return Outcome.ofEnds(
                List.of(
                        new Chart(
                                "cost",
                                new Chart.Axis("dimensions, with α = 1/d and β = 0.1/d", true),
                                new Chart.Axis("least budget for a gap of 0.1", true),
                                List.of(new Chart.Line("anneal", dimensions, costs))),
                        new Chart(
                                "failure",
                                new Chart.Axis("α·d, in 8 dimensions", false),
                                new Chart.Axis("true gap after 16,000 evaluations", true),
                                List.of(new Chart.Line("anneal", strengths, gaps)))),
                "The least budget in 32 dimensions, and the gap under the strongest ripple");
    }

    private double median(IntToDoubleFunction bySeed) {
        double[] values = new double[Math.min(seeds, MOST_STUDIES)];
        team.forEach(values.length, i -> values[i] = bySeed.applyAsDouble(i));
        return Statistics.quantile(values, 0.5);
    }

    private double cost(int dimension, int seed) {
        for (int budget = 25 * dimension; budget < 4 * EVALUATIONS_PER_DIMENSION * dimension; budget += budget / 2) {
            if (gap(dimension, 1.0 / dimension, budget, seed) < ACCURACY) {
                return budget;
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private double gapOfChain(int dimension, double alpha, int seed) {
        return gap(dimension, alpha, EVALUATIONS_PER_DIMENSION * dimension, seed);
    }

    private double gap(int dimension, double alpha, int budget, int seed) {
        // The middle of this box is at a distance of 5.
        double offset = 5 / Math.sqrt(dimension);
        Study study = Study.minimize(Space.box(dimension, offset - 5, offset + 5))
                .method(Optimizer.ANNEAL)
                .budget(budget)
                .seed(firstSeed + seed)
                .start();
        for (int i = 0; i < budget; i++) {
            Trial trial = study.ask().orElseThrow();
            study.tell(trial.number(), seen(norm(trial.point().toArray()), alpha, ACCURACY / dimension));
        }
        return norm(study.best().orElseThrow().point().toArray());
    }

    private Chart.Line chains(String name, boolean restarting, DoubleUnaryOperator temperatureAfter) {
        double[][] runs = new double[seeds][];
        team.forEach(seeds, i -> runs[i] = chain(temperatureAfter, restarting, RandomStream.of(firstSeed + i)));
        return Curves.median(name, runs);
    }

    private static double[] chain(DoubleUnaryOperator temperatureAfter, boolean restarting, RandomStream random) {
        double[] best = new double[DIMENSION];
        best[0] = 8;
        double[] x = best.clone();
        double[] ends = new double[EPOCHS];
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            double temperature = temperatureAfter.applyAsDouble(seen(norm(best), 0.1, COLD));
            double step = Math.min(0.005, 0.05 * temperature);
            x = restarting ? best.clone() : x;
            for (int i = 0; i < EPOCH_STEPS; i++) {
                double radius = norm(x);
                double slope =
                        1 + 0.1 * Math.sin(10 * radius) + radius * Math.cos(10 * radius) + Math.cos(500 * radius);
                for (int j = 0; j < DIMENSION; j++) {
                    x[j] += Math.sqrt(2 * step * temperature) * random.normal() - step * slope * x[j] / radius;
                }
                best = seen(norm(x), 0.1, COLD) < seen(norm(best), 0.1, COLD) ? x.clone() : best;
            }
            ends[epoch] = norm(x);
        }
        return ends;
    }

    private static double seen(double radius, double alpha, double beta) {
        return radius * (1 + alpha * Math.sin(10 * radius)) + beta * Math.sin(500 * radius);
    }

    private static double norm(double[] x) {
        return Math.sqrt(Kernels.best().dot(x, x));
    }
}
