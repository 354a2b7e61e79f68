package dev.ergode.cli;

import dev.ergode.checking.Loo;
import dev.ergode.checking.Ranked;
import dev.ergode.checking.RecordedPointwise;
import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.model.TextTable;
import dev.ergode.model.Words;
import dev.ergode.regression.Regression;
import dev.ergode.sampling.Fit;
import dev.ergode.store.Json;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.commons.cli.Option;

final class LooCommand implements Command {
    static final Option DATA = Arguments.option("data", "FILE", "Where a regression's table is, if it has moved.");
    private static final Option VARIABLE =
            Arguments.option("variable", "NAME", "The pointwise log likelihood of a Stan program (default: log_lik).");
    private static final Option POINTWISE =
            Arguments.flag("pointwise", "With --json, add each observation's elpd and k.");
    private static final double SMALL_DIFFERENCE = 4;

    @Override
    public Usage usage() {
        return new Usage(
                "loo",
                List.of("DIR" + Usage.REPEATED),
                "Estimate how well a run's model predicts, by leave-one-out, or compare several.",
                "runs/full runs/area");
    }

    @Override
    public List<Option> options() {
        return List.of(VARIABLE, DATA, POINTWISE);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        List<String> runs = arguments.operands();
        Set<Path> seen = new HashSet<>();
        for (String run : runs) {
            InputException.require(
                    seen.add(Path.of(run).toAbsolutePath().normalize()),
                    run + " is named twice, which would split its weight");
        }
        List<Ranked> ranking = Ranked.compare(
                runs.stream().map(run -> loo(Path.of(run), arguments, console)).toList());
        if (console.json()) {
            List<Map<String, Object>> models = ranking.stream()
                    .map(each -> fields(runs.get(each.model()), each, arguments.has(POINTWISE)))
                    .toList();
            Map<String, Object> fields = new LinkedHashMap<>(models.getFirst());
            fields.put("models", models);
            console.out().println(Json.write(fields));
        } else {
            print(runs, ranking, console.out());
        }
        return Main.DONE;
    }

    private static Loo loo(Path run, Arguments arguments, Console console) {
        Fit fit = Fit.open(run, console.threads());
        String name = arguments.text(VARIABLE).orElse(RecordedPointwise.USUAL_NAME);
        Pointwise likelihood = Regression.isIn(run)
                ? Regression.likelihood(run, fit, arguments.path(DATA))
                : RecordedPointwise.find(fit, name)
                        .orElseThrow(() -> new InputException(
                                run + " has no " + name + ". Leave-one-out needs a regression, or a Stan program with"
                                        + " each observation's log likelihood as a generated quantity of that name"));
        Loo loo = Loo.of(fit, likelihood, console.threads());
        fit.summary().findings().forEach(finding -> console.warn(run + ": " + finding.problem()));
        return loo;
    }

    private static void print(List<String> runs, List<Ranked> ranking, PrintWriter out) {
        TextTable table = new TextTable();
        table.add("", ranking.stream().map(each -> runs.get(each.model())).toList());
        Map<String, ToDoubleFunction<Ranked>> columns = new LinkedHashMap<>();
        columns.put("elpd_loo", each -> each.loo().elpd());
        columns.put("se", each -> each.loo().standardError());
        columns.put("p_loo", each -> each.loo().parameters());
        if (ranking.size() > 1) {
            columns.put("elpd_diff", each -> -each.shortfall());
            columns.put("se_diff", Ranked::shortfallError);
            columns.put("weight", Ranked::weight);
        }
        columns.forEach((heading, figure) -> table.add(
                heading,
                ranking.stream()
                        .map(each -> Words.decimals(figure.applyAsDouble(each), 2))
                        .toList()));
        out.println(table);
        if (ranking.size() > 1) {
            Ranked second = ranking.get(1);
            boolean clear = second.shortfall() > Math.max(SMALL_DIFFERENCE, 2 * second.shortfallError());
            out.println(Words.printable(runs.get(ranking.getFirst().model())) + " predicts best"
                    + (clear
                            ? ", by over two standard errors."
                            : ", but too narrowly to tell it from " + Words.printable(runs.get(second.model())) + "."));
        }
        for (Ranked each : ranking) {
            Loo loo = each.loo();
            String limit = Words.decimals(loo.goodShape(), 2);
            out.println(Words.printable(runs.get(each.model())) + ": "
                    + (loo.unreliable().isEmpty()
                            ? "every Pareto k is below " + limit + ", so the estimate is reliable."
                            : "the estimate is not reliable, and probably too high. Pareto k is above " + limit
                                    + " for "
                                    + loo.unreliable().size() + " of " + loo.elpds().length
                                    + " observations, which sway the fit: "
                                    + Words.list(loo.unreliable().stream()
                                            .map(loo.source()::name)
                                            .toList()) + "."));
        }
    }

    private static Map<String, Object> fields(String run, Ranked ranked, boolean pointwise) {
        Loo loo = ranked.loo();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("folder", run);
        fields.put("elpd_loo", loo.elpd());
        fields.put("se", loo.standardError());
        fields.put("p_loo", loo.parameters());
        fields.put("elpd_diff", 0 - ranked.shortfall());
        fields.put("se_diff", ranked.shortfallError());
        fields.put("weight", ranked.weight());
        fields.put("observations", loo.elpds().length);
        fields.put("good_k", loo.goodShape());
        fields.put("unreliable", loo.unreliable().size());
        if (pointwise) {
            fields.put("elpd_i", Arrays.stream(loo.elpds()).boxed().toList());
            fields.put("pareto_k", Arrays.stream(loo.shapes()).boxed().toList());
        }
        return fields;
    }
}
