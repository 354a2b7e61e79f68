package dev.ergode.cli;

import static dev.ergode.cli.Arguments.flag;
import static dev.ergode.cli.Arguments.option;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.program.Program;
import dev.ergode.space.Space;
import dev.ergode.study.Progress;
import dev.ergode.study.Runner;
import dev.ergode.study.Status;
import dev.ergode.study.Study;
import dev.ergode.study.Terms;
import dev.ergode.study.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.cli.Option;

/** How to run a program as the objective; and the running of it under progress and Ctrl-C. */
record ProgramOptions(Program program, int workers, Optional<Duration> timeLimit, Console console) {
    private static final int FAILURES_SHOWN = 3;

    private static final Option WORKERS = option("workers", "N", "Evaluations to run at once (default: 1).");
    private static final Option TIMEOUT = option("timeout", "TIME", "An evaluation fails after 90s, 30m, 2h or so.");
    private static final Option PERSISTENT = flag("persistent", "One process for each worker answers line after line.");
    private static final Option ISOLATE = flag("isolate", "Start the program in its trial's own folder.");

    static final List<Option> OPTIONS = List.of(WORKERS, TIMEOUT, PERSISTENT, ISOLATE);

    /** The program and the workers given, with what the arguments change of them. */
    static ProgramOptions of(Program base, int workers, Arguments arguments, Console console) {
        Program program = base.persistent(base.persistent() || arguments.has(PERSISTENT))
                .isolated(base.isolated() || arguments.has(ISOLATE));
        int count = arguments.integer(WORKERS).orElse(workers);
        Runner.requireWorkers(count);
        return new ProgramOptions(
                arguments.duration(TIMEOUT).map(program::timeout).orElse(program),
                count,
                arguments.duration(RunOptions.TIME_LIMIT),
                console);
    }

    /** For a new study, which needs a budget and a program. */
    static ProgramOptions ofNew(Space space, Arguments arguments, Console console) {
        InputException.require(
                arguments.has(StudyOptions.BUDGET), "give the number of evaluations to spend, with --budget N");
        InputException.require(
                !arguments.program().isEmpty(), "give the program to run after --, as in: -- ./simulate");
        ProgramOptions running = of(Program.of(arguments.program().toArray(new String[0])), 1, arguments, console);
        running.program.check(space).forEach(console::warn);
        return running;
    }

    /** So that {@code resume} knows the program, however early the run is killed. */
    void announce(Study study) {
        study.runner().workers(workers).announce(program);
    }

    /** Spends the study's budget, prints its summary, and returns the exit status. */
    int run(Study study, boolean listAll) {
        study.useThreads(console.threads());
        Terms terms = study.terms();
        Runner runner = study.runner().workers(workers).stopWhen(Interrupts::isRequested);
        timeLimit.ifPresent(runner::timeLimit);
        AtomicInteger failures = new AtomicInteger();
        Interrupts.protect();
        Status status;
        try (ProgressPrinter bar = new ProgressPrinter(console.err(), Console.isErrorTerminal())) {
            runner.onTrial(trial -> {
                if (trial.state() == Trial.State.FAILED
                        && !terms.meansZeroDensity(trial.cause())
                        && failures.incrementAndGet() <= FAILURES_SHOWN) {
                    bar.clear();
                    console.warn("trial " + trial.number() + " failed: " + trial.cause()
                            + (failures.get() == FAILURES_SHOWN ? " (later failures are only in the summary)" : ""));
                }
            });
            if (!console.quiet()) {
                runner.onProgress(progress -> show(progress, bar));
            }
            status = runner.runOn(console.cluster().place(program));
        }
        if (terms.aim().isPresent()
                && status != Status.INTERRUPTED
                && study.best().isPresent()) {
            FitPrinter.print(study.posterior(), listAll, console);
            return Main.DONE;
        }
        StudyPrinter.print(study, listAll, console);
        if (status == Status.INTERRUPTED) {
            return Main.INTERRUPTED;
        }
        boolean failed = !Trial.State.FAILED.among(study.trials()).isEmpty();
        return study.best().isEmpty() && failed ? Main.FAILED : Main.DONE;
    }

    private static void show(Progress progress, ProgressPrinter bar) {
        String best = progress.best()
                .map(trial -> "best " + Words.significant(trial.value(), 6))
                .orElse("no value yet");
        bar.show(
                progress.done(),
                progress.budget(),
                progress.elapsed(),
                progress.done() + " of " + progress.budget() + ", " + best + ", "
                        + Durations.format(progress.elapsed()),
                true);
    }
}
