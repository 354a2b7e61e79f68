package dev.ergode.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

/** The fast way through a table. It leaves the rest to the CSV parser at the first line that is not plain or is very long. */
final class PlainLines {
    private static final int BLOCK_BYTES = 1 << 18;
    /** After this share of a file, the rows so far tell how many it has. */
    private static final double TELLING_SHARE = 1.0 / 32;

    private final byte[] block = new byte[BLOCK_BYTES];
    private final PlainLine line;
    private final Cells cells;

    PlainLines(Cells cells, char separator) {
        this.cells = cells;
        line = new PlainLine(block, separator);
    }

    /** Reads what it can, and returns the rest. The size of a pipe is 0. */
    InputStream read(InputStream in, long size) throws IOException {
        int end = in.readNBytes(block, 0, block.length);
        String start = new String(block, 0, Math.min(end, 3), UTF_8);
        // The byte-order mark of UTF-16 is not valid UTF-8.
        int at = start.startsWith("\ufffd") ? 0 : readLines(start.equals("\ufeff") ? 3 : 0, end);
        boolean reserved = size == 0;
        for (long done = at; at > 0; done += at) {
            if (!reserved && done >= TELLING_SHARE * size) {
                cells.reserve((double) size / done);
                reserved = true;
            }
            int left = end - at;
            System.arraycopy(block, at, block, 0, left);
            end = left + in.readNBytes(block, left, block.length - left);
            at = readLines(0, end);
        }
        return new SequenceInputStream(new ByteArrayInputStream(block, 0, end), in);
    }

    /** Takes whole lines only, and returns where it stopped. */
    private int readLines(int from, int to) {
        int end = to;
        while (end > from && block[end - 1] != '\n') {
            end--;
        }
        int at = from;
        for (int next; at < end && (next = line.split(at)) > 0; at = next) {
            cells.add(line);
        }
        return at;
    }
}
