package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.draws.Draws;
import dev.ergode.dynamics.Method;
import dev.ergode.dynamics.Trait;
import dev.ergode.glm.Family;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Sampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Simulation-based calibration (Talts and others, arXiv:1804.06788): if a sampler is right, then the values that made the
 * data have uniform ranks among its draws. The log likelihood is ranked too, since a sampler that ignored the data would
 * pass on the variables alone (Modrák and others, arXiv:2211.02383).
 */
record Calibration(long seed, int simulations, Team team) {
    static final String VARIABLES = "variables";
    static final String LIKELIHOOD = "log likelihood";

    private static final int RANKED_DRAWS = 15;
    // The ranks are only uniform among independent draws.
    private static final int THINNING = 10;
    private static final int TEMPERATURES = 5;
    private static final double[] LEVELS =
            IntStream.rangeClosed(0, 50).mapToDouble(i -> i / 50.0).toArray();

    /** A model, and by their titles the samplers that share each of its simulations. */
    record Case(Function<RandomStream, Simulation> model, Map<String, Sampler> samplers) {}

    static Case stan() {
        return new Case(random -> Simulations.constrained(random, true), exact("stan", method -> !method.isWalk()));
    }

    static Case tempered() {
        Map<String, Sampler> samplers = exact("tempered", method -> !method.isWalk());
        samplers.replaceAll((_, sampler) -> sampler.temperatures(TEMPERATURES));
        return new Case(Simulations::twoModes, samplers);
    }

    static List<Case> polytopes() {
        return List.of(
                new Case(random -> Simulations.simplex(random, false), exact("polytope", Method::isWalk)),
                new Case(
                        random -> Simulations.simplex(random, true),
                        exact("polytope", method -> method.has(Trait.REFLECTS))));
    }

    static List<Case> regressions() {
        List<Case> cases = new ArrayList<>();
        for (Family family : Family.values()) {
            cases.add(new Case(
                    random -> SimulatedTable.of(family, 10, 2, random), Map.of("regress " + family, Sampler.nuts())));
        }
        // With so few rows the coefficients are integrated out.
        cases.add(new Case(
                random -> SimulatedTable.of(Family.LINEAR, 5, 4, random), Map.of("regress wide", Sampler.nuts())));
        return cases;
    }

    /** These must fail. */
    static List<Case> mistakes() {
        return List.of(
                new Case(
                        random -> Simulations.constrained(random, false), Map.of("wrong: no Jacobian", Sampler.nuts())),
                new Case(
                        random -> SimulatedTable.of(Family.LOGISTIC, 10, 2, random),
                        Map.of("wrong: too hot", Sampler.nuts().temperature(2))),
                new Case(Simulations::twoModes, Map.of("wrong: not tempered", Sampler.nuts())));
    }

    static List<Case> all() {
        List<Case> cases = new ArrayList<>(List.of(stan(), tempered()));
        cases.addAll(polytopes());
        cases.addAll(regressions());
        cases.addAll(mistakes());
        return cases;
    }

    private static Map<String, Sampler> exact(String model, Predicate<Method> fits) {
        Map<String, Sampler> samplers = new LinkedHashMap<>();
        Arrays.stream(Method.values())
                .filter(fits.and(Method::isExact))
                .forEach(method -> samplers.put(model + " " + method, Sampler.of(method)));
        return samplers;
    }

    Outcome run(List<Case> cases) {
        List<Chart> charts = new ArrayList<>();
        Map<String, Double> ofVariables = new LinkedHashMap<>();
        Map<String, Double> ofLikelihood = new LinkedHashMap<>();
        for (Case each : cases) {
            List<String> names =
                    each.model.apply(RandomStream.of(seed)).posterior().names();
            ranks(each).forEach((title, bySimulation) -> {
                List<double[]> byQuantity = IntStream.rangeClosed(0, names.size())
                        .mapToObj(i -> Arrays.stream(bySimulation)
                                .mapToDouble(ranks -> ranks[i])
                                .toArray())
                        .toList();
                charts.add(chart(title, names, byQuantity));
                ofVariables.put(title, leastPValue(byQuantity.subList(0, names.size())));
                ofLikelihood.put(title, Uniformity.pValue(byQuantity.getLast()));
            });
        }
        return new Outcome(
                charts,
                "p_values",
                "The p-values of uniform ranks, in " + simulations + " simulations",
                new TreeMap<>(Map.of(VARIABLES, ofVariables, LIKELIHOOD, ofLikelihood)));
    }

    private Map<String, double[][]> ranks(Case each) {
        Map<String, double[][]> ranks = new LinkedHashMap<>();
        each.samplers.keySet().forEach(title -> ranks.put(title, new double[simulations][]));
        team.forEach(simulations, i -> {
            RandomStream random = RandomStream.of(seed, i);
            Simulation simulation = each.model.apply(random);
            each.samplers.forEach((title, sampler) -> Objects.requireNonNull(ranks.get(title))[i] =
                    simulation.ranks(draws(sampler, simulation, random), random));
        });
        return ranks;
    }

    private static List<double[]> draws(Sampler sampler, Simulation simulation, RandomStream random) {
        Draws all = sampler.seed(random.below(Integer.MAX_VALUE))
                .chains(1)
                .threads(1)
                .draws(RANKED_DRAWS * THINNING)
                .sample(simulation.posterior())
                .draws();
        List<double[]> kept = new ArrayList<>();
        all.forEachRow(0, (row, i) -> {
            if (i % THINNING == 0) {
                kept.add(Arrays.copyOfRange(row, all.firstVariable(), row.length));
            }
        });
        return kept;
    }

    /** The least, with Bonferroni's correction. */
    private static double leastPValue(List<double[]> byVariable) {
        return Math.min(
                1,
                byVariable.size()
                        * byVariable.stream()
                                .mapToDouble(Uniformity::pValue)
                                .min()
                                .orElseThrow());
    }

    private static Chart chart(String title, List<String> names, List<double[]> byQuantity) {
        List<Chart.Line> lines = IntStream.range(0, byQuantity.size())
                .mapToObj(i -> new Chart.Line(
                        i < names.size() ? names.get(i) : LIKELIHOOD,
                        LEVELS,
                        Arrays.stream(LEVELS)
                                .map(level -> Uniformity.excess(byQuantity.get(i), level))
                                .toArray()))
                .toList();
        return new Chart(title, Chart.Axis.of("rank"), Chart.Axis.of("excess share of lower ranks"), lines);
    }
}
