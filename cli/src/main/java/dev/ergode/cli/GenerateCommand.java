package dev.ergode.cli;

import dev.ergode.sampling.Sampler;
import dev.ergode.stan.StanModel;
import dev.ergode.stan.StanPosterior;
import dev.ergode.stan.StoredModel;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Option;

final class GenerateCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "generate",
                List.of("MODEL.stan", "DIR"),
                "Compute a Stan program's generated quantities for earlier draws.",
                "examples/schools.stan runs/schools-1");
    }

    @Override
    public List<Option> options() {
        return List.of(
                StanOptions.DATA,
                StanOptions.INCLUDE,
                SamplerOptions.VARIABLES,
                OutputOptions.OUTPUT,
                OutputOptions.SEED,
                FitPrinter.ALL);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        long seed = StanOptions.seed(arguments);
        Sampler settings =
                SamplerOptions.sampler(arguments).threads(console.threads()).seed(seed);
        StanModel model = StanOptions.model(arguments, console);
        Path earlier = arguments.operand(1);
        boolean ours = StoredModel.isIn(earlier);
        // Transformed data must come out as it did for those draws.
        StanPosterior posterior = model.uncompiled(
                ours && !arguments.has(StanOptions.DATA) ? StoredModel.data(earlier) : StanOptions.data(arguments),
                ours ? StoredModel.seed(earlier) : seed);
        FitPrinter.print(
                OutputOptions.inFolder(arguments, folder -> posterior.generateFrom(earlier, settings.output(folder))),
                arguments,
                console);
        return Main.DONE;
    }
}
