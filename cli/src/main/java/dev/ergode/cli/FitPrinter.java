package dev.ergode.cli;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Summary;
import dev.ergode.model.Words;
import dev.ergode.sampling.Fit;
import dev.ergode.store.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.cli.Option;

/** Prints the summary of a run, for people or for programs. */
final class FitPrinter {
    private static final int USUAL_ROWS = 120;

    static final Option ALL = Arguments.flag("all", "List every variable or trial, and not only the first ones.");

    private FitPrinter() {}

    static void print(Fit fit, Arguments arguments, Console console) {
        print(fit, arguments.has(ALL), console);
    }

    /** With only the variables named, if any are. */
    static void print(Fit fit, boolean all, Console console, String... variables) {
        List<Estimate> shown = fit.summary().select(variables);
        if (console.json()) {
            console.out().println(Json.write(fields(fit, shown)));
            return;
        }
        console.out().print(fit.toText(shown, all ? Integer.MAX_VALUE : USUAL_ROWS));
        if (fit.isForeign()) {
            return;
        }
        String cost = fit.basis()
                .map(basis -> Words.count(basis.evaluations(), "evaluation"))
                .orElseGet(() -> Words.count(fit.gradients(), fit.method().isWalk() ? "step" : "gradient") + ", "
                        + Words.decimals(fit.seconds(), 2) + " s");
        console.out()
                .println(
                        "The draws are in " + fit.folder().orElseThrow() + " (seed " + fit.seed() + ", " + cost + ").");
    }

    private static Map<String, Object> fields(Fit fit, List<Estimate> shown) {
        Summary summary = fit.summary();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("folder", fit.folder().orElseThrow().toString());
        fields.put("status", fit.status().toString());
        fields.put("verdict", lowerCase(summary.verdict()));
        fields.put("findings", summary.findings().stream().map(Finding::toJson).toList());
        fit.origin().ifPresent(origin -> fields.put("origin", origin));
        fields.put("notes", fit.notes());
        fields.put("seed", fit.seed());
        fields.put("chains", summary.chains());
        fields.put("draws", summary.length());
        fields.put("gradients", fit.gradients());
        fields.put("seconds", fit.seconds());
        fit.bias().ifPresent(bias -> fields.put("bias", bias));
        fit.basis().ifPresent(basis -> fields.putAll(basis.toJson()));
        fields.put("min_ess", summary.minEss());
        fields.put("max_rhat", summary.maxRhat());
        fields.put("divergences", summary.dynamics().divergences());
        fields.put("max_depth_hits", summary.dynamics().depthHits());
        fields.put("ebfmi", summary.dynamics().ebfmi());
        fields.put("variables", shown.stream().map(FitPrinter::fields).toList());
        return fields;
    }

    private static Map<String, Object> fields(Estimate estimate) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", estimate.name());
        fields.put("label", estimate.label());
        fields.put("state", lowerCase(estimate.state()));
        fields.put("mean", estimate.mean());
        fields.put("sd", estimate.sd());
        fields.put("q5", estimate.q5());
        fields.put("median", estimate.median());
        fields.put("q95", estimate.q95());
        fields.put("mcse_mean", estimate.mcseMean());
        fields.put("mcse_sd", estimate.mcseSd());
        fields.put("ess_bulk", estimate.essBulk());
        fields.put("ess_tail", estimate.essTail());
        fields.put("rhat", estimate.rhat());
        return fields;
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
