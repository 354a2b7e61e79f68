package dev.ergode.table;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Named columns of equal length, read from a file of separated values. It does not change once read. */
public final class Table {
    /** The file that a table came from, how it was told to read numbers if it was, and whether any has a decimal comma. */
    public record Source(Path path, String crc32c, @Nullable DecimalMark decimalMark, boolean usesDecimalComma) {}

    private final Source source;
    private final List<Column> columns;
    private final Map<String, Column> byName = new HashMap<>();
    private final int[] lines;
    private final List<String> notes;

    Table(Source source, List<Column> columns, int[] lines, List<String> notes) {
        this.source = source;
        this.columns = List.copyOf(columns);
        columns.forEach(column -> byName.put(column.name(), column));
        this.lines = lines;
        this.notes = List.copyOf(notes);
    }

    /** Finds the separator, the header and the decimal mark by itself, and refuses what it would have to guess. */
    public static Table read(Path file) {
        return read(file, null);
    }

    /** The same, with the decimal mark given if it is not null. */
    public static Table read(Path file, @Nullable DecimalMark mark) {
        return TableReader.read(file, mark);
    }

    public Source source() {
        return source;
    }

    public int rows() {
        return lines.length;
    }

    public List<Column> columns() {
        return columns;
    }

    /** What was passed over or renamed in reading, for the user to see. */
    public List<String> notes() {
        return notes;
    }

    /** The line of the file on which a row starts, from 1. */
    public int line(int row) {
        return lines[row];
    }

    /** The column of this name or else the only one that differs from it in letter case, spaces or underscores. */
    public Column column(String name) {
        return find(name)
                .orElseThrow(() -> new InputException(
                        source.path + " has no column called " + Words.quote(name) + "; " + suggestion(name)));
    }

    /** As {@link #column}, for one that may be absent. */
    public Optional<Column> find(String name) {
        if (byName.containsKey(name)) {
            return Optional.of(byName.get(name));
        }
        List<Column> alike = new ArrayList<>(columns);
        alike.removeIf(column -> !loosely(column.name()).equals(loosely(name)));
        if (alike.size() > 1) {
            throw new InputException(
                    source.path + ": " + Words.quote(name) + " could mean " + names(alike) + "; spell it exactly");
        }
        return alike.stream().findFirst();
    }

    /** Refuses a column whose heading another column has too. */
    public void requireUnique(Column column) {
        for (Column other : columns) {
            InputException.require(
                    other == column || !other.heading.equals(column.heading),
                    source.path + " has two columns called " + Words.quote(column.heading) + "; rename one");
        }
    }

    /**
     * Refuses a column whose numbers could be read in two ways.
     *
     * @param expectCommas whether there is outside reason to doubt even 1.234 in a file that is not split at semicolons
     */
    public void requireReadable(Column column, boolean expectCommas) {
        if (column.ambiguity != null && (expectCommas || !column.probablyPoints)) {
            throw column.ambiguity;
        }
    }

    /** An error that names the place of a cell. */
    public InputException errorAt(int row, Column column, String cause) {
        return new InputException(
                source.path + ", line " + line(row) + ", column " + Words.quote(column.name()) + ": " + cause,
                line(row));
    }

    private String suggestion(String name) {
        if (columns.size() == 1) {
            return "it has only " + names(columns) + ". " + Csv.SEPARATORS_HINT;
        }
        String start = loosely(name).substring(0, Math.min(3, loosely(name).length()));
        List<Column> alike = new ArrayList<>(columns);
        alike.removeIf(column -> !loosely(column.name()).startsWith(start));
        return alike.isEmpty() || start.isEmpty() ? "it has " + names(columns) : "the nearest: " + names(alike);
    }

    private static String names(List<Column> columns) {
        return Words.list(
                columns.stream().map(column -> Words.quote(column.name())).toList());
    }

    /** What is left of a name without its letter case, and with underscores for spaces. */
    public static String loosely(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC)
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace(' ', '_');
    }
}
