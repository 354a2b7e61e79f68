package dev.ergode.report;

import dev.ergode.chart.Chart;
import dev.ergode.chart.Strokes;
import dev.ergode.chart.Svg;
import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Summary;
import dev.ergode.draws.Draws;
import dev.ergode.draws.Variable;
import dev.ergode.model.Words;
import dev.ergode.numerics.Statistics;
import dev.ergode.sampling.Fit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The charts of a run's draws, and the choice of the variables that they show. */
final class DrawCharts {
    private static final int MOST_DETAILED = 12;
    private static final int WORST_DETAILED = 4;
    private static final int MOST_PAIRED = 7;
    private static final int MOST_INTERVALS = 40;
    private static final int MOST_GROUPS = 6;
    private static final int PANEL_HEIGHT = 130;

    private final Page page;
    private final Fit fit;
    private final Summary summary;
    private final List<Variable> variables;

    DrawCharts(Page page, Fit fit) {
        this.page = page;
        this.fit = fit;
        summary = fit.summary();
        variables = Variable.of(fit.names());
    }

    void write(String... wanted) {
        List<Integer> detailed = wanted.length == 0 ? usual() : named(wanted);
        if (!detailed.isEmpty()) {
            intervals();
            details(detailed);
        }
    }

    private boolean varies(int column) {
        return column < summary.estimates().size()
                && List.of(Estimate.State.MIXING, Estimate.State.FROZEN)
                        .contains(summary.estimates().get(column).state());
    }

    /** Those that mix worst; then scalars, the first of each array, and the rest in order. */
    private List<Integer> usual() {
        List<Integer> varying = IntStream.range(0, fit.names().size())
                .filter(this::varies)
                .boxed()
                .toList();
        Stream<Integer> worst = varying.stream()
                .sorted(Comparator.comparingDouble(
                        i -> summary.estimates().get(i).state() == Estimate.State.FROZEN
                                ? 0
                                : summary.estimates().get(i).ess()))
                .limit(varying.size() > MOST_PAIRED ? WORST_DETAILED : 0);
        Stream<Integer> firsts = variables.stream()
                .sorted(Comparator.comparing(variable -> !variable.shape().isEmpty()))
                .map(Variable::first)
                .filter(this::varies);
        return Stream.of(worst, firsts, varying.stream())
                .flatMap(columns -> columns)
                .distinct()
                .limit(MOST_DETAILED)
                .toList();
    }

    private List<Integer> named(String... wanted) {
        return summary.select(wanted).stream()
                .map(summary.estimates()::indexOf)
                .filter(this::varies)
                .limit(MOST_INTERVALS)
                .toList();
    }

    private void intervals() {
        page.section(
                "Intervals",
                "Medians and central 90% intervals, for up to " + MOST_INTERVALS + " values of each array.");
        Map<String, List<Estimate>> groups = new LinkedHashMap<>();
        for (Variable variable : variables) {
            IntStream.range(variable.first(), variable.first() + variable.size())
                    .filter(this::varies)
                    .forEach(i -> groups.computeIfAbsent(
                                    variable.shape().isEmpty() ? "" : variable.name(), _ -> new ArrayList<>())
                            .add(summary.estimates().get(i)));
        }
        page.panels(groups.values().stream()
                .limit(MOST_GROUPS)
                .map(group ->
                        forest(group.stream().limit(MOST_INTERVALS).toList().reversed()))
                .toList());
    }

    private static String forest(List<Estimate> estimates) {
        Strokes spans = new Strokes();
        Strokes medians = new Strokes();
        for (int i = 0; i < estimates.size(); i++) {
            spans.from(estimates.get(i).q5(), i).to(estimates.get(i).q95(), i);
            medians.to(estimates.get(i).median(), i);
        }
        Chart chart = new Chart(
                "",
                Chart.Axis.of(""),
                Chart.Axis.naming("", estimates.stream().map(Estimate::label).toList()),
                List.of(spans.line("", Chart.Style.LINE, 0), medians.line("", Chart.Style.MARKS, 0)));
        return Svg.inline(chart, Page.PANEL_WIDTH, Page.BAR_PIXELS * estimates.size());
    }

