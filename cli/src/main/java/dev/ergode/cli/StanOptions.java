package dev.ergode.cli;

import static dev.ergode.cli.Arguments.option;

import dev.ergode.sampling.Sampler;
import dev.ergode.stan.StanData;
import dev.ergode.stan.StanModel;
import dev.ergode.stan.StanPosterior;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.cli.Option;

/** The program, its data and its initial values, for every command that takes a Stan program. */
final class StanOptions {
    static final Option DATA = option("data", "FILE", "The data, as Stan's JSON or R's dump.");
    static final Option INCLUDE = option("include", "A,B", "More folders to look in for each #include.");
    static final Option INIT =
            option("init", "FILE|R", "Initial values, or a radius about 0 on the unconstrained scale.");

    private static final double USUAL_RADIUS = 2;

    private StanOptions() {}

    static StanModel model(Arguments arguments, Console console) {
        StanModel model = StanModel.compile(
                arguments.operand(0),
                Arrays.stream(arguments.names(INCLUDE)).map(Path::of).toArray(Path[]::new));
        model.warnings().forEach(console::warn);
        return model.printingTo(console.err()::println);
    }

    static StanData data(Arguments arguments) {
        return arguments.path(DATA).map(StanData::read).orElse(StanData.none());
    }

    /** The run and the transformed data share one, so that the seed shown repeats both. */
    static long seed(Arguments arguments) {
        return arguments.longInteger(OutputOptions.SEED).orElseGet(() ->
                (long) ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
    }

    /** The sampler with its seed, and with any starting points. */
    static Sampler started(Sampler sampler, StanPosterior posterior, long seed, Arguments arguments, Console console) {
        if (!arguments.has(INIT)) {
            return sampler.seed(seed);
        }
        boolean isRadius = arguments.text(INIT).orElseThrow().matches("[\\d.]+([eE]-?\\d+)?");
        StanData values =
                isRadius ? StanData.none() : StanData.read(arguments.path(INIT).orElseThrow());
        if (!isRadius) {
            posterior.warningsAbout(values).forEach(console::warn);
        }
        double radius = isRadius ? arguments.number(INIT).orElseThrow() : USUAL_RADIUS;
        return sampler.seed(seed).start(posterior.starts(values, radius, sampler.chains(), seed));
    }
}
