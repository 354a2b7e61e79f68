package dev.ergode.cli;

import dev.ergode.regression.Regression;
import dev.ergode.regression.RegressionModel;
import dev.ergode.sampling.Sampler;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resume",
        description = "Continues a run to its own goal, or to a higher one, with the draws of an unbroken run.",
        footer = {"", "Example:", "  ergode resume runs/homes-1 --until-ess 10000"})
@SuppressWarnings("NullAway.Init")
final class ResumeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The run's folder.")
    private Path folder;

    @Option(names = "--data", paramLabel = "FILE", description = "Where the run's table is, if it has moved.")
    private @Nullable Path data;

    @Mixin
    private RunOptions run;

    @Mixin
    private Console console;

    @Override
    public Integer call() {
        Sampler sampler = run.configure(Sampler.nuts(), console);
        RegressionModel model = data == null ? Regression.reopen(folder) : Regression.reopen(folder, data);
        return run.run(sampler, console, ready -> ready.resume(folder, model));
    }
}
