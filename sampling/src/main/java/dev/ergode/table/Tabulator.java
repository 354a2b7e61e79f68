package dev.ergode.table;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes tables of the rows of a stream: one of its first rows, and then one of each row, read as those first ones were. */
public final class Tabulator {
    private final RowReader.Header header;
    private final @Nullable DecimalMark given;
    private final @Nullable DecimalMark[] marks;
    private final Totals totals;
    private final Table first;
    /** Of the first rows, which have been checked for totals as one table. */
    private int unseen;

    public Tabulator(RowReader.Header header, @Nullable DecimalMark given, List<RowReader.Row> firstRows) {
        this.header = header;
        this.given = given;
        marks = new DecimalMark[header.row().cells().size()];
        Arrays.fill(marks, given);
        Cells cells = cells(firstRows);
        first = assemble(cells);
        Set<DecimalMark> seen = Assembly.marks(cells.columns);
        for (int i = 0; i < cells.columns.size(); i++) {
            marks[i] = seen.size() == 1 ? seen.iterator().next() : cells.columns.get(i).numberReader.mark;
        }
        totals = new Totals(cells.columns.size());
        unseen = firstRows.size();
    }

    public Table first() {
        return first;
    }

    /** Each row is given once and in order, the first ones too. */
    public Table next(RowReader.Row row) {
        Cells cells = cells(List.of(row));
        Table table = assemble(cells);
        if (unseen > 0) {
            unseen--;
        } else {
            totals.refuse(table, cells.columns, 0);
        }
        totals.add(cells.columns, 1);
        return table;
    }

    private Cells cells(List<RowReader.Row> rows) {
        Cells cells = new Cells(header.source(), header.row().line(), column -> marks[column]);
        cells.add(header.row());
        rows.forEach(cells::add);
        return cells;
    }

    private Table assemble(Cells cells) {
        return Assembly.of(
                header.source(),
                "",
                given,
                cells,
                new Layout(header.separator(), header.row().line()));
    }
}
