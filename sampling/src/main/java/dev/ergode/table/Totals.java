package dev.ergode.table;

import dev.ergode.model.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Refuses a spreadsheet's row of sums, which would otherwise pass for an observation. */
final class Totals {
    private static final Set<String> LABELS = Set.of("total", "totals", "total:", "grand total", "sum", "subtotal");
    /** In fewer rows, small counts add up by chance. */
    private static final int MIN_ROWS = 8;

    private static final double DISPLAY_ROUNDING = 1e-3;

    private final double[] sums;
    private final double[] largest;
    /** The labels that are ordinary values of a column, each after that column's number. */
    private final Set<String> ordinary = new HashSet<>();

    private int rows;

    Totals(int columns) {
        sums = new double[columns];
        largest = new double[columns];
    }

    /** Checks the last row. The columns include those that the table has passed over. */
    static void refuse(Table table, List<Column> columns) {
        if (columns.stream().noneMatch(column -> mayEndInTotal(column, table.rows() - 1))) {
            return;
        }
        Totals totals = new Totals(columns.size());
        totals.add(columns, table.rows() - 1);
        totals.refuse(table, columns, table.rows() - 1);
    }

    /** A sum stands out from all its terms. An ordinary row is seen not to after a few others, which spares a pass. */
    private static boolean mayEndInTotal(Column column, int last) {
        double most = Math.abs(column.number(last)) / (2 * (1 - DISPLAY_ROUNDING));
        return isLabel(column, last) || IntStream.range(0, last).allMatch(row -> Math.abs(column.number(row)) <= most);
    }

    /** Counts the first rows of the columns. */
    void add(List<Column> columns, int count) {
        for (int i = 0; i < sums.length; i++) {
            Column column = columns.get(i);
            for (int row = 0; row < count; row++) {
                sums[i] += column.number(row);
                largest[i] = Math.max(largest[i], Math.abs(column.number(row)));
                if (isLabel(column, row)) {
                    ordinary.add(i + column.text(row));
                }
            }
        }
        rows += count;
    }

    /** Checks a row against those that were counted. */
    void refuse(Table table, List<Column> columns, int row) {
        List<Column> summed = new ArrayList<>();
        for (int i = 0; i < sums.length; i++) {
            Column column = columns.get(i);
            if (rows > 0 && isLabel(column, row) && !ordinary.contains(i + column.text(row))) {
                throw table.errorAt(
                        row, column, Words.quote(column.text(row)) + " looks like a row of totals; delete that row");
            }
            // A sum that is not far beyond its terms is too easily a coincidence, and would do little harm.
            double size = Math.abs(sums[i]);
            if (rows >= MIN_ROWS
                    && size > 2 * largest[i]
                    && Math.abs(column.number(row) - sums[i]) <= DISPLAY_ROUNDING * size) {
                summed.add(column);
            }
        }
        if (summed.size() >= 2) {
            throw table.errorAt(
                    row,
                    summed.getFirst(),
                    "this and other cells are the sums of their columns, so it looks like a row of totals; delete that row");
        }
    }

    private static boolean isLabel(Column column, int row) {
        return !column.isNumber(row) && LABELS.contains(column.text(row).toLowerCase(Locale.ROOT));
    }
}
