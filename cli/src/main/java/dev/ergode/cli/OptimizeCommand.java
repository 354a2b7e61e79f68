package dev.ergode.cli;

import static dev.ergode.cli.Arguments.option;

import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.study.Observation;
import dev.ergode.study.Observations;
import dev.ergode.study.Plan;
import dev.ergode.study.Study;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.cli.Option;

final class OptimizeCommand implements Command {
    private static final Option IMPORT =
            option("import", "FILE", "Learn from earlier results: a table, a study or a journal.");
    private static final Option FIRST = option("first", "POINTS.csv", "Evaluate these points before any others.");

    @Override
    public Usage usage() {
        return new Usage(
                "optimize",
                List.of("SPACE.json"),
                "-- COMMAND...",
                "Find the point at which a program prints its lowest value.",
                "examples/branin.json --budget 40 -- awk -v x={x} -v y={y} -f examples/branin.awk");
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(List.of(StudyOptions.BUDGET, OutputOptions.OUTPUT));
        options.addAll(ProgramOptions.OPTIONS);
        options.addAll(StudyOptions.SETTINGS);
        options.addAll(List.of(
                IMPORT, ImportCommand.VALUE, FIRST, TableOptions.DECIMAL, RunOptions.TIME_LIMIT, FitPrinter.ALL));
        return options;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Space space = StudyOptions.read(
                arguments,
                "optimize takes a search space. For the mode of a Stan program, use: ergode mode MODEL.stan");
        ProgramOptions running = ProgramOptions.ofNew(space, arguments, console);
        Plan plan = StudyOptions.plan(space, arguments);
        List<Observation> earlier = arguments
                .path(IMPORT)
                .map(file -> ImportCommand.read(file, space, arguments.has(StudyOptions.MAXIMIZE), arguments, console))
                .orElse(List.of());
        List<Point> first = arguments
                .path(FIRST)
                .map(file -> Observations.points(TableOptions.read(file, arguments), space))
                .orElse(List.of());
        first.forEach(space::requireAdmitted);
        Consumer<Study> preparation = study -> {
            study.add(earlier);
            first.forEach(study::enqueue);
            running.announce(study);
        };
        try (Study study =
                OutputOptions.inFolder(arguments, folder -> plan.output(folder).start(preparation))) {
            return running.run(study, arguments.has(FitPrinter.ALL));
        }
    }
}
