package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.posterior.Check;
import dev.ergode.posterior.Evaluation;
import dev.ergode.posterior.FittedSurface;
import dev.ergode.posterior.Prior;
import dev.ergode.posterior.Proposal;
import dev.ergode.posterior.Steps;
import dev.ergode.space.Space;
import dev.ergode.study.Inference;
import dev.ergode.study.Study;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Importance weights against delayed-acceptance steps, in ten dimensions, on a surrogate that is frozen early and so is rough.
 * The error is that of the worst mean, in sds, as a median over seeds.
 */
record Corrections(long firstSeed, int seeds, Team team) {
    private static final int DIMENSION = 10;
    private static final int[] EVALUATIONS = {100, 200, 400, 800};
    private static final int MOST = EVALUATIONS[EVALUATIONS.length - 1];
    private static final int RESAMPLED = 20_000;
    private static final double CORRELATION = 0.9;
    private static final List<String> METHODS = List.of("surrogate alone", "importance weights", "corrected steps");

    /** Each innovation of a chain of coordinates has this potential, and mean 0 and variance 1. */
    private record Target(String name, int learnt, DoubleUnaryOperator potential) {
        double energy(double[] x) {
            double sum = potential.applyAsDouble(x[0]);
            for (int j = 1; j < x.length; j++) {
                sum += potential.applyAsDouble(
                        (x[j] - CORRELATION * x[j - 1]) / Math.sqrt(1 - CORRELATION * CORRELATION));
            }
            return sum;
        }
    }

    Outcome run() {
        // The second is the logistic distribution, whose tails are heavier than a quadratic can follow.
        List<Chart> charts = Stream.of(new Target("normal", 120, z -> z * z / 2), new Target("logistic", 250, z -> {
                    double scaled = Math.abs(z) * Math.PI / Math.sqrt(3);
                    return scaled + 2 * Math.log1p(Math.exp(-scaled));
                }))
                .map(this::chart)
                .toList();
        Map<String, Map<String, Double>> figures = new LinkedHashMap<>();
        for (Chart chart : charts) {
            for (int at : new int[] {0, EVALUATIONS.length - 1}) {
                Map<String, Double> byName = new LinkedHashMap<>();
                chart.lines().forEach(line -> byName.put(line.name(), line.ys()[at]));
                figures.put(chart.title() + " " + EVALUATIONS[at], byName);
            }
        }
        return new Outcome(
                charts, "errors", "The worst error of a mean, in sds, after 100 and 800 fresh evaluations", figures);
    }

    private Chart chart(Target target) {
        double[][][] errors = new double[seeds][][];
        team.forEach(seeds, i -> errors[i] = errors(target, firstSeed + i));
        List<Chart.Line> lines = IntStream.range(0, METHODS.size())
                .mapToObj(method -> new Chart.Line(
                        METHODS.get(method),
                        Arrays.stream(EVALUATIONS).asDoubleStream().toArray(),
                        IntStream.range(0, EVALUATIONS.length)
                                .mapToDouble(at -> Statistics.quantile(
                                        Arrays.stream(errors)
                                                .mapToDouble(run -> run[at][method])
                                                .toArray(),
                                        0.5))
                                .toArray()))
                .toList();
        return new Chart(
                target.name,
                new Chart.Axis("fresh evaluations", true),
                new Chart.Axis("worst error of a mean", true),
                lines);
    }

    /** By the count of evaluations, and by method. */
    private static double[][] errors(Target target, long seed) {
        Space space = Space.box(DIMENSION, -8, 12);
        Prior prior = new Prior(space);
        Function<double[], Evaluation> truth =
                position -> new Evaluation(position, target.energy(prior.values(position)));
        FittedSurface surrogate = new FittedSurface(
                prior, learn(target, space, prior, seed).map(truth).toList(), new double[0], 1, Team.ALONE);
        RandomStream random = RandomStream.of(seed);
        Proposal proposal = new Proposal(prior, surrogate, MOST, random, Team.ALONE);
        List<Proposal.Draw> fresh = proposal.draw(MOST, random);
        Steps steps = new Steps(prior, surrogate, random, Team.ALONE);
        List<Evaluation> chain =
                new ArrayList<>(List.of(truth.apply(steps.first(random).position())));
        while (chain.size() < MOST) {
            Steps.Move move = steps.next(chain.getLast(), random);
            Evaluation tried = truth.apply(move.position());
            chain.add(move.accepts(tried.energy()) ? tried : chain.getLast());
        }
        double alone = error(prior, proposal.surfaceDraws().stream());
        return Arrays.stream(EVALUATIONS)
                .mapToObj(count -> {
                    List<Proposal.Draw> drawn = fresh.subList(0, count);
                    Check check = new Check(
                            prior,
                            drawn,
                            drawn.stream()
                                    .mapToDouble(
                                            draw -> truth.apply(draw.position()).energy())
                                    .toArray());
                    return new double[] {
                        alone,
                        error(prior, check.resample(RESAMPLED, random).stream().map(Evaluation::position)),
                        error(prior, chain.stream().limit(count).map(Evaluation::position))
                    };
                })
                .toArray(double[][]::new);
    }

    private static Stream<double[]> learn(Target target, Space space, Prior prior, long seed) {
        try (Study study = Inference.of(space)
                .budget(target.learnt)
                .seed(seed)
                .spendAll(true)
                .start()) {
            study.useThreads(1);
            study.runner().run(point -> target.energy(point.toArray()));
            return study.trials().stream().flatMap(trial -> prior.position(trial.point()).stream());
        }
    }

    private static double error(Prior prior, Stream<double[]> positions) {
        List<double[]> draws = positions.map(prior::values).toList();
        return IntStream.range(0, DIMENSION)
                .mapToDouble(j -> Math.abs(
                        draws.stream().mapToDouble(draw -> draw[j]).average().orElseThrow()))
                .max()
                .orElseThrow();
    }
}
