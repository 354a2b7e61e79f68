package dev.ergode.table;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a table of its cells, and settles what only all of them can tell. */
final class Assembly {
    private Assembly() {}

    static Table of(Path file, String crc32c, @Nullable DecimalMark mark, Cells cells, Layout layout) {
        Table.Source source =
                new Table.Source(file, crc32c, mark, marks(cells.columns).contains(DecimalMark.COMMA));
        int[] lines = cells.lines();
        InputException.require(!cells.columns.isEmpty(), source.path() + " is empty");
        InputException.require(lines.length > 0, source.path() + " has a header but no rows");
        List<String> notes = new ArrayList<>();
        if (!cells.titleLines.isEmpty()) {
            notes.add(titleNote(layout.headerLine(), cells.titleLines));
        }
        if (cells.firstEmptyLine > 0 && cells.firstEmptyLine < lines[lines.length - 1]) {
            notes.add("passed over empty rows, the first on line " + cells.firstEmptyLine);
        }
        List<Column> columns = named(source.path(), cells.columns, lines.length, layout, notes);
        Table table = new Table(source, columns, lines, notes);
        settleDecimalMarks(table, layout.separator());
        Totals.refuse(table, cells.columns);
        return table;
    }

    static String titleNote(long headerLine, List<Long> titleLines) {
        return "the header is on line " + headerLine + "; passed over as a title: "
                + Words.numbered("line", titleLines);
    }

    /** Leaves out empty and index columns that have no heading, and tells equal headings apart. */
    private static List<Column> named(Path file, List<Column> all, int rows, Layout layout, List<String> notes) {
        List<Column> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        Map<String, Integer> copies = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            Column column = all.get(i);
            boolean unnamed = column.heading.isEmpty() || column.heading.startsWith("Unnamed: ");
            if (column.heading.indexOf('\ufffd') >= 0) {
                throw new InputException(
                        place(file, layout, i) + ": the heading is not UTF-8 text; save the file as CSV in UTF-8");
            } else if (!unnamed) {
                while (!names.add(column.name)) {
                    column.name = column.heading + " (" + (1 + copies.merge(column.heading, 1, Integer::sum)) + ")";
                }
                columns.add(column);
            } else if (columns.isEmpty() && isIndex(column, rows)) {
                notes.add("column " + (i + 1) + " has no heading, and was passed over as row labels");
            } else if (!column.isBlank()) {
                throw new InputException(
                        place(file, layout, i) + ": the column has values but no heading; name it or delete it");
            }
        }
        return columns;
    }

    private static String place(Path file, Layout layout, int column) {
        return file + ", line " + layout.headerLine() + ", column " + (column + 1);
    }

    /** As R and pandas write one: whole numbers or text, all different. */
    private static boolean isIndex(Column column, int rows) {
        double[] numbers = new double[rows];
        int count = 0;
        Set<String> texts = new HashSet<>();
        for (int row = 0; row < rows; row++) {
            if (column.isNumber(row)) {
                numbers[count++] = column.number(row);
            } else if (column.isMissing(row) || !texts.add(column.text(row))) {
                return false;
            }
        }
        Arrays.sort(numbers, 0, count);
        return IntStream.range(0, count)
                .allMatch(i -> numbers[i] == Math.rint(numbers[i]) && (i == 0 || numbers[i] != numbers[i - 1]));
    }

    static Set<DecimalMark> marks(List<Column> columns) {
        Set<DecimalMark> seen = EnumSet.noneOf(DecimalMark.class);
        for (Column column : columns) {
            if (column.numberReader.mark != null) {
                seen.add(column.numberReader.mark);
            }
        }
        return seen;
    }

    /** A column with no evidence of its own follows the others. With none at all, only 1.234 has a usual reading. */
    private static void settleDecimalMarks(Table table, char separator) {
        Set<DecimalMark> seen = marks(table.columns());
        for (Column column : table.columns()) {
            NumberReader.Doubt doubt = column.numberReader.firstDoubt;
            if (column.numberReader.mark != null) {
                column.settle(column.numberReader.mark);
            } else if (seen.size() == 1) {
                column.settle(seen.iterator().next());
            } else if (doubt != null) {
                column.ambiguity = table.errorAt(
                        doubt.row(),
                        column,
                        Words.quote(doubt.text())
                                + " could be a fraction or a number of thousands; say which"
                                + " with --decimal point or --decimal comma");
                column.probablyPoints = separator != ';' && seen.isEmpty() && !column.numberReader.doubtsCommas();
                column.settle(DecimalMark.POINT);
            }
        }
    }
}
