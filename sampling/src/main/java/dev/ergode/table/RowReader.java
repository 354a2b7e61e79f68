package dev.ergode.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a table as it arrives. Once it has found the header, it never waits for more than the row that is asked for. */
public final class RowReader {
    private static final int MOST_PEEKED_BYTES = 1 << 24;

    /** The cells of a row as they were written, and the line on which it starts. */
    public record Row(long line, List<String> cells) {}

    /** What is needed to make tables of a stream's rows. */
    public record Header(Path source, char separator, Row row) {}

    private final Path source;
    private final Iterator<CsvRecord> records;
    private final List<Long> titleLines = new ArrayList<>();
    private long line;
    private Header header;

    private RowReader(InputStream in, Header header) {
        this.source = header.source;
        this.header = header;
        records = Csv.records(header.separator, in);
    }

    /** Finds the separator and the header, from no more rows than those given. */
    public static RowReader open(Path source, InputStream in, int rows) throws IOException {
        byte[] peeked = peek(in, Math.min(rows + 1, Layout.SAMPLE_ROWS));
        Layout layout = Layout.of(source, new BufferedInputStream(new ByteArrayInputStream(peeked)));
        RowReader reader = new RowReader(
                new SequenceInputStream(new ByteArrayInputStream(peeked), in),
                new Header(source, layout.separator(), new Row(0, List.of())));
        InputException.require(reader.skipTo(row -> row.line >= layout.headerLine()), source + " is empty");
        return reader;
    }

    /** Reads more of a table whose header is known. The stream repeats that header, unless it is empty. */
    public static RowReader reopen(Path source, InputStream in, Header known) {
        RowReader reader = new RowReader(in, new Header(source, known.separator, known.row));
        InputException.require(
                reader.skipTo(row -> row.cells.equals(known.row.cells)) || reader.titleLines.isEmpty(),
                source + " does not start with the header that the run began with: "
                        + Words.quote(String.join(String.valueOf(known.separator), known.row.cells)));
        return reader;
    }

    private static byte[] peek(InputStream in, int lines) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        boolean blank = true;
        for (int left = lines, next; left > 0 && bytes.size() < MOST_PEEKED_BYTES && (next = in.read()) >= 0; ) {
            bytes.write(next);
            boolean ends = next == '\n' || next == '\r';
            left -= ends && !blank ? 1 : 0;
            blank = ends || (blank && (next <= ' ' || next == ',' || next == ';'));
        }
        return bytes.toByteArray();
    }

    private boolean skipTo(Predicate<Row> isHeader) {
        for (Row row; titleLines.size() < Layout.SAMPLE_ROWS && (row = next()) != null; ) {
            if (isHeader.test(row)) {
                header = new Header(source, header.separator, row);
                return true;
            }
            titleLines.add(row.line);
        }
        return false;
    }

    public Header header() {
        return header;
    }

    /** What was passed over, for the user to see. */
    public List<String> notes() {
        return titleLines.isEmpty() ? List.of() : List.of(Assembly.titleNote(header.row.line, titleLines));
    }

    /** The next row that is not empty, or null at the end. */
    public @Nullable Row next() {
        try {
            while (records.hasNext()) {
                CsvRecord record = records.next();
                line = record.getStartingLineNumber();
                List<String> cells = record.getFields();
                if (!cells.stream().allMatch(Cells::isBlank)) {
                    return new Row(line, cells);
                }
            }
            return null;
        } catch (CsvParseException e) {
            throw Csv.explain(e, source, line + 1);
        }
    }
}
