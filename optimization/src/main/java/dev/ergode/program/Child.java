package dev.ergode.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.InputException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A process, and all that it starts. */
final class Child {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final long NAP_NANOS = 10_000_000;
    private static final Set<Integer> STOPPED_FROM_OUTSIDE = Set.of(128 + 1, 128 + 2, 128 + 15);

    final Process process;

    private final Watchdog watchdog;

    /** In the environment of all that it starts, and so also of those whose parents have gone. */
    private final String mark;

    Child(ProcessBuilder builder, Watchdog watchdog) throws IOException {
        this.watchdog = watchdog;
        mark = watchdog.expect(builder);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new InputException(
                    e.getMessage() + ". If it is a script, check its #! line, and that its lines do not end in CR LF",
                    e);
        }
        watchdog.watch(mark, process);
    }

    /**
     * Ctrl-C and a scheduler's signal reach the program as well as this process, and it may die first. This leaves time
     * for the run to notice, so that such a death is not recorded against the point.
     */
    static void allowForSignal(int exitCode) throws InterruptedException {
        Thread.sleep(STOPPED_FROM_OUTSIDE.contains(exitCode) ? 1000 : 50);
    }

    /** The same for a value, which a program that catches the signal may give too early. It costs at most a twentieth. */
    static void allowForSignalSince(long began) throws InterruptedException {
        Thread.sleep(Math.min(Duration.ofNanos(System.nanoTime() - began).toMillis() / 20, 100));
    }

    /** Asks the whole tree to end, and then kills what is left. */
    void end() throws IOException {
        boolean interrupted = Thread.interrupted();
        Set<ProcessHandle> tree = new HashSet<>(Set.of(process.toHandle()));
        grow(tree);
        tree.forEach(ProcessHandle::destroy);
        awaitEnd(tree);
        // A process may start another while it is being killed.
        do {
            tree.forEach(ProcessHandle::destroyForcibly);
        } while (grow(tree));
        awaitEnd(Set.of(process.toHandle()));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        watchdog.release();
    }

    private boolean grow(Set<ProcessHandle> tree) {
        Stream<ProcessHandle> descendants = process.isAlive() ? process.descendants() : Stream.empty();
        return tree.addAll(
                Stream.concat(descendants, ProcessHandle.allProcesses().filter(this::isMarked))
                        .toList());
    }

    /** Only Linux shows another process's environment, and only that of one's own. */
    private boolean isMarked(ProcessHandle other) {
        try (InputStream in = new FileInputStream("/proc/" + other.pid() + "/environ")) {
            return ('\0' + new String(in.readAllBytes(), UTF_8)).contains('\0' + mark + '\0');
        } catch (IOException _) {
            return false;
        }
    }

    private static void awaitEnd(Set<ProcessHandle> tree) {
        long began = System.nanoTime();
        while (tree.stream().anyMatch(ProcessHandle::isAlive) && System.nanoTime() - began < GRACE.toNanos()) {
            LockSupport.parkNanos(NAP_NANOS);
        }
    }
}
