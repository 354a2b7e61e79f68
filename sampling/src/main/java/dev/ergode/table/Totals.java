package dev.ergode.table;

import dev.ergode.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Refuses a spreadsheet's last row of sums, which would otherwise pass for an observation. */
final class Totals {
    private static final Set<String> LABELS = Set.of("total", "totals", "total:", "grand total", "sum", "subtotal");

    /** In fewer rows, small counts add up by chance. */
    private static final int MIN_ROWS = 8;

    private static final double DISPLAY_ROUNDING = 1e-3;

    private Totals() {}

    /** The columns include those that the table has passed over. */
    static void refuse(Table table, List<Column> columns) {
        int last = table.rows() - 1;
        List<Column> summed = new ArrayList<>();
        for (Column column : columns) {
            if (isLabel(column, last)) {
                throw table.errorAt(
                        last, column, Words.quote(column.text(last)) + " looks like a row of totals; delete that row");
            }
            if (last >= MIN_ROWS && isSum(column, last)) {
                summed.add(column);
            }
        }
        if (summed.size() >= 2) {
            throw table.errorAt(
                    last,
                    summed.getFirst(),
                    "this and other cells are the sums of their columns, so it looks like a row of totals; delete that row");
        }
    }

    private static boolean isLabel(Column column, int last) {
        return last > 0
                && !column.isNumber(last)
                && LABELS.contains(column.text(last).toLowerCase(Locale.ROOT))
                && IntStream.range(0, last).noneMatch(row -> column.text(row).equals(column.text(last)));
    }

    /** A sum that is not far beyond its terms is too easily a coincidence, and would do little harm. */
    private static boolean isSum(Column column, int last) {
        double sum = 0;
        double largest = 0;
        for (int row = 0; row < last; row++) {
            sum += column.number(row);
            largest = Math.max(largest, Math.abs(column.number(row)));
        }
        return Math.abs(sum) > 2 * largest && Math.abs(column.number(last) - sum) <= DISPLAY_ROUNDING * Math.abs(sum);
    }
}
