package dev.ergode.regression;

import dev.ergode.store.RunFolder;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The rows that an online run has taken, as they were written. Each has a checksum, and a torn last one does not count. */
final class RowLog implements AutoCloseable {
    private static final String NAME = "rows.bin";
    private static final String BETWEEN_CELLS = "\u001f";
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private @Nullable FileOutputStream raw;
    private @Nullable StateWriter out;

    /** Reads the rows from the start. */
    final class Reader implements AutoCloseable {
        private final StateReader in;
        private final long size;
        private long position;

        private Reader() throws IOException {
            size = Files.exists(file) ? Files.size(file) : 0;
            in = new StateReader(
                    size == 0
                            ? InputStream.nullInputStream()
                            : new BufferedInputStream(new FileInputStream(file.toFile()), BUFFER_BYTES));
        }

        /** Null after the last whole row. */
        @Nullable
        List<String> next() throws IOException {
            long room = size - position - 2 * Integer.BYTES;
            int length = room < 0 ? -1 : in.readInt();
            if (length <= 0 || length > room) {
                return null;
            }
            byte[] bytes = in.readNBytes(length);
            if (in.readInt() != checksum(bytes)) {
                return null;
            }
            position += length + 2 * Integer.BYTES;
            return List.of(new String(bytes, StandardCharsets.UTF_8).split(BETWEEN_CELLS, -1));
        }

        /** The bytes of the rows that have been read. */
        long position() {
            return position;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }

    RowLog(Path folder) {
        file = RunFolder.checkpoints(folder).resolve(NAME);
    }

    Path file() {
        return file;
    }

    Reader reader() throws IOException {
        return new Reader();
    }

    /** The whole rows. */
    int count() throws IOException {
        try (Reader rows = reader()) {
            int count = 0;
            while (rows.next() != null) {
                count++;
            }
            return count;
        }
    }

    /** Adds a row. The first cuts the file to the bytes that stand. */
    void append(List<String> cells, long standing) throws IOException {
        if (out == null) {
            raw = new FileOutputStream(file.toFile(), true);
            raw.getChannel().truncate(standing);
            out = new StateWriter(new BufferedOutputStream(raw, BUFFER_BYTES));
        }
        StringJoiner text = new StringJoiner(BETWEEN_CELLS);
        cells.forEach(cell -> text.add(cell.replace(BETWEEN_CELLS, " ")));
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        out.writeBlob(bytes);
        out.writeInt(checksum(bytes));
    }

    /** After this, a kill loses no row. */
    void flush() throws IOException {
        if (out != null) {
            out.flush();
        }
    }

    /** After this, nor does a power cut. */
    void sync() throws IOException {
        flush();
        if (raw != null) {
            raw.getFD().sync();
        }
    }

    private static int checksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            out.close();
        }
    }
}
