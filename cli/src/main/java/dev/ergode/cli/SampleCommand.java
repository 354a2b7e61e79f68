package dev.ergode.cli;

import dev.ergode.sampling.Sampler;
import dev.ergode.stan.StanPosterior;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

final class SampleCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "sample",
                List.of("MODEL.stan"),
                "Sample a Stan program.",
                "examples/schools.stan --data examples/schools.json");
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(List.of(StanOptions.DATA, StanOptions.INIT, StanOptions.INCLUDE));
        options.addAll(SamplerOptions.OPTIONS);
        options.addAll(RunOptions.OPTIONS);
        return options;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Sampler tuned = RunOptions.configure(SamplerOptions.sampler(arguments), arguments, console);
        long seed = StanOptions.seed(arguments);
        StanPosterior posterior = StanOptions.model(arguments, console).with(StanOptions.data(arguments), seed);
        Sampler sampler = StanOptions.started(tuned, posterior, seed, arguments, console);
        return RunOptions.sample(sampler, posterior, arguments, console);
    }
}
