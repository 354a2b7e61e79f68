package dev.ergode.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.InputException;
import dev.ergode.store.Json;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file with a JSON record on each line, which only grows. Readers need no lock, and writers a {@link JournalLock}. */
public final class Journal {
    private static final int LONGEST_LINE = 64 << 20;

    private final Path file;
    private final byte[] buffer = new byte[1 << 16];
    /** The bytes and the lines that have been read. */
    private long offset;

    private int lines;
    private boolean lacksLineEnd;
    private @Nullable FileOutputStream out;

    public Journal(Path file) {
        this.file = file;
    }

    public static byte[] bytes(List<Map<String, Object>> records) {
        StringBuilder text = new StringBuilder();
        for (Map<String, Object> record : records) {
            text.append(Json.line(record)).append('\n');
        }
        return text.toString().getBytes(UTF_8);
    }

    /** Passes on the records that are new since the last call. Half a record at the end is left for a later one. */
    public void readNew(Consumer<Json> reader) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            InputException.require(in.length() >= offset, file + " was cut or replaced while the study was open");
            in.seek(offset);
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                int from = 0;
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        line.write(buffer, from, i + 1 - from);
                        from = i + 1;
                        readLine(line.toByteArray(), reader);
                        line.reset();
                    }
                }
                line.write(buffer, from, count - from);
                InputException.require(line.size() <= LONGEST_LINE, place() + " is over 64 MB long");
            }
            readTail(line.toByteArray(), reader);
        }
    }

    /**
     * Follows {@link #readNew} under one lock, and passes the records on once the operating system has them. They then
     * outlive this process, and after {@link #sync} a power cut too.
     */
    public void append(List<Map<String, Object>> records, Consumer<Json> reader) throws IOException {
        if (out == null) {
            out = openAtEnd();
        }
        byte[] bytes = bytes(records);
        try {
            out.write(bytes);
        } catch (IOException e) {
            sync();
            throw e;
        }
        offset += bytes.length;
        lines += records.size();
        records.forEach(record -> reader.accept(Json.of(record, file.toString())));
    }

    private FileOutputStream openAtEnd() throws IOException {
        try (RandomAccessFile end = new RandomAccessFile(file.toFile(), "rw")) {
            if (end.length() > offset) {
                // What is left is the start of a record whose writer died, and so was never acknowledged.
                end.setLength(offset);
            }
            if (lacksLineEnd) {
                end.seek(offset);
                end.write('\n');
                offset++;
                lines++;
                lacksLineEnd = false;
            }
        }
        return new FileOutputStream(file.toFile(), true);
    }

    /** Forces what was appended to disk. It must come before the lock is given up. */
    public void sync() throws IOException {
        try (FileOutputStream open = out) {
            out = null;
            if (open != null) {
                open.getFD().sync();
            }
        }
    }

    private void readLine(byte[] line, Consumer<Json> reader) {
        if (line.length > "\r\n".length()) {
            reader.accept(Json.parse(line, place()));
        }
        offset += line.length;
        lines++;
        lacksLineEnd = false;
    }

    /** A whole record may lack only its line end, as after an editor has saved the file. */
    private void readTail(byte[] tail, Consumer<Json> reader) {
        if (tail.length == 0 || tail[tail.length - 1] != '}') {
            return;
        }
        Json record;
        try {
            record = Json.parse(tail, place());
        } catch (InputException _) {
            return;
        }
        reader.accept(record);
        offset += tail.length;
        lacksLineEnd = true;
    }

    private String place() {
        return file + " is damaged in record " + (lines + 1);
    }
}
