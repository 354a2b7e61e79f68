package dev.ergode.cli;

import dev.ergode.approximation.Approximation;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.stan.StanPosterior;
import java.util.List;
import org.apache.commons.cli.Option;

/** mode, laplace and pathfinder. */
final class ApproximateCommand implements Command {
    private static final Option JACOBIAN =
            Arguments.flag("jacobian", "Find the mode of the unconstrained parameters, as laplace does.");

    private final String name;

    ApproximateCommand(String name) {
        this.name = name;
    }

    @Override
    public Usage usage() {
        String purpose = switch (name) {
            case "mode" -> "Find the mode of a Stan program.";
            case "laplace" -> "Draw from the normal about a Stan program's mode.";
            default -> "Draw from Pathfinder's approximation of a Stan program.";
        };
        return new Usage(name, List.of("MODEL.stan"), purpose, "examples/schools.stan --data examples/schools.json");
    }

    @Override
    public List<Option> options() {
        return List.of(
                StanOptions.DATA,
                StanOptions.INIT,
                StanOptions.INCLUDE,
                name.equals("mode") ? JACOBIAN : RunOptions.DRAWS,
                SamplerOptions.CHAINS,
                SamplerOptions.VARIABLES,
                OutputOptions.OUTPUT,
                OutputOptions.SEED,
                FitPrinter.ALL);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Sampler settings = RunOptions.configure(SamplerOptions.sampler(arguments), arguments, console);
        long seed = StanOptions.seed(arguments);
        StanPosterior full = StanOptions.model(arguments, console).with(StanOptions.data(arguments), seed);
        StanPosterior posterior = name.equals("mode") && !arguments.has(JACOBIAN) ? full.withoutJacobian() : full;
        Sampler started = StanOptions.started(settings, posterior, seed, arguments, console);
        Fit fit = OutputOptions.inFolder(arguments, folder -> switch (name) {
            case "mode" -> Approximation.mode(posterior, started.output(folder));
            case "laplace" -> Approximation.laplace(posterior, started.output(folder));
            default -> Approximation.pathfinder(posterior, started.output(folder));
        });
        FitPrinter.print(fit, arguments, console);
        return Main.DONE;
    }
}
