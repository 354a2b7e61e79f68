package dev.ergode.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.ergode.model.InputFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a table in one pass, so that it can be a pipe. */
final class TableReader {
    private TableReader() {}

    static Table read(Path file, @Nullable DecimalMark mark) {
        CRC32C checksum = new CRC32C();
        try (InputStream raw = InputFile.open(file)) {
            BufferedInputStream in = new BufferedInputStream(new CheckedInputStream(raw, checksum), 1 << 16);
            Layout layout = Layout.of(file, in);
            Cells cells = cells(file, in, layout, mark);
            String crc32c = HexFormat.of().toHexDigits((int) checksum.getValue());
            return Assembly.of(file, crc32c, mark, cells, layout);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Cells cells(Path file, InputStream in, Layout layout, @Nullable DecimalMark mark)
            throws IOException {
        Cells cells = new Cells(file, layout.headerLine(), _ -> mark);
        InputStream rest =
                new PlainLines(cells, layout.separator()).read(in, file.toFile().length());
        try {
            Csv.reader(layout.separator())
                    .detectBomHeader(cells.line() == 0)
                    .build(cells, rest)
                    .forEach(_ -> {});
        } catch (CsvParseException e) {
            throw Csv.explain(e, file, cells.line());
        }
        return cells;
    }
}
