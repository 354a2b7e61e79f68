package dev.ergode.cli;

import dev.ergode.approximation.Approximation;
import dev.ergode.model.Potential;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.stan.StanData;
import dev.ergode.stan.StanModel;
import dev.ergode.stan.StanPosterior;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.cli.Option;

/** mode, laplace and pathfinder. */
final class ApproximateCommand implements Command {
    private static final Option JACOBIAN =
            Arguments.flag("jacobian", "Find the mode of the unconstrained parameters, as laplace does.");

    static final Command MODE = new ApproximateCommand("mode", "Find the mode of a Stan program.", Approximation::mode);
    static final Command LAPLACE = new ApproximateCommand(
            "laplace", "Draw from the normal about a Stan program's mode.", Approximation::laplace);
    static final Command PATHFINDER = new ApproximateCommand(
            "pathfinder", "Draw from Pathfinder's approximation of a Stan program.", Approximation::pathfinder);

    private final String name;
    private final String purpose;
    private final BiFunction<Potential, Sampler, Fit> method;

    private ApproximateCommand(String name, String purpose, BiFunction<Potential, Sampler, Fit> method) {
        this.name = name;
        this.purpose = purpose;
        this.method = method;
    }

    @Override
    public Usage usage() {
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
        StanModel model = StanOptions.model(arguments, console);
        StanData data = StanOptions.data(arguments);
        StanPosterior posterior = name.equals("mode") && !arguments.has(JACOBIAN)
                ? model.uncompiled(data, seed).withoutJacobian()
                : model.with(data, seed);
        Sampler started = StanOptions.started(settings, posterior, seed, arguments, console);
        Fit fit = OutputOptions.inFolder(arguments, folder -> method.apply(posterior, started.output(folder)));
        FitPrinter.print(fit, arguments, console);
        return Main.DONE;
    }
}
