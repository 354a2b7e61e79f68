package dev.ergode.study;

import dev.ergode.journal.Journal;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** This process's turns to write to a study's folder. Each ends with the journal forced to disk. */
final class Turns {
    private static final long LONGEST_NANOS = 50_000_000;

    // The pause lets in the processes that are waiting.
    private static final int BETWEEN_PAUSES = 20;

    private final Path path;
    private final Journal journal;
    private final Runnable catchUp;
    private @Nullable Lease held;
    private @Nullable IOException lateFailure;
    private long count;

    /** Something that may fail on the disk. */
    @FunctionalInterface
    interface Action<T> {
        T run() throws IOException;
    }

    /** @param catchUp reads what others wrote, at the start of each turn */
    Turns(Path path, Journal journal, Runnable catchUp) {
        this.path = path;
        this.journal = journal;
        this.catchUp = catchUp;
    }

    /** @param lingering whether the turn may go on, for a moment, to serve later actions too */
    synchronized <T> T within(boolean lingering, Action<T> action) throws IOException {
        boolean kept = false;
        try {
            Lease lease = begin(lingering);
            T result = action.run();
            kept = lingering && System.nanoTime() - lease.began() < LONGEST_NANOS;
            return result;
        } finally {
            if (!kept) {
                end();
            }
        }
    }

    synchronized boolean isUnderWay() {
        return held != null;
    }

    /** For use {@link #within} a turn. */
    synchronized RunFolder folder() {
        return Objects.requireNonNull(held, "the folder is not locked").folder();
    }

    synchronized void end() throws IOException {
        try (Lease _ = held) {
            held = null;
            journal.sync();
        }
    }

    private Lease begin(boolean lingering) throws IOException {
        IOException failure = lateFailure;
        lateFailure = null;
        if (failure != null) {
            throw failure;
        }
        if (held != null) {
            return held;
        }
        if (lingering && ++count % BETWEEN_PAUSES == 0) {
            LockSupport.parkNanos(RunFolder.LONGEST_NAP_NANOS * 3 / 2);
        }
        Lease lease = Lease.await(path);
        held = lease;
        catchUp.run();
        if (lingering) {
            Thread.startVirtualThread(() -> expire(lease));
        }
        return lease;
    }

    /** Ends a turn that nothing else has, as while an evaluation takes long. */
    private void expire(Lease lease) {
        LockSupport.parkNanos(LONGEST_NANOS);
        synchronized (this) {
            try {
                if (lease.equals(held)) {
                    end();
                }
            } catch (IOException e) {
                lateFailure = e;
            }
        }
    }
}
