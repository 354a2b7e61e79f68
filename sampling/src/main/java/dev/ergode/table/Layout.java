package dev.ergode.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.ergode.model.InputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** A file's separator and the line of its header, judged from its first rows. */
record Layout(char separator, long headerLine) {
    /** In order of preference: a comma is the likeliest to be part of a cell. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    static final int SAMPLE_ROWS = 30;
    private static final int PEEK_BYTES = 1 << 16;
    private static final int SIGNATURE_BYTES = 256;
    private static final Pattern JSON = Pattern.compile("[\\s\\[]*+\\{\\s*+\"[^\"]*+\"\\s*+:");

    /** @param width the cells up to the last that is not empty */
    private record Row(long line, List<String> fields, int width) {
        int cells() {
            return fields.size();
        }
    }

    /** Leaves the stream where it was. */
    static Layout of(Path file, BufferedInputStream in) throws IOException {
        in.mark(Integer.MAX_VALUE);
        String peek = new String(in.readNBytes(PEEK_BYTES), ISO_8859_1);
        requireText(file, peek);
        Layout best = new Layout(',', 0);
        int bestScore = -1;
        for (char separator : SEPARATORS) {
            if (separator == ',' || peek.indexOf(separator) >= 0) {
                in.reset();
                List<Row> rows = sample(in, separator);
                List<Integer> counts = rows.stream().map(Row::cells).toList();
                int cells = commonest(counts);
                int score = cells > 1 ? Collections.frequency(counts, cells) : 0;
                if (score > bestScore || (bestScore == 0 && score == 0)) {
                    best = new Layout(separator, headerLine(rows));
                    bestScore = score;
                }
            }
        }
        in.reset();
        in.mark(0);
        return best;
    }

    /** Workbooks, archives and the like have a zero among their first bytes. Of text, only UTF-16 does. */
    private static void requireText(Path file, String start) {
        int zero = start.indexOf('\0');
        InputException.require(
                zero < 0
                        || zero >= SIGNATURE_BYTES
                        || start.startsWith("\u00ff\u00fe")
                        || start.startsWith("\u00fe\u00ff"),
                file + " is not a table in plain text; unpack it, or save it as CSV in UTF-8");
        InputException.require(
                !JSON.matcher(start).lookingAt(),
                file + " is JSON, but a table is CSV, as pandas writes with to_csv and R with write.csv");
    }

    private static List<Row> sample(BufferedInputStream in, char separator) {
        List<Row> rows = new ArrayList<>();
        Iterator<CsvRecord> records = Csv.records(separator, in);
        try {
            while (rows.size() < SAMPLE_ROWS && records.hasNext()) {
                CsvRecord record = records.next();
                int width = record.getFieldCount();
                while (width > 0 && record.getField(width - 1).isBlank()) {
                    width--;
                }
                if (width > 0) {
                    rows.add(new Row(record.getStartingLineNumber(), record.getFields(), width));
                }
            }
        } catch (CsvParseException e) {
            // Either this is the wrong separator, or the full read will meet the fault and report it.
            return rows;
        }
        return rows;
    }

    private static boolean hasNumber(Row row) {
        for (String field : row.fields) {
            char[] cell = field.strip().toCharArray();
            if (!Double.isNaN(new NumberReader(null).read(cell, 0, cell.length, 0))) {
                return true;
            }
        }
        return false;
    }

    /**
     * The first row as wide as most rows; narrower ones above it are titles. If that row holds numbers and nearly as
     * many words stand just above it, then those are a header that is too short, which reading will report.
     */
    private static long headerLine(List<Row> rows) {
        List<Integer> widths = rows.stream().map(Row::width).toList();
        int width = commonest(widths);
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).width >= width) {
                boolean shortHeader = i > 0
                        && 2 * rows.get(i - 1).width > width
                        && hasNumber(rows.get(i))
                        && !hasNumber(rows.get(i - 1));
                return rows.get(shortHeader ? i - 1 : i).line;
            }
        }
        return 0;
    }

    /** The value that occurs most often, or the largest of those. */
    private static int commonest(List<Integer> values) {
        int best = 0;
        for (int value : values) {
            int lead = Collections.frequency(values, value) - Collections.frequency(values, best);
            best = lead > 0 || (lead == 0 && value > best) ? value : best;
        }
        return best;
    }
}
