package dev.ergode.draws;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.ergode.model.InputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** A chain's draws in a Stan CSV file, read afresh for each scan. The file may still be growing. */
public final class CsvRows implements Rows {
    private final Path file;
    private final int count;

    private CsvRows(Path file, int count) {
        this.file = file;
        this.count = count;
    }

    /** The whole rows that the file has now. A last line with no end is a write in progress, or was cut by a kill. */
    public static CsvRows open(Path file) {
        int lines = 0;
        try (InputStream in = Files.exists(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            byte[] buffer = new byte[1 << 16];
            byte first = '\n';
            for (int length = in.read(buffer); length > 0; length = in.read(buffer)) {
                for (int i = 0; i < length; i++) {
                    if (buffer[i] == '\n') {
                        lines += first == '#' || first == '\n' || first == '\r' ? 0 : 1;
                        first = '\n';
                    } else if (first == '\n') {
                        first = buffer[i];
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new CsvRows(file, Math.max(0, lines - 1));
    }

    @Override
    public int count() {
        return count;
    }

    /** Refuses a file with draws whose header is not the one given. */
    public void requireColumns(List<String> columns) {
        if (count == 0) {
            return;
        }
        InputException.require(columns().equals(columns), file + " does not have the columns that run.json lists");
    }

    /** The rows before the end of the adaptation, which CmdStan saves if asked to. */
    public int warmupRows() {
        try (BufferedReader lines = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
            int rows = -1;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("# Adaptation terminated")) {
                    return Math.max(0, rows);
                }
                rows += line.isEmpty() || line.startsWith("#") ? 0 : 1;
            }
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The header of a file that has draws. */
    public List<String> columns() {
        try (CsvReader<CsvRecord> reader = reader()) {
            return reader.iterator().next().getFields();
        } catch (CsvParseException e) {
            throw new InputException(file + " is damaged: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void scan(int count, int from, int to, ObjIntConsumer<double[]> action) {
        if (count == 0) {
            return;
        }
        try (CsvReader<CsvRecord> reader = reader()) {
            Iterator<CsvRecord> records = reader.iterator();
            double[] row = new double[records.next().getFieldCount()];
            for (int i = 0; i < count; i++) {
                if (!records.hasNext()) {
                    throw new InputException(file + " has lost draws since it was opened");
                }
                parse(records.next(), from, to, row);
                action.accept(row, i);
            }
        } catch (CsvParseException e) {
            throw new InputException(file + " is damaged: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void parse(CsvRecord record, int from, int to, double[] row) {
        if (record.getFieldCount() != row.length) {
            throw damaged(record, record.getFieldCount() + " values for " + row.length + " columns");
        }
        for (int column = from; column < to; column++) {
            String text = record.getField(column);
            try {
                row[column] = JavaDoubleParser.parseDouble(
                        text.endsWith("inf") ? text.replace("inf", "Infinity") : text.endsWith("nan") ? "NaN" : text);
            } catch (NumberFormatException e) {
                throw damaged(record, "\"" + text + "\" in column " + (column + 1) + " is not a number");
            }
        }
    }

    private InputException damaged(CsvRecord record, String cause) {
        return new InputException(file + ", line " + record.getStartingLineNumber() + " is damaged: " + cause);
    }

    private CsvReader<CsvRecord> reader() throws IOException {
        return CsvReader.builder()
                .commentStrategy(CommentStrategy.SKIP)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(
                        CsvRecordHandler.of(limits ->
                                limits.maxFields(Integer.MAX_VALUE - 8).maxRecordSize(Integer.MAX_VALUE - 8)),
                        file);
    }
}
