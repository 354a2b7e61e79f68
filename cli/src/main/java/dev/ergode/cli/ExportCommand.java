package dev.ergode.cli;

import dev.ergode.export.Export;
import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.model.Words;
import dev.ergode.regression.Regression;
import dev.ergode.sampling.Fit;
import dev.ergode.space.Domain;
import dev.ergode.space.Parameter;
import dev.ergode.store.Json;
import dev.ergode.study.Study;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.Option;

final class ExportCommand implements Command {
    private static final Option FORMAT = Arguments.option("format", "NAME", "arviz, getdist or csv. Required.");
    private static final Option TO =
            Arguments.option("to", "FILE", "The file, GetDist's root, or a folder (default: this folder).");
    private static final Option TRIALS =
            Arguments.flag("trials", "For a run of infer, export its study and not its draws.");
    // A regression's log likelihood is computed, and beyond this would dwarf its draws.
    private static final long MOST_COMPUTED_VALUES = 50_000_000;

    private enum Format {
        ARVIZ(".nc", "", "\u0089HDF"),
        GETDIST("-getdist", "_1.txt", "1 "),
        CSV(".csv", "", "chain__,draw__,|trial,state,value,");

        private final String ending;
        private final String firstFileEnding;
        /** A pattern for how that file starts. */
        private final String start;

        Format(String ending, String firstFileEnding, String start) {
            this.ending = ending;
            this.firstFileEnding = firstFileEnding;
            this.start = start;
        }
    }

    @Override
    public Usage usage() {
        return new Usage(
                "export",
                List.of("DIR"),
                "Write a run for ArviZ, GetDist or a spreadsheet.",
                "runs/schools-1 --format arviz --to schools.nc");
    }

    @Override
    public List<Option> options() {
        return List.of(FORMAT, TO, TRIALS, LooCommand.DATA);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Path run = arguments.operand(0);
        Format format = arguments
                .choice(FORMAT, Format.class)
                .orElseThrow(() -> new InputException("say what to write, with --format arviz, getdist or csv"));
        Path to = arguments.path(TO).orElse(Path.of(""));
        boolean inFolder =
                Files.isDirectory(to) || arguments.text(TO).orElse("").endsWith("/");
        Path file = inFolder ? to.resolve(run.toAbsolutePath().normalize().getFileName() + format.ending) : to;
        Path first = Path.of(file + format.firstFileEnding);
        InputException.require(!inFolder || !Files.exists(first), first + " exists; name the file to write with --to");
        Destination.requireSafe(first, run, format.start);

        Optional<Study> study = Study.isIn(run) ? Optional.of(Study.open(run)) : Optional.empty();
        if (study.isPresent() && (arguments.has(TRIALS) || !study.get().hasDraws())) {
            InputException.require(format == Format.CSV, run + " holds a study, which only --format csv can write");
            Export.csv(study.get(), file);
        } else {
            InputException.require(!arguments.has(TRIALS), run + " holds no study, so it has no trials");
            Fit fit = Fit.open(run, console.threads());
            switch (format) {
                case ARVIZ -> Export.arviz(fit, likelihood(run, fit, arguments, console), file);
                case GETDIST -> {
                    List<String> leftOut =
                            Export.getDist(fit, study.map(ExportCommand::bounds).orElse(Map.of()), file);
                    if (!leftOut.isEmpty()) {
                        console.warn(
                                "GetDist takes only finite numbers, so these are left out: " + Words.list(leftOut));
                    }
                }
                case CSV -> Export.csv(fit, file);
            }
        }
        console.out()
                .println(
                        console.json()
                                ? Json.line(Map.of("file", file.toString()))
                                : "Wrote " + first + (format == Format.GETDIST ? " and the files beside it." : "."));
        return Main.DONE;
    }

    private static Optional<Pointwise> likelihood(Path run, Fit fit, Arguments arguments, Console console) {
        if (!Regression.isIn(run)) {
            return Optional.empty();
        }
        try {
            Pointwise rows = Regression.likelihood(run, fit, arguments.path(LooCommand.DATA));
            InputException.require(
                    (long) rows.observations()
                                    * fit.draws().chains()
                                    * fit.draws().length()
                            <= MOST_COMPUTED_VALUES,
                    "it would have over " + MOST_COMPUTED_VALUES + " values; ergode loo needs none");
            return Optional.of(rows);
        } catch (InputException e) {
            console.warn("the log likelihood is left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static Map<String, Domain.Range> bounds(Study study) {
        Map<String, Domain.Range> bounds = new HashMap<>();
        for (Parameter parameter : study.space().parameters()) {
            if (parameter.domain() instanceof Domain.Range range) {
                bounds.put(
                        parameter.name(),
                        parameter
                                .prior()
                                .map(normal -> new Domain.Range(normal.low(), normal.high(), false, false))
                                .orElse(range));
            }
        }
        return bounds;
    }
}
