package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.study.Plan;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** The lowest value so far against the evaluations, as a median over seeds, on each of the published functions. */
record Regrets(long firstSeed, int seeds, Team team) {
    private static final int DIMENSION = 10;
    private static final int BUDGET = 120;

    static final Method RANDOM_SEARCH = new Method("random search", (function, seed) -> {
        RandomStream random = RandomStream.of(seed);
        ToDoubleFunction<double[]> shifted = function.shifted(seed);
        double[] point = new double[DIMENSION];
        double[] values = new double[BUDGET];
        for (int i = 0; i < BUDGET; i++) {
            Arrays.setAll(point, _ -> random.uniform(function.low(), function.high()));
            values[i] = shifted.applyAsDouble(point);
        }
        return values;
    });

    interface Run {
        /** The values in the order of their evaluation. */
        double[] values(TestFunction function, long seed);
    }

    record Method(String name, Run run) {}

    static Method search(String name, UnaryOperator<Plan> settings) {
        return new Method(name, (function, seed) -> {
            ToDoubleFunction<double[]> shifted = function.shifted(seed);
            try (Study study = settings.apply(
                            Study.minimize(function.space()).budget(BUDGET).seed(seed))
                    .start()) {
                study.runner().run(point -> shifted.applyAsDouble(point.toArray()));
                return study.trials().stream().mapToDouble(Trial::value).toArray();
            }
        });
    }

    Outcome of(List<Method> methods) {
        List<Chart> charts = TestFunction.published(DIMENSION).stream()
                .map(function -> new Chart(
                        function.name(),
                        new Chart.Axis("evaluations", false),
                        new Chart.Axis("median regret", true),
                        methods.stream().map(method -> line(method, function)).toList()))
                .toList();
        return Outcome.ofEnds(charts, "The median regret after " + BUDGET + " evaluations");
    }

    private Chart.Line line(Method method, TestFunction function) {
        double[][] runs = new double[seeds][];
        team.forEach(seeds, i -> {
            runs[i] = method.run.values(function, firstSeed + i);
            Arrays.parallelPrefix(runs[i], Math::min);
        });
        return Curves.median(method.name, runs);
    }
}
