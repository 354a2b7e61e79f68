package dev.ergode.store;

import dev.ergode.model.InputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Writes a file beside its place and then moves it there, so that a reader finds the old one or the new one. */
public final class WholeFile {
    private WholeFile() {}

    public static void write(Path file, String text) {
        replace(file, unfinished -> Files.writeString(unfinished, text));
    }

    /** The writer is given the path to write to. */
    public static void replace(Path file, RunFolder.StreamUser<Path> writer) {
        InputException.require(
                !Files.exists(file) || Files.isRegularFile(file),
                file + " is a folder or a device; name a file to write");
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path folder = Objects.requireNonNull(target.getParent());
            Path unfinished = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                    .resolve(".ergode-" + ProcessHandle.current().pid() + "-" + System.nanoTime() + ".tmp");
            replace(target, unfinished, writer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void replace(Path target, Path unfinished, RunFolder.StreamUser<Path> writer) throws IOException {
        try {
            writer.use(unfinished);
            // Some file systems report a full disk only now, and a power cut could leave an empty file.
            try (RandomAccessFile written = new RandomAccessFile(unfinished.toFile(), "rw")) {
                written.getFD().sync();
            }
            Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }
}
