package dev.ergode.cli;

import dev.ergode.regression.Regression;
import dev.ergode.regression.RegressionModel;
import dev.ergode.sampling.Sampler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

final class ResumeCommand implements Command {
    private static final Option DATA = Arguments.option("data", "FILE", "Where the run's table is, if it has moved.");

    @Override
    public Usage usage() {
        return new Usage(
                "resume",
                List.of("DIR"),
                "Continue a run to its own goal, or to a higher one.",
                "runs/breast_cancer-1 --until-ess 10000");
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(RunOptions.OPTIONS);
        options.add(DATA);
        return options;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Path folder = arguments.operand(0);
        Sampler sampler = RunOptions.configure(Sampler.nuts(), arguments, console);
        RegressionModel model = arguments
                .path(DATA)
                .map(data -> Regression.reopen(folder, data))
                .orElseGet(() -> Regression.reopen(folder));
        model.notes().forEach(console::warn);
        return RunOptions.run(sampler, arguments, console, ready -> ready.resume(folder, model));
    }
}
