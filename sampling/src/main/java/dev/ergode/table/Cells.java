package dev.ergode.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Takes cells from the CSV parser straight into columns, with no string for a number. It builds no records. */
final class Cells extends CsvCallbackHandler<Boolean> {
    /** Nine in the table, eight in a model's copy, and some room. */
    private static final int BYTES_PER_CELL = 20;

    final List<Column> columns = new ArrayList<>();
    final List<Long> titleLines = new ArrayList<>();
    /** The first empty row after some data, or 0. */
    long firstEmptyLine;

    private final Path file;
    private final long headerLine;
    private final IntFunction<@Nullable DecimalMark> marks;
    private final long maxCells = Runtime.getRuntime().maxMemory() / BYTES_PER_CELL;
    private int[] lines = new int[16];
    private int rows;
    /** The parser counts its lines from after these. */
    private long plainLines;

    private long line;
    private int cells;
    /** The cells of this row up to the last that is not empty. */
    private int width;

    /** The marks are those known for each column, by its index. */
    Cells(Path file, long headerLine, IntFunction<@Nullable DecimalMark> marks) {
        this.file = file;
        this.headerLine = headerLine;
        this.marks = marks;
    }

    static boolean isBlank(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (!isSpace(cell.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** Takes a row that has been parsed already. */
    void add(RowReader.Row row) {
        beginRecord(row.line());
        row.cells().forEach(this::add);
        buildRecord();
    }

    /** Takes the next line of a file. All such come before any that the parser gives. */
    void add(PlainLine plain) {
        beginRecord(1);
        plainLines++;
        int known = line > headerLine ? columns.size() : 0;
        for (int i = 0; i < plain.count; i++) {
            if (i < known
                    && !Double.isNaN(plain.numbers[i])
                    && columns.get(i).numberReader.agrees(plain.marks[i])) {
                fillWithEmpty(i);
                columns.get(i).addNumber(plain.numbers[i], plain.lengths[i]);
                width = ++cells;
            } else {
                add(plain.text(i));
            }
        }
        buildRecord();
    }

    private void add(String cell) {
        addField(cell.toCharArray(), 0, cell.length(), false);
    }

    /** Makes room for a little over this multiple of the rows so far, since growing by steps would take thrice the memory. */
    void reserve(double multiple) {
        long refusedRow = maxCells / Math.max(1, columns.size()) + 2;
        int expected = (int) Math.min(1.03 * multiple * rows, (double) refusedRow);
        lines = Arrays.copyOf(lines, Math.max(lines.length, expected));
        columns.forEach(column -> column.reserve(expected));
    }

    int[] lines() {
        return Arrays.copyOf(lines, rows);
    }

    /** The line on which the row being read starts. */
    long line() {
        return line;
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        line = plainLines + startingLineNumber;
        cells = 0;
        width = 0;
    }

    @Override
    protected void addField(char[] text, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        while (from < to && isSpace(text[from])) {
            from++;
        }
        while (from < to && isSpace(text[to - 1])) {
            to--;
        }
        if (++cells > Csv.MAX_COLUMNS) {
            throw error("more than " + Csv.MAX_COLUMNS + " columns, which is the limit");
        }
        if (from == to) {
            return;
        }
        if (line > headerLine && cells <= columns.size()) {
            fillWithEmpty(cells - 1);
            Column column = columns.get(cells - 1);
            double number = column.numberReader.read(text, from, to - from, rows);
            if (Double.isNaN(number)) {
                column.addText(string(text, from, to));
            } else {
                column.addNumber(number, to - from);
            }
        } else if (line == headerLine) {
            while (columns.size() < cells) {
                columns.add(new Column(
                        columns.size() == cells - 1 ? string(text, from, to) : "", marks.apply(columns.size())));
            }
        }
        width = cells;
    }

    /** Empty cells wait until their row proves to hold something. */
    private void fillWithEmpty(int end) {
        for (int i = width; i < end; i++) {
            columns.get(i).addText("");
        }
    }

    @Override
    protected @Nullable Boolean buildRecord() {
        if (width > 0 && line < headerLine) {
            titleLines.add(line);
        } else if (width > 0 && line > headerLine) {
            endRow();
        } else if (width == 0 && rows > 0 && firstEmptyLine == 0) {
            firstEmptyLine = line;
        }
        return null;
    }

    private void endRow() {
        if (cells < columns.size() || width > columns.size()) {
            throw ragged();
        }
        if ((long) rows * columns.size() > maxCells) {
            throw error(
                    "the table has passed " + maxCells + " cells, the most that fit in memory. " + Words.MORE_MEMORY);
        }
        fillWithEmpty(columns.size());
        if (rows == lines.length) {
            lines = Arrays.copyOf(lines, 2 * rows);
        }
        lines[rows++] = Math.toIntExact(line);
    }

    private InputException ragged() {
        String counts = "the row has " + Words.count(Math.min(cells, Math.max(width, columns.size())), "cell")
                + ", but the header on line " + headerLine + " has " + columns.size();
        if (cells < columns.size()) {
            return error(counts + "; it ends before column "
                    + Words.quote(columns.get(cells).name()));
        }
        return error(counts + "; column " + (columns.size() + 1) + " has no heading"
                + (rows == 0 ? ". Give every column one, row names too, as R does with col.names = NA" : "")
                + ". A cell that holds the separator must be in quotes");
    }

    private static String string(char[] text, int from, int to) {
        return Normalizer.normalize(new String(text, from, to - from), Normalizer.Form.NFC);
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || (c >= '\u00a0' && (Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff'));
    }

    private InputException error(String cause) {
        return new InputException(file + ", line " + line + ": " + cause, line);
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells;
    }

    @Override
    protected void setComment(char[] text, int offset, int length) {}

    @Override
    protected void setEmpty() {}
}
