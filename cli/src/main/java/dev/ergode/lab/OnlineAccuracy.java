package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.glm.Family;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.online.OnlineSampler;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The logistic experiment of Lee, Mangoubi and Vishnoi (2019, arXiv:1902.08179): after 999 rows, the update for the last is drawn
 * a thousand times, and each coefficient's histogram is compared with that of as many exact draws.
 */
final class OnlineAccuracy {
    private static final int FEATURES = 20;
    private static final int ROWS = 1000;
    private static final int REDRAWS = 1000;
    private static final int MOST_RUNS = 8;
    private static final double BIN_SDS = 0.25;
    private static final int THINNING = 2;
    private static final List<String> METHODS = List.of("ergode", "SAGA-LD", "exact");
    private static final Potential PRIOR = StandardNormal.of(FEATURES + 1);

    private OnlineAccuracy() {}

    static Outcome run(long firstSeed, int seeds, Team team) {
        double[][] scores = new double[Math.min(seeds, MOST_RUNS)][];
        team.forEach(scores.length, run -> scores[run] = once(firstSeed + run));
        List<Chart.Line> lines = new ArrayList<>();
        Map<String, Double> means = new LinkedHashMap<>();
        for (String method : METHODS) {
            double[] own = Arrays.stream(scores)
                    .mapToDouble(run -> run[METHODS.indexOf(method)])
                    .toArray();
            lines.add(Curves.numbered(method, own));
            means.put(method, Statistics.mean(own));
        }
        Chart chart =
                new Chart("logistic", new Chart.Axis("run", false), new Chart.Axis("marginal accuracy", false), lines);
        return new Outcome(List.of(chart), "accuracy", "The mean marginal accuracy", Map.of(chart.title(), means));
    }

    private static double[] once(long seed) {
        RandomStream random = RandomStream.of(seed, -1);
        double[] truth = new double[FEATURES + 1];
        random.fillNormal(truth);
        List<double[]> rows =
                Stream.generate(() -> row(truth, random)).limit(ROWS).toList();
        double[][] reference = exact(rows, seed);
        return Stream.of(ours(rows, seed), SagaLangevin.redraw(rows, REDRAWS, random), exact(rows, ~seed))
                .mapToDouble(draws -> accuracy(draws, reference))
                .toArray();
    }

    private static double[] row(double[] truth, RandomStream random) {
        double[] row = new double[FEATURES + 2];
        Arrays.setAll(row, j -> j == FEATURES || random.uniform() < 0.25 ? 1 : 0);
        row[FEATURES + 1] =
                random.uniform() < Family.LOGISTIC.mean(Kernels.best().dot(truth, row)) ? 1 : 0;
        return row;
    }

    private static double[][] ours(List<double[]> rows, long seed) {
        OnlineSampler<double[]> online = OnlineSampler.ofRows(Family.LOGISTIC, PRIOR, seed);
        rows.subList(0, ROWS - 1).forEach(online::add);
        double[][] draws = new double[REDRAWS][];
        try (ByteArrayOutputStream state = new ByteArrayOutputStream()) {
            online.save(state);
            for (int i = 0; i < REDRAWS; i++) {
                OnlineSampler<double[]> again = OnlineSampler.ofRows(Family.LOGISTIC, PRIOR, seed);
                again.restore(new ByteArrayInputStream(state.toByteArray()), rows.iterator());
                again.reseed(seed * REDRAWS + i);
                again.add(rows.getLast());
                draws[i] = again.draw();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return draws;
    }

    private static double[][] exact(List<double[]> rows, long seed) {
        Potential posterior = Potential.of(FEATURES + 1, (x, gradient) -> {
            double value = PRIOR.evaluate(x, gradient);
            for (double[] row : rows) {
                double predictor = Kernels.best().dot(x, row);
                value += Family.LOGISTIC.loss(predictor, row[x.length]);
                Kernels.best().axpy(Family.LOGISTIC.mean(predictor) - row[x.length], row, gradient);
            }
            return value;
        });
        Fit fit = Sampler.nuts()
                .seed(seed)
                .chains(1)
                .draws(THINNING * REDRAWS)
                .threads(1)
                .sample(posterior);
        List<double[]> variables =
                fit.names().stream().map(name -> fit.draws(name)[0]).toList();
        return IntStream.range(0, REDRAWS)
                .mapToObj(i -> variables.stream()
                        .mapToDouble(draws -> draws[THINNING * i])
                        .toArray())
                .toArray(double[][]::new);
    }

    /** One less the total variation between the histograms, on average over the coefficients. */
    private static double accuracy(double[][] draws, double[][] reference) {
        double variation = 0;
        for (int j = 0; j <= FEATURES; j++) {
            int coefficient = j;
            double width = BIN_SDS
                    * Math.sqrt(Statistics.variance(Arrays.stream(reference)
                            .mapToDouble(draw -> draw[coefficient])
                            .toArray()));
            Map<Double, Integer> surplus = new HashMap<>();
            for (int i = 0; i < REDRAWS; i++) {
                surplus.merge(Math.floor(draws[i][j] / width), 1, Integer::sum);
                surplus.merge(Math.floor(reference[i][j] / width), -1, Integer::sum);
            }
            variation += surplus.values().stream().mapToInt(Math::abs).sum() / (2.0 * REDRAWS);
        }
        return 1 - variation / (FEATURES + 1);
    }
}
