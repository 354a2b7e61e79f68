package dev.ergode.cli;

import dev.ergode.sampling.Fit;
import java.util.List;
import org.apache.commons.cli.Option;

final class SummaryCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "summary",
                List.of("DIR"),
                "Show a run's estimates, and whether they can be trusted.",
                "runs/breast_cancer-1 --json");
    }

    @Override
    public List<Option> options() {
        return List.of(FitPrinter.ALL);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        FitPrinter.print(Fit.open(arguments.operand(0), console.threads()), arguments, console);
        return Main.DONE;
    }
}
