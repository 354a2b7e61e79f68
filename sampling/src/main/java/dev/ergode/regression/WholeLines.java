package dev.ergode.regression;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Passes on a line only once it has ended. One that never does may have been cut anywhere, by a writer that is slow or has died,
 * and the start of a number looks like a number.
 */
final class WholeLines extends InputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    // A longer line is passed on, for the parser to refuse.
    private static final int MOST_HELD_BYTES = 1 << 26;

    private final InputStream source;
    private final Runnable onUnended;
    private byte[] buffer = new byte[BUFFER_BYTES];

    /** In the buffer: the next byte to pass on, the end of the last whole line, and the end of what was read. */
    private int next;

    private int whole;
    private int filled;
    private boolean ended;

    /** The action runs if the source ends within a line that is not blank. */
    WholeLines(InputStream source, Runnable onUnended) {
        this.source = source;
        this.onUnended = onUnended;
    }

    @Override
    public int read() throws IOException {
        return awaitLine() ? buffer[next++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        if (!awaitLine()) {
            return -1;
        }
        int count = Math.min(length, whole - next);
        System.arraycopy(buffer, next, into, from, count);
        next += count;
        return count;
    }

    private boolean awaitLine() throws IOException {
        while (next == whole && !ended) {
            makeRoom();
            int count = source.read(buffer, filled, buffer.length - filled);
            ended = count < 0;
            for (int end = filled + count; filled < end; filled++) {
                // In UTF-16 a zero byte may complete the line end.
                if (buffer[filled] == '\n' || buffer[filled] == '\r' || (buffer[filled] == 0 && filled == whole)) {
                    whole = filled + 1;
                }
            }
            whole = filled - whole >= MOST_HELD_BYTES ? filled : whole;
            if (ended && IntStream.range(whole, filled).anyMatch(i -> (buffer[i] & 0xff) > ' ')) {
                onUnended.run();
            }
        }
        return next < whole;
    }

    private void makeRoom() {
        System.arraycopy(buffer, whole, buffer, 0, filled - whole);
        filled -= whole;
        whole = 0;
        next = 0;
        if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
