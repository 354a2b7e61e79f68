package dev.ergode.cli;

import dev.ergode.model.Words;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import dev.ergode.study.Observation;
import dev.ergode.study.Observations;
import dev.ergode.study.Study;
import dev.ergode.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.Option;

final class ImportCommand implements Command {
    static final Option VALUE =
            Arguments.option("value", "COLUMN", "The imported table's column of values (default: value).");

    @Override
    public Usage usage() {
        return new Usage(
                "import",
                List.of("DIR", "FILE"),
                "Add earlier results to a study: a table, another study, or Optuna's journal.",
                "runs/oven last_year.csv --value defects");
    }

    @Override
    public List<Option> options() {
        return StudyOptions.joining(VALUE, TableOptions.DECIMAL);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Path file = arguments.operand(1);
        // A table that is refused starts no study.
        Optional<List<Observation>> forNewStudy = arguments
                .path(StudyOptions.SPACE)
                .map(space -> read(file, Space.read(space), arguments.has(StudyOptions.MAXIMIZE), arguments, console));
        try (Study study = StudyOptions.join(arguments)) {
            List<Observation> observations = forNewStudy.orElseGet(
                    () -> read(file, study.space(), study.terms().maximize(), arguments, console));
            int added = study.add(observations);
            int known = observations.size() - added;
            console.out()
                    .println(
                            console.json()
                                    ? Json.line(Map.of("imported", added))
                                    : "Imported " + Words.count(added, "result")
                                            + (known == 0 ? "." : "; the study had the other " + known + "."));
        }
        return Main.DONE;
    }

    static boolean isJournal(Path file) {
        return Files.isDirectory(file) || file.toString().matches(".*\\.(journal|log)");
    }

    static List<Observation> read(Path file, Space space, boolean maximize, Arguments arguments, Console console) {
        if (!isJournal(file)) {
            return readTable(file, space, arguments, console);
        }
        Observations.Journalled earlier = Observations.readJournal(file, space);
        if (earlier.maximized() != maximize) {
            console.warn(file
                    + (maximize
                            ? " minimised its values, and this study maximises"
                            : " maximised its values, and this study minimises")
                    + ". They keep their signs, so its best trials are the worst here");
        }
        return earlier.observations();
    }

    static List<Observation> readTable(Path file, Space space, Arguments arguments, Console console) {
        Table table = TableOptions.read(file, arguments);
        table.notes().forEach(console::warn);
        return Observations.ofTable(table, arguments.text(VALUE).orElse("value"), space);
    }
}
