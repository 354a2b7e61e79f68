package dev.ergode.store;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/** A file of state, followed by its checksum. */
final class Checksummed {
    private static final int BUFFER_BYTES = 1 << 16;

    private Checksummed() {}

    static void write(OutputStream file, RunFolder.StreamUser<StateWriter> state) throws IOException {
        CheckedOutputStream checked = new CheckedOutputStream(file, new CRC32C());
        StateWriter out = new StateWriter(new BufferedOutputStream(checked, BUFFER_BYTES));
        state.use(out);
        out.flush();
        out.writeInt((int) checked.getChecksum().getValue());
        out.flush();
    }

    static boolean isIntact(File file) throws IOException {
        try (FileInputStream in = new FileInputStream(file)) {
            CheckedInputStream checked = new CheckedInputStream(in, new CRC32C());
            checked.skipNBytes(file.length() - Integer.BYTES);
            return file.length() > Integer.BYTES
                    && new StateReader(in).readInt()
                            == (int) checked.getChecksum().getValue();
        }
    }

    static void read(File file, RunFolder.StreamUser<StateReader> reader) throws IOException {
        try (StateReader in = new StateReader(new BufferedInputStream(new FileInputStream(file), BUFFER_BYTES))) {
            reader.use(in);
        }
    }
}
