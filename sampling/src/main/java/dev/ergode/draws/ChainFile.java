package dev.ergode.draws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Streams one chain to a Stan CSV file, and can later go on from any {@link Mark}. Nothing on disk changes before
 * {@link #open}. One thread at a time may use it.
 */
public final class ChainFile implements AutoCloseable {
    private static final int FLUSH_CHARACTERS = 1 << 15;
    private static final int MAX_WAITING_VALUES = 1 << 17;
    private static final int OPENING_BYTES = StanCsv.opening(0).length();

    /**
     * A state of the file to go on from.
     *
     * @param length the bytes of the file that stand
     * @param heldBack rows that belong after those bytes, but are left out while the run is stopped
     * @param checksum of both, but for the file's opening lines, which change
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Mark(long length, byte[] heldBack, int checksum) {}

    /** A failed write of draws, as distinct from an I/O error in the user's potential. */
    public static final class WriteFailure extends UncheckedIOException {
        private static final long serialVersionUID = 1;

        WriteFailure(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final Path path;
    private final List<double[]> waiting = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final CRC32C checksum = new CRC32C();
    private Mark start = new Mark(OPENING_BYTES, new byte[0], 0);
    private @Nullable RandomAccessFile file;

    public ChainFile(Path path) {
        this.path = path;
    }

    public Path path() {
        return path;
    }

    /** Makes the mark the place to go on from. Returns false if the file no longer agrees with it. */
    public boolean rewindTo(Mark mark) throws IOException {
        if (!Files.exists(path) || Files.size(path) < mark.length()) {
            return false;
        }
        try (InputStream in = Files.newInputStream(path)) {
            in.skipNBytes(OPENING_BYTES);
            for (long left = mark.length() - OPENING_BYTES; left > 0; left -= FLUSH_CHARACTERS) {
                checksum.update(in.readNBytes((int) Math.min(left, FLUSH_CHARACTERS)));
            }
        }
        checksum.update(mark.heldBack());
        start = mark;
        return (int) checksum.getValue() == mark.checksum();
    }

    /** Cuts off whatever follows the mark, or starts a new file with the header if there is no mark. */
    public void open(int expectedDraws, String header) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
        endAt(start, expectedDraws, start.heldBack());
        if (start.length() == OPENING_BYTES) {
            write(header);
        }
    }

    public void write(String lines) {
        flush();
        text.append(lines);
        writeText();
    }

    /** The row must not change afterwards: it is formatted at the next flush, which all chains can do at once. */
    public void writeRow(double[] row) {
        waiting.add(row);
        if ((long) waiting.size() * row.length >= MAX_WAITING_VALUES) {
            flush();
        }
    }

    /** Hands what has been written to the operating system, where readers see it and a kill cannot lose it. */
    public void flush() {
        for (double[] row : waiting) {
            StanCsv.appendRow(text, row, ",");
            if (text.length() >= FLUSH_CHARACTERS) {
                writeText();
            }
        }
        waiting.clear();
        writeText();
    }

    private void writeText() {
        byte[] bytes = text.toString().getBytes(UTF_8);
        text.setLength(0);
        checksum.update(bytes);
        try {
            file().write(bytes);
        } catch (IOException e) {
            throw new WriteFailure(e);
        }
    }

    /** Forces the file to disk and marks its end, with the last rows held back if asked. */
    public Mark mark(int rowsToHoldBack) throws IOException {
        flush();
        file().getFD().sync();
        long end = file().getFilePointer();
        long cut = rowsToHoldBack == 0 ? end : startOfLastLines(rowsToHoldBack, end);
        byte[] heldBack = new byte[Math.toIntExact(end - cut)];
        file().seek(cut);
        file().readFully(heldBack);
        return new Mark(cut, heldBack, (int) checksum.getValue());
    }

    /** Ends the file at the mark, as a complete Stan CSV file of that many draws. */
    public void finish(Mark mark, int draws, String timing) throws IOException {
        endAt(mark, draws, timing.getBytes(UTF_8));
    }

    private void endAt(Mark mark, int draws, byte[] ending) throws IOException {
        file().seek(0);
        file().write(StanCsv.opening(draws).getBytes(UTF_8));
        file().setLength(mark.length());
        file().seek(mark.length());
        file().write(ending);
    }

    private long startOfLastLines(int lines, long end) throws IOException {
        byte[] buffer = new byte[FLUSH_CHARACTERS];
        int lineEnds = 0;
        for (long to = end; ; to -= buffer.length) {
            int length = (int) Math.min(buffer.length, to);
            file().seek(to - length);
            file().readFully(buffer, 0, length);
            for (int i = length - 1; i >= 0; i--) {
                if (buffer[i] == '\n' && lineEnds++ == lines) {
                    return to - length + i + 1;
                }
            }
        }
    }

    private RandomAccessFile file() {
        return Objects.requireNonNull(file, "the file is not open");
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