    private void details(List<Integer> detailed) {
        List<String> names = new ArrayList<>(List.of("divergent__", "energy__"));
        names.retainAll(fit.draws().columns());
        detailed.forEach(i -> names.add(fit.names().get(i)));
        Map<String, double[][]> columns = fit.columns(names);
        List<Marginal> marginals = marginals(detailed, columns);
        double[] flags = Draws.pooled(columns.getOrDefault("divergent__", new double[1][0]));
        boolean[] divergent = new boolean[flags.length];
        IntStream.range(0, flags.length).forEach(i -> divergent[i] = flags[i] > 0);
        String others =
                marginals.size() < fit.names().size() ? " For other variables than these, give --variables." : "";
        corner(marginals(detailed.stream().limit(MOST_PAIRED).toList(), columns), divergent, others);
        page.section("Chains", "The chains should have one density, no trend, and level ranks." + others);
        page.legend(marginals.getFirst().trace(divergent));
        for (Marginal marginal : marginals) {
            page.heading(marginal.label);
            page.panels(Stream.of(marginal.density(), marginal.trace(divergent), marginal.ranks())
                    .map(chart -> Svg.inline(chart, Page.PANEL_WIDTH, PANEL_HEIGHT))
                    .toList());
        }
        if (summary.dynamics().ebfmi().stream().allMatch(Double::isFinite)) {
            energy(Objects.requireNonNull(columns.get("energy__")));
        }
    }

    /** In the model's order. */
    private List<Marginal> marginals(List<Integer> some, Map<String, double[][]> columns) {
        return some.stream()
                .sorted()
                .map(summary.estimates()::get)
                .map(each -> new Marginal(each.label(), Objects.requireNonNull(columns.get(each.name()))))
                .toList();
    }

    private void corner(List<Marginal> marginals, boolean[] divergent, String others) {
        if (marginals.size() < 2) {
            return;
        }
        page.section("Pairs", "The contours hold 68% and 95% of the draws. Red dots are divergences." + others);
        List<List<Chart>> rows = new ArrayList<>();
        for (Marginal down : marginals) {
            List<Chart> row = new ArrayList<>();
            for (Marginal across : marginals.subList(0, rows.size())) {
                Joint joint = new Joint(across, down);
                Strokes marks = new Strokes();
                IntStream.range(0, divergent.length)
                        .filter(i -> divergent[i])
                        .forEach(i -> marks.to(across.pooled[i], down.pooled[i]));
                row.add(new Chart(
                        "",
                        across.axis(),
                        down.axis(),
                        List.of(
                                joint.contour(0.95),
                                joint.contour(0.68),
                                marks.line("", Chart.Style.DOTS, Chart.Line.ALARM))));
            }
            row.add(new Chart("", down.axis(), Chart.Axis.of(down.label).unticked(), List.of(down.area("", 0))));
            rows.add(row);
        }
        page.wide(Svg.corner(rows));
    }

    private void energy(double[][] energies) {
        double mean = Statistics.mean(Draws.pooled(energies));
        double[][] levels = Arrays.stream(energies)
                .map(chain -> Arrays.stream(chain).map(energy -> energy - mean).toArray())
                .toArray(double[][]::new);
        double[][] changes = Arrays.stream(energies)
                .map(chain -> IntStream.range(1, chain.length)
                        .mapToDouble(i -> chain[i] - chain[i - 1])
                        .toArray())
                .toArray(double[][]::new);
        page.section(
                "Energy",
                "If its changes are much narrower than its levels, the chains are slow to reach the tails. E-BFMI, which should be above 0.3, is "
                        + Words.list(summary.dynamics().ebfmi().stream()
                                .map(each -> Words.decimals(each, 2))
                                .toList()) + ".");
        Chart chart = new Chart(
                "",
                Chart.Axis.of("energy"),
                Chart.Axis.of("density").unticked(),
                List.of(new Marginal("", levels).area("levels", 0), new Marginal("", changes).area("changes", 1)));
        page.legend(chart);
        page.panels(List.of(Svg.inline(chart, Page.PANEL_WIDTH, PANEL_HEIGHT)));
    }
}
