package dev.ergode.cli;

import static dev.ergode.cli.Arguments.flag;
import static dev.ergode.cli.Arguments.option;

import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;

/** The settings of a new run, and the folder that it goes to. */
final class SamplerOptions {
    private static final Option OUTPUT =
            option("output", "DIR", "An absent or empty folder (default: a fresh one under runs/).");
    private static final Option SEED = option("seed", "N", "The seed (default: a random one, which is shown).");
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

    static final List<Option> OPTIONS =
            List.of(OUTPUT, SEED, METHOD, CHAINS, WARMUP, ACCEPTANCE, MAX_DEPTH, STEP_SIZE, DIAGONAL, VARIABLES);

    private enum Method {
        NUTS
    }

    private SamplerOptions() {}

    /** Checks all that can be checked before the data is read. */
    static Sampler sampler(Arguments arguments) {
        arguments.path(OUTPUT).ifPresent(RunFolder::requireUnused);
        Sampler sampler = switch (arguments.choice(METHOD, Method.class).orElse(Method.NUTS)) {
            case NUTS -> Sampler.nuts();
        };
        sampler = arguments.longInteger(SEED).map(sampler::seed).orElse(sampler);
        sampler = arguments.integer(CHAINS).map(sampler::chains).orElse(sampler);
        sampler = arguments.integer(WARMUP).map(sampler::warmup).orElse(sampler);
        sampler = arguments.number(ACCEPTANCE).map(sampler::targetAcceptance).orElse(sampler);
        sampler = arguments.integer(MAX_DEPTH).map(sampler::maxDepth).orElse(sampler);
        sampler = arguments.number(STEP_SIZE).map(sampler::stepSize).orElse(sampler);
        return sampler.lowRank(!arguments.has(DIAGONAL)).variables(arguments.names(VARIABLES));
    }

    /** Samples into the folder given, or into a fresh one that is named after the first operand. */
    static Fit sample(Sampler sampler, Potential potential, Arguments arguments) {
        Path folder = arguments.path(OUTPUT).orElseGet(() -> freshFolder(arguments.operand(0)));
        try {
            return sampler.output(folder).sample(potential);
        } catch (InputException refused) {
            // Deleting succeeds only while the folder is empty.
            boolean _ = !arguments.has(OUTPUT) && folder.toFile().delete();
            throw refused;
        }
    }

    private static Path freshFolder(Path input) {
        String name = String.valueOf(input.getFileName());
        String stem = name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
        try {
            Path runs = Files.createDirectories(Path.of("runs"));
            for (int number = 1; ; number++) {
                try {
                    return Files.createDirectory(runs.resolve(stem + "-" + number));
                } catch (FileAlreadyExistsException _) {
                    // Creating is the test, so that two runs cannot pick the same number.
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
