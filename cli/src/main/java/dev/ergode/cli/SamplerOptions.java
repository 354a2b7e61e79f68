package dev.ergode.cli;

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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of a new run, and the folder that it goes to. */
final class SamplerOptions {
    @Option(
            names = "--output",
            paramLabel = "DIR",
            description = "An absent or empty folder for the run (default: a fresh one under runs/).")
    private @Nullable Path output;

    @Option(names = "--seed", paramLabel = "N", description = "The seed (default: a random one, which is shown).")
    private @Nullable Long seed;

    @Option(names = "--method", paramLabel = "NAME", description = "The sampler: nuts.")
    private String method = "nuts";

    @Option(names = "--chains", paramLabel = "N", description = "Chains (default: 4).")
    private @Nullable Integer chains;

    @Option(names = "--warmup", paramLabel = "N", description = "Tuning transitions for each chain (default: 400).")
    private @Nullable Integer warmup;

    @Option(
            names = "--target-acceptance",
            paramLabel = "P",
            description = "Higher gives smaller steps and fewer divergences (default: 0.8).")
    private @Nullable Double targetAcceptance;

    @Option(
            names = "--max-depth",
            paramLabel = "N",
            description = "A trajectory has fewer than 2^N steps (default: 10).")
    private @Nullable Integer maxDepth;

    @Option(
            names = "--step-size",
            paramLabel = "S",
            description = "The first step size; with --warmup 0, the only one.")
    private @Nullable Double stepSize;

    @Option(names = "--diagonal-metric", description = "Adapt to each variable's scale, but not to correlations.")
    private boolean diagonal;

    @Option(
            names = "--variables",
            paramLabel = "NAME",
            split = ",",
            description = "Keep only these variables in the draws.")
    private String[] variables = {};

    /** Checks all that can be checked before the data is read. */
    Sampler sampler() {
        InputException.require(
                method.equalsIgnoreCase("nuts"), "there is no method called " + method + "; there is nuts");
        if (output != null) {
            RunFolder.requireUnused(output);
        }
        Sampler sampler = Sampler.nuts().lowRank(!diagonal).variables(variables);
        sampler = seed == null ? sampler : sampler.seed(seed);
        sampler = chains == null ? sampler : sampler.chains(chains);
        sampler = warmup == null ? sampler : sampler.warmup(warmup);
        sampler = targetAcceptance == null ? sampler : sampler.targetAcceptance(targetAcceptance);
        sampler = maxDepth == null ? sampler : sampler.maxDepth(maxDepth);
        return stepSize == null ? sampler : sampler.stepSize(stepSize);
    }

    /** Samples into the folder given, or into a fresh one that is named after the input. */
    Fit sample(Sampler sampler, Potential potential, Path input) {
        if (output != null) {
            return sampler.output(output).sample(potential);
        }
        Path fresh = freshFolder(input);
        try {
            return sampler.output(fresh).sample(potential);
        } catch (InputException refused) {
            // This removes the folder only if it is still empty.
            boolean _ = fresh.toFile().delete();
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
