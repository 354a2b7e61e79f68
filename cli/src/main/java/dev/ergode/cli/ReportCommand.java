package dev.ergode.cli;

import dev.ergode.report.Report;
import dev.ergode.sampling.Fit;
import dev.ergode.store.Json;
import dev.ergode.store.WholeFile;
import dev.ergode.study.OptunaStudy;
import dev.ergode.study.Study;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.Option;

final class ReportCommand implements Command {
    private static final Option TO = Arguments.option("to", "FILE", "Where to write it (default: DIR/report.html).");
    private static final Option VARIABLES = Arguments.option(
            "variables", "A,B", "Those to show in detail (default: the worst mixing, and a few more).");

    @Override
    public Usage usage() {
        return new Usage(
                "report",
                List.of("DIR"),
                "Write a run's verdict, tables and charts as one page of HTML.",
                "runs/schools-1");
    }

    @Override
    public List<Option> options() {
        return List.of(TO, VARIABLES);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Path run = arguments.operand(0);
        Path file =
                arguments.path(TO).orElse(Files.isDirectory(run) ? run.resolve("report.html") : Path.of(run + ".html"));
        Destination.requireSafe(file, run, "<!doctype html>");
        String title = String.valueOf(run.toAbsolutePath().normalize().getFileName());
        String[] variables = arguments.names(VARIABLES);
        WholeFile.write(
                file,
                study(run)
                        .map(study -> Report.of(study, title, variables))
                        .orElseGet(() -> Report.of(Fit.open(run, console.threads()), title, variables)));
        console.out()
                .println(
                        console.json() ? Json.line(Map.of("file", file.toString())) : "The report is in " + file + ".");
        return Main.DONE;
    }

    private static Optional<Study> study(Path run) {
        if (Study.isIn(run)) {
            return Optional.of(Study.open(run));
        }
        return !Files.isDirectory(run) && ImportCommand.isJournal(run)
                ? Optional.of(OptunaStudy.read(run))
                : Optional.empty();
    }
}
