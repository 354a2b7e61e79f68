package dev.ergode.lab;

import dev.ergode.adaptation.StepTuner;
import dev.ergode.chart.Chart;
import dev.ergode.diagnostics.Estimator;
import dev.ergode.dynamics.Hamiltonian;
import dev.ergode.dynamics.Kernel;
import dev.ergode.dynamics.Pace;
import dev.ergode.dynamics.RandomWalk;
import dev.ergode.dynamics.Scheme;
import dev.ergode.dynamics.Underdamped;
import dev.ergode.dynamics.Walk;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** Cost against dimension on a standard normal density, with plain leapfrog, from real chains. */
record Scaling(long seed, Team team) {
    private static final double DISTANCE = 0.4;
    private static final int BIAS_DRAWS = 1500;
    private static final int TUNING_DRAWS = 300;
    private static final int ESS_DRAWS = 1500;
    private static final int WATCHED = 16;
    private static final Pace TUNED = new Pace(0, 0, 0, Integer.MAX_VALUE);

    Outcome run() {
        double[] wide = {16, 64, 256, 1024};
        Chart.Axis dimensions = new Chart.Axis("dimensions", true);
        return Outcome.ofSlopes(List.of(
                new Chart(
                        "wasserstein",
                        dimensions,
                        new Chart.Axis("steps for a unit of time", true),
                        List.of(
                                biased("uhmc", wide, d -> Hamiltonian.leapfrog(d, false, TUNED)),
                                biased("ula", wide, d -> Hamiltonian.langevin(d, false, TUNED)),
                                biased("underdamped", wide, d -> Underdamped.of(d, Scheme.EXACT, TUNED)))),
                new Chart(
                        "ess",
                        dimensions,
                        new Chart.Axis("evaluations for an effective draw", true),
                        List.of(
                                exact(
                                        "hmc",
                                        new double[] {64, 256, 1024, 4096},
                                        0.651,
                                        d -> Hamiltonian.leapfrog(d, true, TUNED)),
                                exact("mala", wide, 0.574, d -> Hamiltonian.langevin(d, true, TUNED)),
                                exact(
                                        "rwm",
                                        new double[] {16, 32, 64, 128, 256},
                                        0.234,
                                        d -> new RandomWalk(d, TUNED))))));
    }

    private Chart.Line line(String name, double[] dimensions, IntToDoubleFunction cost) {
        double[] costs = new double[dimensions.length];
        team.forEach(costs.length, i -> costs[i] = cost.applyAsDouble((int) dimensions[i]));
        return new Chart.Line(name, dimensions, costs);
    }

    /** Halves a step that is too long until the distance is passed, and interpolates between the last two. */
    private Chart.Line biased(String name, double[] dimensions, IntFunction<Kernel> kernel) {
        return line(name, dimensions, d -> {
            double step = 0.8;
            double longer = distance(kernel.apply(d), d, 2 * step);
            double shorter = distance(kernel.apply(d), d, step);
            while (shorter > DISTANCE) {
                step /= 2;
                longer = shorter;
                shorter = distance(kernel.apply(d), d, step);
            }
            return 1
                    / Curves.crossing(
                            new Chart.Line(name, new double[] {step, 2 * step}, new double[] {shorter, longer}),
                            DISTANCE);
        });
    }

    /** The chain settles to a normal of sd σ, whose distance is √d·|σ − 1|. */
    private double distance(Kernel kernel, int dimension, double step) {
        Walk walk = new Walk(kernel, StandardNormal.of(dimension), step, seed);
        double sum = 0;
        for (int i = -BIAS_DRAWS / 10; i < BIAS_DRAWS; i++) {
            if (walk.next().divergent()) {
                return Double.POSITIVE_INFINITY;
            }
            sum += i < 0 ? 0 : 2 * walk.point().value / dimension;
        }
        return Math.sqrt(dimension) * Math.abs(Math.sqrt(sum / BIAS_DRAWS) - 1);
    }

    /** The effective draws are the fewer of those of x and of x², on average over some coordinates. */
    private Chart.Line exact(String name, double[] dimensions, double acceptance, IntFunction<Kernel> kernels) {
        return line(name, dimensions, d -> {
            Kernel kernel = kernels.apply(d);
            Walk walk = new Walk(kernel, StandardNormal.of(d), kernel.stepLike(0.5), seed);
            StepTuner tuner = StepTuner.forAcceptance(acceptance);
            tuner.restart(kernel.stepLike(0.5));
            for (int i = 0; i < TUNING_DRAWS; i++) {
                tuner.learn(walk.next(), kernel.stepLike(2));
                walk.setStepSize(tuner.step());
            }
            walk.setStepSize(tuner.average());
            double[][] draws = new double[WATCHED][ESS_DRAWS];
            long evaluations = 0;
            for (int i = 0; i < ESS_DRAWS; i++) {
                evaluations += walk.next().steps();
                for (int j = 0; j < WATCHED; j++) {
                    draws[j][i] = walk.point().position[j];
                }
            }
            return evaluations / Math.min(meanEss(draws, 1), meanEss(draws, 2));
        });
    }

    private static double meanEss(double[][] coordinates, int power) {
        Estimator estimator = new Estimator(1, ESS_DRAWS);
        return Arrays.stream(coordinates)
                .map(draws -> Arrays.stream(draws).map(x -> Math.pow(x, power)).toArray())
                .mapToDouble(draws ->
                        estimator.estimate("x", "x", new double[][] {draws}).essBulk())
                .average()
                .orElseThrow();
    }
}
