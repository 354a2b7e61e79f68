package dev.ergode.cmdstan;

import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import dev.ergode.stan.StanData;
import dev.ergode.stan.StanPosterior;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** CmdStan's methods that run the program at given points: {@code generate_quantities} and {@code log_prob}. */
final class Evaluations {
    private final Invocation run;
    private final Call call;

    Evaluations(Invocation run) {
        this.run = run;
        call = run.call;
    }

    void generate(int chain) {
        InputException.require(run.posterior.generated() > 0, "the program has no generated quantities");
        int first = run.posterior.names().size() - run.posterior.generated();
        List<String> names =
                run.posterior.names().subList(first, run.posterior.names().size());
        Path draws = call.ofChain(call.file("fitted_params"), chain);
        try (OutputFile out =
                run.open(call.ofChain(call.output(), chain), chain, List.of(), names, "fitted_params", draws)) {
            run.posterior.generateForEachRow(
                    draws, run.seed(chain), values -> out.row(Arrays.copyOfRange(values, first, values.length)));
        }
    }

    void logProb() {
        double[] point = run.posterior.unconstrain(StanData.read(call.file("constrained_params")));
        double[] gradient = new double[point.length];
        StanPosterior density = run.density(true);
        double value = density.logDensity(point, gradient);
        if (Double.isNaN(value)) {
            throw new SamplingException(density.explain(point).orElse("the log density is NaN there"));
        }
        List<String> names = run.posterior.unconstrainedNames().stream()
                .map(each -> "g_" + each)
                .toList();
        try (OutputFile out =
                run.open(call.output(), run.id, List.of("lp__"), names, "jacobian", call.flag("jacobian", true))) {
            out.row(new double[] {value}, gradient);
        }
    }
}
