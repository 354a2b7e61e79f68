package dev.ergode.cli;

import static dev.ergode.cli.Arguments.flag;
import static dev.ergode.cli.Arguments.option;

import dev.ergode.dynamics.Method;
import dev.ergode.dynamics.Scheme;
import dev.ergode.model.InputException;
import dev.ergode.sampling.Sampler;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Option;

/** The settings of a new run of chains. */
final class SamplerOptions {
    private static final Option METHOD =
            option("method", "NAME", Method.alternatives(method -> !method.isWalk()) + " (default: nuts).");
    static final Option CHAINS = option("chains", "N", "Chains (default: 4).");
    static final Option WARMUP = option("warmup", "N", "Tuning transitions for each chain (default: 300).");
    private static final Option ACCEPTANCE =
            option("target-acceptance", "P", "Higher gives smaller steps and fewer divergences (NUTS: 0.8).");
    private static final Option MAX_DEPTH =
            option("max-depth", "N", "A trajectory has fewer than 2^N steps (default: 10).");
    private static final Option STEP_SIZE =
            option("step-size", "S", "The step size. NUTS only starts from it, unless --warmup is 0.");
    private static final Option DIAGONAL =
            flag("diagonal-metric", "Adapt to each variable's scale, but not to correlations.");
    static final Option VARIABLES = option("variables", "A,B", "Keep only these variables in the draws.");

    private static final Option UNIT = flag("unit-metric", "Adapt to neither scales nor correlations.");
    private static final Option BIAS =
            option("bias", "B", "An inexact method's error in the variances (default: 0.02).");
    private static final Option STEPS = option("steps", "N", "Steps between draws (default: tuned).");
    private static final Option LENGTH =
            option("length", "T", "Steps between draws times their size (default: tuned).");
    private static final Option FRICTION = option("friction", "G", "For underdamped and mclmc (default: tuned).");
    private static final Option SCHEME = option("scheme", "NAME", "For underdamped: obabo (default), baoab or exact.");
    private static final Option TEMPERATURE = option("temperature", "T", "Sample exp(-f/T).");
    private static final Option TEMPERATURES = option("temperatures", "N", "Parallel tempering, for separate modes.");
    private static final Option HOTTEST = option("hottest", "T", "The last of those temperatures.");

    static final List<Option> OPTIONS = List.of(
            OutputOptions.OUTPUT,
            OutputOptions.SEED,
            METHOD,
            CHAINS,
            WARMUP,
            ACCEPTANCE,
            BIAS,
            MAX_DEPTH,
            STEP_SIZE,
            STEPS,
            LENGTH,
            FRICTION,
            SCHEME,
            DIAGONAL,
            UNIT,
            TEMPERATURE,
            TEMPERATURES,
            HOTTEST,
            VARIABLES);

    private SamplerOptions() {}

    /** Refuses what would contradict a step rule. */
    static void requireRoomForRule(Arguments arguments) {
        InputException.require(
                arguments.choice(METHOD, Method.class).equals(Optional.of(Method.UHMC)),
                "--accuracy goes with --method uhmc");
        arguments.refuse(
                List.of(BIAS, STEP_SIZE, STEPS, LENGTH, TEMPERATURE),
                "cannot go with --accuracy, whose rule sets the steps");
    }

    /** Checks all that can be checked before the data is read. */
    static Sampler sampler(Arguments arguments) {
        return sampler(arguments, Method.NUTS);
    }

    static Sampler sampler(Arguments arguments, Method usual) {
        OutputOptions.requireUnused(arguments);
        Sampler sampler = Sampler.of(arguments.choice(METHOD, Method.class).orElse(usual));
        sampler = arguments.longInteger(OutputOptions.SEED).map(sampler::seed).orElse(sampler);
        sampler = arguments.integer(CHAINS).map(sampler::chains).orElse(sampler);
        sampler = arguments.integer(WARMUP).map(sampler::warmup).orElse(sampler);
        sampler = arguments.number(ACCEPTANCE).map(sampler::targetAcceptance).orElse(sampler);
        sampler = arguments.integer(MAX_DEPTH).map(sampler::maxDepth).orElse(sampler);
        sampler = arguments.number(STEP_SIZE).map(sampler::stepSize).orElse(sampler);
        sampler = arguments.number(BIAS).map(sampler::bias).orElse(sampler);
        sampler = arguments.integer(STEPS).map(sampler::steps).orElse(sampler);
        sampler = arguments.number(LENGTH).map(sampler::length).orElse(sampler);
        sampler = arguments.number(FRICTION).map(sampler::friction).orElse(sampler);
        sampler = arguments.choice(SCHEME, Scheme.class).map(sampler::scheme).orElse(sampler);
        sampler = arguments.number(TEMPERATURE).map(sampler::temperature).orElse(sampler);
        sampler = arguments.integer(TEMPERATURES).map(sampler::temperatures).orElse(sampler);
        sampler = arguments.number(HOTTEST).map(sampler::hottest).orElse(sampler);
        return sampler.adaptMetric(!arguments.has(UNIT))
                .lowRank(!arguments.has(DIAGONAL))
                .variables(arguments.names(VARIABLES));
    }
}
