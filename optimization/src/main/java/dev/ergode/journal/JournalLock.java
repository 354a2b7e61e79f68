package dev.ergode.journal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * The lock that Optuna's writers respect: a file beside the journal. It outlives a killed process, so Ergode's own
 * writers first take the folder's lock, which does not. Whoever holds that knows any other lock of Ergode's to be stale.
 */
public final class JournalLock implements AutoCloseable {
    // Optuna's locks are links or empty files, and ours are not empty. It breaks one after this long.
    private static final Duration STALE = Duration.ofSeconds(30);

    private static final long NAP_NANOS = 2_000_000;

    private final Path file;

    public JournalLock(Path journal) throws IOException {
        file = journal.resolveSibling(journal.getFileName() + ".lock");
        long began = System.nanoTime();
        while (!create()) {
            if (isStale() || System.nanoTime() - began > STALE.toNanos()) {
                Files.deleteIfExists(file);
            } else {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
    }

    private boolean create() throws IOException {
        try {
            Files.createFile(file);
        } catch (FileAlreadyExistsException _) {
            return false;
        }
        try (RandomAccessFile mark = new RandomAccessFile(file.toFile(), "rw")) {
            mark.setLength(1);
        } catch (IOException e) {
            // Left empty, it would pass for one of Optuna's.
            Files.deleteIfExists(file);
            throw e;
        }
        return true;
    }

    private boolean isStale() throws IOException {
        try {
            BasicFileAttributes lock = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
            long age = System.currentTimeMillis() - lock.lastModifiedTime().toMillis();
            return (lock.isRegularFile() && lock.size() > 0) || age > STALE.toMillis();
        } catch (NoSuchFileException _) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
