package dev.ergode.cli;

import dev.ergode.model.InputException;
import dev.ergode.sampling.Fit;
import dev.ergode.study.Study;
import java.util.List;
import org.apache.commons.cli.Option;

final class SummaryCommand implements Command {
    private static final Option TRIALS =
            Arguments.flag("trials", "For a run of infer, show its study and not its draws.");

    private static final Option VARIABLES =
            Arguments.option("variables", "A,B", "Show only these variables. The verdict covers all.");

    @Override
    public Usage usage() {
        return new Usage(
                "summary",
                List.of("DIR"),
                "Show a run's estimates and whether to trust them, or a study's best trials.",
                "runs/breast_cancer-1 --json");
    }

    @Override
    public List<Option> options() {
        return List.of(FitPrinter.ALL, VARIABLES, TRIALS);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        if (Study.isIn(arguments.operand(0))) {
            Study study = Study.open(arguments.operand(0));
            if (arguments.has(TRIALS) || !study.hasDraws()) {
                InputException.require(!arguments.has(VARIABLES), "--variables is for draws, and this is a study");
                StudyPrinter.print(study, arguments.has(FitPrinter.ALL), console);
                return Main.DONE;
            }
        }
        Fit fit = Fit.open(arguments.operand(0), console.threads());
        fit.notes().forEach(console::warn);
        FitPrinter.print(fit, arguments.has(FitPrinter.ALL), console, arguments.names(VARIABLES));
        return Main.DONE;
    }
}
