package dev.ergode.cli;

import dev.ergode.sampling.Fit;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "summary",
        description = "Shows a run's estimates, and says whether they can be trusted.",
        footer = {"", "Example:", "  ergode summary runs/homes-1 --json"})
@SuppressWarnings("NullAway.Init")
final class SummaryCommand implements Runnable {
    @Parameters(paramLabel = "DIR", description = "The run's folder. The run may still be going.")
    private Path folder;

    @Mixin
    private FitPrinter printer;

    @Mixin
    private Console console;

    @Override
    public void run() {
        printer.print(Fit.open(folder, console.threads), console);
    }
}
