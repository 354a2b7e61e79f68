package dev.ergode.draws;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.ergode.model.InputException;
import dev.ergode.model.InputFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A chain's draws in a Stan CSV file, read afresh for each scan. The file may still be growing. */
public final class CsvRows implements Rows {
    private final Path file;
    private final int count;

    private final int skipped;
    private final boolean unfinished;

    private CsvRows(Path file, int count, int skipped, boolean unfinished) {
        this.unfinished = unfinished;
        this.skipped = skipped;
        this.file = file;
        this.count = count;
    }

    /** The whole rows that the file has now. A last line with no end is a write in progress, or was cut by a kill. */
    public static CsvRows open(Path file) {
        int lines = 0;
        byte first = '\n';
        try (InputStream in = Files.exists(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
            byte[] buffer = new byte[1 << 16];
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
        return new CsvRows(file, Math.max(0, lines - 1), 0, first != '\n' && first != '#');
    }

    @Override
    public int count() {
        return count;
    }

    /** Whether a row with no line end follows those that are counted. */
    public boolean isUnfinished() {
        return unfinished;
    }

    /** Refuses a file with draws whose header is not the one given. */
    public void requireColumns(List<String> columns) {
        if (count == 0) {
            return;
        }
        InputException.require(columns().equals(columns), file + " does not have the columns that run.json lists");
    }

    /** A file whose count of rows is known. */
    public static CsvRows counted(Path file, int count) {
        return new CsvRows(file, count, 0, false);
    }

    /** The files of Stan CSV in a folder, in the order of their numbers; or the one file that this is. */
    public static List<Path> filesAt(Path place) {
        InputException.require(Files.exists(place), place + " does not exist");
        if (!Files.isDirectory(place)) {
            return List.of(place);
        }
        try (Stream<Path> files = Files.list(place)) {
            return files.filter(file -> file.toString().endsWith(".csv"))
                    .sorted(Comparator.comparingInt(
                                    (Path file) -> file.toString().length())
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The settings in the comments above the header. Of a key that is repeated, the first stands. */
    public Map<String, String> configuration() {
        try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
            return lines.takeWhile(line -> line.startsWith("#"))
                    .map(line -> line.substring(1).replace("(Default)", "").split("=", 2))
                    .filter(parts -> parts.length == 2)
                    .collect(Collectors.toMap(
                            parts -> parts[0].strip(), parts -> parts[1].strip(), (first, _) -> first));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without the rows before the end of the adaptation, which CmdStan saves if asked to. */
    public CsvRows withoutWarmup() {
        int warmup = warmupRows();
        return new CsvRows(file, count - warmup, warmup, unfinished);
    }

    private int warmupRows() {
        try (BufferedReader lines = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
            int rows = -1;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("# Adaptation terminated")) {
                    return Math.max(0, rows);
                }
                rows += line.isEmpty() || line.startsWith("#") ? 0 : 1;
            }
            // The warm-up is still going, or nothing was adapted.
            Map<String, String> settings = configuration();
            String length = settings.getOrDefault("num_warmup", "");
            String thin = settings.getOrDefault("thin", "1");
            boolean saved = settings.getOrDefault("save_warmup", "").matches("1|true")
                    && settings.getOrDefault("algorithm", "").equals("hmc")
                    && (length + " " + thin).matches("\\d{1,9} [1-9]\\d{0,8}");
            return saved ? Math.min(count, Math.ceilDiv(Integer.parseInt(length), Integer.parseInt(thin))) : 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The header of a file that has draws. */
    public List<String> columns() {
        try (CsvReader<CsvRecord> reader = reader(CsvRecordHandler.of(
                limits -> limits.maxFields(Integer.MAX_VALUE - 8).maxRecordSize(Integer.MAX_VALUE - 8)))) {
            return reader.iterator().next().getFields().stream()
                    .map(String::strip)
                    .toList();
        } catch (CsvParseException e) {
            throw unwrapped(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void scan(int count, int[] columns, ObjIntConsumer<double[]> action) {
        if (count == 0) {
            return;
        }
        try (CsvReader<double[]> reader = reader(new NumberCells(file, columns))) {
            Iterator<double[]> rows = reader.iterator();
            for (int i = -skipped; i < count; i++) {
                if (!rows.hasNext()) {
                    throw new InputException(file + " has lost draws since it was opened");
                }
                double[] row = rows.next();
                if (i >= 0) {
                    action.accept(row, i);
                }
            }
        } catch (CsvParseException e) {
            throw unwrapped(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private RuntimeException unwrapped(CsvParseException wrapper) {
        return InputFile.unwrap(wrapper, _ -> file + " is damaged: " + wrapper.getMessage());
    }

    private <T> CsvReader<T> reader(CsvCallbackHandler<T> handler) throws IOException {
        return CsvReader.builder()
                .commentStrategy(CommentStrategy.SKIP)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(handler, file);
    }
}
