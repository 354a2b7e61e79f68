package dev.ergode.regression;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.table.Column;
import dev.ergode.table.Table;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The rows of a table that are in use, and their cells as numbers or as levels. A bad cell is refused by its place. */
final class Observations {
    private static final Set<String> YES = Set.of("yes", "y", "true", "t");
    private static final Set<String> NO = Set.of("no", "n", "false", "f");

    final Table table;
    final int[] rows;
    private final boolean expectDecimalCommas;

    private Observations(Table table, int[] rows, boolean expectDecimalCommas) {
        this.expectDecimalCommas = expectDecimalCommas;
        this.table = table;
        this.rows = rows;
    }

    static Observations all(Table table, boolean expectDecimalCommas) {
        return range(table, 0, table.rows(), expectDecimalCommas);
    }

    static Observations range(Table table, int first, int count, boolean expectDecimalCommas) {
        int[] rows = new int[count];
        Arrays.setAll(rows, row -> first + row);
        return new Observations(table, rows, expectDecimalCommas);
    }

    /** The rows that have a value in every one of the columns. */
    static Observations complete(Table table, List<Column> columns) {
        int[] rows = IntStream.range(0, table.rows())
                .filter(row -> columns.stream().noneMatch(column -> column.isMissing(row)))
                .toArray();
        InputException.require(rows.length > 0, table.source().path() + " has no row without a missing value");
        return new Observations(table, rows, false);
    }

    double[] numbers(Column column) {
        table.requireReadable(column, expectDecimalCommas);
        double[] values = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            values[i] = column.number(rows[i]);
            if (Double.isNaN(values[i])) {
                requirePresent(column, rows[i], false);
                throw table.errorAt(rows[i], column, Words.quote(column.text(rows[i])) + " is not a number");
            }
        }
        return values;
    }

    String level(Column column, int row, boolean declaredCategorical) {
        requirePresent(column, row, declaredCategorical);
        String text = column.text(row);
        if (text.indexOf('\ufffd') >= 0) {
            throw table.errorAt(row, column, Words.quote(text) + " is not UTF-8 text; save the file as CSV in UTF-8");
        }
        return text;
    }

    void requirePresent(Column column, int row, boolean declaredCategorical) {
        if (column.isMissing(row) && (!declaredCategorical || column.text(row).isEmpty())) {
            String text = column.text(row);
            throw table.errorAt(
                    row,
                    column,
                    "the value is missing" + (text.isEmpty() ? "" : " (" + Words.quote(text) + ")")
                            + ". Fill it in or, when fitting, use --drop for the column or --drop-incomplete for such rows");
        }
    }

    /** Whether the texts mix y or n with t or f, in which case those letters stand for something else. */
    static boolean mixesInitials(Collection<String> texts) {
        return texts.stream().anyMatch(text -> text.matches("[ynYN]"))
                && texts.stream().anyMatch(text -> text.matches("[tfTF]"));
    }

    /** 1 for a word that means yes, 0 for one that means no, and otherwise NaN. */
    static double truth(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        return YES.contains(word) ? 1 : NO.contains(word) ? 0 : Double.NaN;
    }
}
