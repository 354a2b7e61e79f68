package dev.ergode.cli;

import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Status;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** When to stop, for every command that runs chains; and the running of them under progress and Ctrl-C. */
final class RunOptions {
    @Option(names = "--draws", paramLabel = "N", description = "Draws for each chain (default: 1000).")
    private @Nullable Integer draws;

    @Option(
            names = "--until-ess",
            paramLabel = "N",
            description = "Sample until every bulk and tail ESS is at least N. Only a given --draws limits it.")
    private @Nullable Integer untilEss;

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            description = "Stop after 90s, 10m, 2h or so, and keep the draws.")
    private @Nullable Duration timeLimit;

    @Mixin
    private FitPrinter printer = new FitPrinter();

    Sampler configure(Sampler base, Console console) {
        Sampler sampler = base.threads(console.threads).stopWhen(Interrupts::isRequested);
        sampler = draws == null ? sampler : sampler.draws(draws);
        sampler = untilEss == null ? sampler : sampler.untilEss(untilEss);
        return timeLimit == null ? sampler : sampler.timeLimit(timeLimit);
    }

    /** Runs the job, prints its summary, and returns the exit status. */
    int run(Sampler sampler, Console console, Function<Sampler, Fit> job) {
        Fit fit;
        Interrupts.protect();
        try (ProgressPrinter progress = new ProgressPrinter(console.err(), Console.isErrorTerminal())) {
            fit = job.apply(console.quiet ? sampler : sampler.onProgress(progress));
        }
        printer.print(fit, console);
        return fit.status() == Status.INTERRUPTED ? Interrupts.EXIT_STATUS : ExitCode.OK;
    }
}
