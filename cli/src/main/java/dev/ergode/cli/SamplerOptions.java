package dev.ergode.cli;

import static dev.ergode.cli.Arguments.flag;
import static dev.ergode.cli.Arguments.option;

import dev.ergode.sampling.Sampler;
import java.util.List;
import org.apache.commons.cli.Option;

/** The settings of a new run of chains. */
final class SamplerOptions {

    private static final Option METHOD = option("method", "NAME", "The sampler: nuts.");
    private static final Option CHAINS = option("chains", "N", "Chains (default: 4).");
    private static final Option WARMUP = option("warmup", "N", "Tuning transitions for each chain (default: 300).");
    private static final Option ACCEPTANCE =
            option("target-acceptance", "P", "Higher gives smaller steps and fewer divergences (default: 0.8).");
    private static final Option MAX_DEPTH =
            option("max-depth", "N", "A trajectory has fewer than 2^N steps (default: 10).");
    private static final Option STEP_SIZE =
            option("step-size", "S", "The first step size; with --warmup 0, the only one.");
    private static final Option DIAGONAL =
            flag("diagonal-metric", "Adapt to each variable's scale, but not to correlations.");
    private static final Option VARIABLES = option("variables", "A,B", "Keep only these variables in the draws.");

    static final List<Option> OPTIONS = List.of(
            OutputOptions.OUTPUT,
            OutputOptions.SEED,
            METHOD,
            CHAINS,
            WARMUP,
            ACCEPTANCE,
            MAX_DEPTH,
            STEP_SIZE,
            DIAGONAL,
            VARIABLES);

    private enum Method {
        NUTS
    }

    private SamplerOptions() {}

    /** Checks all that can be checked before the data is read. */
    static Sampler sampler(Arguments arguments) {
        OutputOptions.requireUnused(arguments);
        Sampler sampler = switch (arguments.choice(METHOD, Method.class).orElse(Method.NUTS)) {
            case NUTS -> Sampler.nuts();
        };
        sampler = arguments.longInteger(OutputOptions.SEED).map(sampler::seed).orElse(sampler);
        sampler = arguments.integer(CHAINS).map(sampler::chains).orElse(sampler);
        sampler = arguments.integer(WARMUP).map(sampler::warmup).orElse(sampler);
        sampler = arguments.number(ACCEPTANCE).map(sampler::targetAcceptance).orElse(sampler);
        sampler = arguments.integer(MAX_DEPTH).map(sampler::maxDepth).orElse(sampler);
        sampler = arguments.number(STEP_SIZE).map(sampler::stepSize).orElse(sampler);
        return sampler.lowRank(!arguments.has(DIAGONAL)).variables(arguments.names(VARIABLES));
    }
}
