package dev.ergode.study;

import dev.ergode.model.InputException;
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
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads the rows of a table as points of a space. */
final class TablePoints {
    private final Table table;
    private final Cube cube;
    private final List<Source> sources = new ArrayList<>();

    private record Source(Parameter parameter, Column column, Map<Integer, String> spellings) {}

    TablePoints(Table table, Space space) {
        this.table = table;
        cube = new Cube(space);
        for (Parameter parameter : space.parameters()) {
            Optional<Column> found = table.find("params_" + parameter.name()).or(() -> table.find(parameter.name()));
            if (found.isPresent()
                    || (parameter.conditions().isEmpty() && parameter.domain().size() > 1)) {
                Column column = found.orElseGet(() -> table.column(parameter.name()));
                table.requireUnique(column);
                table.requireReadable(column, false);
                sources.add(new Source(parameter, column, spellings(table, column, parameter.domain())));
            }
        }
    }

    Point at(int row) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Source source : sources) {
            Optional.<Object>ofNullable(source.spellings.get(table.line(row)))
                    .or(() -> cell(source.column, row, source.parameter.domain()))
                    .ifPresent(value -> values.put(source.parameter.name(), value));
        }
        try {
            return cube.typed(new Point(values));
        } catch (InputException e) {
            throw new InputException(table.source().path() + ", line " + table.line(row) + ": " + e.getMessage(), e);
        }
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
}
