package dev.ergode.study;

import dev.ergode.journal.Entry;
import dev.ergode.journal.Journal;
import dev.ergode.journal.State;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.space.Cube;
import dev.ergode.space.Domain;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import dev.ergode.table.Column;
import dev.ergode.table.RowReader;
import dev.ergode.table.Table;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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

    static Ledger ledger(Path path) {
        Path file = Files.isDirectory(path) ? path.resolve(FolderStore.JOURNAL) : path;
        InputException.require(Files.isRegularFile(file), file + " does not exist");
        Ledger ledger = new Ledger(file.toString());
        try {
            new Journal(file).readNew(ledger.replay);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        InputException.require(
                ledger.replay.studies() == 1,
                file + " holds " + ledger.replay.studies()
                        + " studies; copy one to a journal of its own with optuna.copy_study");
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
        Function<Integer, Point> points = points(table, space, new Cube(space));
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
                            points.apply(row), FAILURES.contains(state) ? Double.NaN : values.number(row)));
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
                .boxed()
                .map(points(table, space, new Cube(space)))
                .toList();
    }

    private static Function<Integer, Point> points(Table table, Space space, Cube cube) {
        Map<Parameter, Column> columns = new LinkedHashMap<>();
        for (Parameter parameter : space.parameters()) {
            Optional<Column> found = table.find("params_" + parameter.name()).or(() -> table.find(parameter.name()));
            if (found.isPresent()
                    || (parameter.conditions().isEmpty() && parameter.domain().size() > 1)) {
                Column column = found.orElseGet(() -> table.column(parameter.name()));
                table.requireUnique(column);
                table.requireReadable(column, false);
                columns.put(parameter, column);
            }
        }
        Map<Parameter, Map<Integer, String>> spellings = new HashMap<>();
        columns.forEach((parameter, column) -> spellings.put(parameter, spellings(table, column, parameter.domain())));
        return row -> {
            Map<String, Object> values = new LinkedHashMap<>();
            columns.forEach((parameter, column) -> Optional.<Object>ofNullable(
                            spellings.getOrDefault(parameter, Map.of()).get(table.line(row)))
                    .or(() -> cell(column, row, parameter.domain()))
                    .ifPresent(value -> values.put(parameter.name(), value)));
            try {
                return cube.typed(new Point(values));
            } catch (InputException e) {
                throw new InputException(
                        table.source().path() + ", line " + table.line(row) + ": " + e.getMessage(), e);
            }
        };
    }

    /** By line, the cells that are exactly a choice of text. A table keeps 01 and 1.0 as one number, so its file is read again. */
    private static Map<Integer, String> spellings(Table table, Column column, Domain domain) {
        Map<Integer, String> byLine = new HashMap<>();
        Path file = table.source().path();
        if (!(domain instanceof Domain.Choices choices)
                || choices.values().stream().noneMatch(String.class::isInstance)
                || IntStream.range(0, table.rows()).noneMatch(column::isNumber)
                || !Files.isRegularFile(file)) {
            return byLine;
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            RowReader reader = RowReader.open(file, in, table.line(table.rows() - 1));
            int place = reader.header().row().cells().stream()
                    .map(Table::loosely)
                    .toList()
                    .indexOf(Table.loosely(column.name()));
            for (RowReader.Row row; place >= 0 && (row = reader.next()) != null; ) {
                String cell =
                        place < row.cells().size() ? row.cells().get(place).strip() : "";
                if (choices.contains(cell)) {
                    byLine.put((int) row.line(), cell);
                }
            }
            return byLine;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A spreadsheet writes TRUE for true, 3 for the text "03", and nothing for null. */
    private static Optional<Object> cell(Column column, int row, Domain domain) {
        Object value = column.isNumber(row) ? (Object) column.number(row) : column.text(row);
        if (domain instanceof Domain.Choices choices && !choices.contains(value)) {
            List<Object> alike = choices.values().stream()
                    .filter(choice -> isSpelling(column, row, choice))
                    .toList();
            value = alike.size() == 1 ? alike.getFirst() : value;
        }
        return column.isMissing(row) && !domain.contains(value) ? Optional.empty() : Optional.of(value);
    }

    private static boolean isSpelling(Column column, int row, Object choice) {
        if (choice instanceof Json.Null) {
            return column.isMissing(row) || column.text(row).equals("None");
        }
        String text = choice.toString();
        return text.equalsIgnoreCase(column.text(row))
                || (text.matches("\\d+(\\.\\d+)?") && Double.parseDouble(text) == column.number(row));
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
