package dev.ergode.cli;

import static dev.ergode.cli.Arguments.flag;
import static dev.ergode.cli.Arguments.option;

import dev.ergode.model.InputException;
import dev.ergode.posterior.Aim;
import dev.ergode.posterior.Correction;
import dev.ergode.space.Space;
import dev.ergode.study.Inference;
import dev.ergode.study.Study;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

final class InferCommand implements Command {
    static final Option CORRECTION =
            option("correction", "NAME", "importance (default), or steps: exact, for thousands of evaluations.");
    static final Option SPEND_ALL = flag("spend-all", "Spend the whole budget, even once the answer is stable.");

    private static final Option MAXIMIZE =
            flag("maximize", "The program prints the log likelihood, and not its negative.");
    private static final Option IMPORT =
            option("import", "FILE", "Start from earlier values of the program: a study, a journal or a table.");

    @Override
    public Usage usage() {
        return new Usage(
                "infer",
                List.of("SPACE.json"),
                "-- COMMAND...",
                "Draw from the posterior of a program that prints a negative log likelihood.",
                "examples/dosing.json --budget 300 --persistent -- python3 examples/dosing.py");
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(List.of(StudyOptions.BUDGET, OutputOptions.OUTPUT, OutputOptions.SEED));
        options.addAll(ProgramOptions.OPTIONS);
        options.addAll(List.of(
                CORRECTION,
                SPEND_ALL,
                RunOptions.DRAWS,
                MAXIMIZE,
                IMPORT,
                ImportCommand.VALUE,
                TableOptions.DECIMAL,
                RunOptions.TIME_LIMIT,
                FitPrinter.ALL));
        return options;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Space space = StudyOptions.read(
                arguments, "infer takes a space. For the posterior of a Stan program, use: ergode sample MODEL.stan");
        ProgramOptions running = ProgramOptions.ofNew(space, arguments, console);
        Inference inference = inference(space, arguments, console);
        try (Study study = OutputOptions.inFolder(
                arguments, folder -> inference.output(folder).start(running::announce))) {
            return running.run(study, arguments.has(FitPrinter.ALL));
        }
    }

    private static Inference inference(Space space, Arguments arguments, Console console) {
        Inference inference = (arguments.has(MAXIMIZE) ? Inference.ofLogLikelihood(space) : Inference.of(space))
                .budget(arguments.integer(StudyOptions.BUDGET).orElseThrow())
                .aim(aim(Aim.USUAL, arguments));
        inference =
                arguments.longInteger(OutputOptions.SEED).map(inference::seed).orElse(inference);
        if (!arguments.has(IMPORT)) {
            return inference;
        }
        Path file = arguments.path(IMPORT).orElseThrow();
        return ImportCommand.isJournal(file)
                ? inference.from(file)
                : inference.from(ImportCommand.readTable(file, space, arguments, console));
    }

    /** With what the arguments change of it. */
    static Aim aim(Aim base, Arguments arguments) {
        Aim aim = arguments
                .choice(CORRECTION, Correction.class)
                .map(base::correction)
                .orElse(base);
        InputException.require(
                aim.correction() != Correction.STEPS || !arguments.has(RunOptions.DRAWS),
                "each step is a draw, so --budget and not --draws says how many there are");
        return arguments
                .integer(RunOptions.DRAWS)
                .map(aim::draws)
                .orElse(aim)
                .spendAll(aim.spendAll() || arguments.has(SPEND_ALL));
    }
}
