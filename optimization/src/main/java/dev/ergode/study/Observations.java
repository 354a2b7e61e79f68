package dev.ergode.study;

import dev.ergode.journal.Entry;
import dev.ergode.journal.Journal;
import dev.ergode.journal.State;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.space.Cube;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.table.Column;
import dev.ergode.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads earlier results, for {@link Study#add}. */
public final class Observations {
    private static final Set<String> FAILURES =
            Set.of("inf", "+inf", "-inf", "infinity", "-infinity", "failed", "fail");

    /** As in the {@code state} column of Optuna's tables, and of Ergode's. */
    private static final Set<String> WITHOUT_RESULT = Set.of("running", "waiting", "pruned", "retracted");

    /** The results of a study, and whether it sought the highest value. */
    public record Journalled(List<Observation> observations, boolean maximized) {}

    private Observations() {}

    /** The finished trials in the folder of a study, or in a journal that Ergode or Optuna wrote. */
    public static List<Observation> ofJournal(Path path, Space space) {
        return readJournal(path, space).observations();
    }

    public static Journalled readJournal(Path path, Space space) {
        Ledger ledger = ledger(path);
        return new Journalled(ofLedger(ledger, path, space), ledger.replay.maximizes());
    }

    private static Ledger ledger(Path path) {
        Path file = Files.isDirectory(path) ? path.resolve(FolderStore.JOURNAL) : path;
        InputException.require(Files.isRegularFile(file), file + " does not exist");
        Ledger ledger = new Ledger(file.toString());
        try {
            new Journal(file).readNew(ledger.replay);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ledger.replay.requireOneStudy(file);
        return ledger;
    }

    private static List<Observation> ofLedger(Ledger ledger, Path file, Space space) {
        Cube cube = new Cube(space);
        List<Observation> observations = new ArrayList<>();
        for (Entry entry : ledger.replay.finished()) {
            try {
                if (ledger.counts(entry)) {
                    observations.add(new Observation(cube.typed(entry.point()), Outcome.valueOf(entry)));
                }
            } catch (InputException e) {
                // Optuna draws parameters one by one, so a trial may have failed before it had them all.
                if (entry.state() == State.COMPLETE) {
                    throw new InputException(file + ", trial " + entry.number() + ": " + e.getMessage(), e);
                }
            }
        }
        return observations;
    }

    /** A row for each result, with a column for each parameter and one for the value. An empty value is a failure. */
    public static List<Observation> ofTable(Table table, String valueColumn, Space space) {
        Column values = table.column(valueColumn);
        table.requireUnique(values);
        table.requireReadable(values, false);
        InputException.require(
                space.parameters().stream()
                        .noneMatch(each -> table.find(each.name()).equals(Optional.of(values))),
                "the column " + Words.quote(values.name()) + " holds a parameter; name the one with the values");
        Optional<Column> states = table.find("state")
                .filter(_ -> space.parameters().stream()
                        .noneMatch(each -> each.name().equalsIgnoreCase("state")));
        TablePoints points = new TablePoints(table, space);
        List<Observation> observations = new ArrayList<>();
        for (int row = 0; row < table.rows(); row++) {
            String state = states.isEmpty() ? "" : lowerCase(states.get().text(row));
            if (!values.isNumber(row) && !values.isMissing(row) && !FAILURES.contains(lowerCase(values.text(row)))) {
                throw table.errorAt(
                        row, values, Words.quote(values.text(row)) + " is not a number; leave it empty for a failure");
            }
            try {
                if (!WITHOUT_RESULT.contains(state)) {
                    observations.add(new Observation(
                            points.at(row), FAILURES.contains(state) ? Double.NaN : values.number(row)));
                }
            } catch (InputException e) {
                // As in a journal, a trial may have failed before it had all its parameters.
                if (!FAILURES.contains(state)) {
                    throw e;
                }
            }
        }
        return observations;
    }

    /** The points of a table that has a column for each parameter. */
    public static List<Point> points(Table table, Space space) {
        return IntStream.range(0, table.rows())
                .mapToObj(new TablePoints(table, space)::at)
                .toList();
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
