package dev.ergode.numerics;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share out loops lasting from microseconds upwards.
 *
 * <p>A fork-join pool allocates for each task, and wakes a thread about as slowly as a gradient is computed. These
 * helpers spin briefly before they sleep. Tasks are claimed and not assigned, so a helper that has lost its core holds
 * up at most the task in its hands. One thread at a time may call {@link #forEach}, and not from inside a task.
 */
public final class Team implements AutoCloseable {
    /** Runs every loop on its caller. Any thread may use it at any time. */
    public static final Team ALONE = new Team(1);

    private static final int SPINS_BEFORE_YIELDING = 200;
    private static final int SPINS_BEFORE_SLEEPING = 600;
    private static final long NAP_NANOS = 100_000;

    private final Thread[] helpers;
    /** The unclaimed tasks: the first in the high half, and the one after the last in the low half. */
    private final AtomicLong unclaimed = new AtomicLong();

    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicInteger sleepers = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile IntConsumer task = _ -> {};
    private volatile boolean closed;

    /** A team of {@code threads} threads, the caller of {@link #forEach} among them. */
    public Team(int threads) {
        helpers = new Thread[threads - 1];
        for (int i = 0; i < helpers.length; i++) {
            helpers[i] = Thread.ofPlatform().name("ergode-" + (i + 1)).daemon().start(this::help);
        }
    }

    public int size() {
        return helpers.length + 1;
    }

    /** Runs the task for each index below {@code count} and waits for all. Throws what the first to fail threw. */
    public void forEach(int count, IntConsumer task) {
        if (helpers.length == 0 || count == 1) {
            for (int i = 0; i < count; i++) {
                task.accept(i);
            }
            return;
        }
        this.task = task;
        unfinished.set(count);
        unclaimed.set(count);
        if (sleepers.get() > 0) {
            wake(count - 1);
        }
        work(true);
        for (long spins = 0; unfinished.get() > 0; spins++) {
            if (!spin(spins)) {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
        Throwable thrown = failure.getAndSet(null);
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
        }
    }

    private void help() {
        long spins = 0;
        while (!closed) {
            if (hasTasks(unclaimed.get())) {
                work(false);
                spins = 0;
            } else if (!spin(spins++)) {
                sleepers.incrementAndGet();
                if (!hasTasks(unclaimed.get())) {
                    LockSupport.park();
                }
                sleepers.decrementAndGet();
            }
        }
    }

    /** The caller takes tasks from the front and helpers from the back, so data tends to stay in one core's cache. */
    private void work(boolean fromFront) {
        for (long range = unclaimed.get(); hasTasks(range); range = unclaimed.get()) {
            if (unclaimed.compareAndSet(range, fromFront ? range + (1L << 32) : range - 1)) {
                try {
                    task.accept(fromFront ? (int) (range >> 32) : (int) range - 1);
                } catch (Throwable thrown) {
                    failure.compareAndSet(null, thrown);
                }
                unfinished.decrementAndGet();
            }
        }
    }

    private static boolean hasTasks(long range) {
        return (int) (range >> 32) < (int) range;
    }

    /** Waits a moment, or returns false once it is time to sleep instead. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the JIT compiler or another process have a busy core.
    private static boolean spin(long spins) {
        if (spins < SPINS_BEFORE_YIELDING) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
        return spins < SPINS_BEFORE_SLEEPING;
    }

    private void wake(int count) {
        for (int i = 0; i < Math.min(count, helpers.length); i++) {
            LockSupport.unpark(helpers[i]);
        }
    }

    @Override
    public void close() {
        closed = true;
        wake(helpers.length);
    }
}
