package dev.ergode.sampling;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Tells every thread of a run, between any two gradients, whether to stop. Made on the thread that called. */
final class StopSignal {
    private final long began = System.nanoTime();
    private final long limit;
    private final BooleanSupplier requested;
    private final Thread caller = Thread.currentThread();
    private volatile Status status = Status.RUNNING;

    StopSignal(Controls controls) {
        Duration timeLimit = controls.timeLimit();
        limit = timeLimit == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeLimit);
        requested = controls.stop();
    }

    /** Nanoseconds since the call. */
    long elapsed() {
        return System.nanoTime() - began;
    }

    /** Once true, it stays true. */
    boolean isRaised(long elapsed) {
        if (status == Status.RUNNING) {
            if (caller.isInterrupted() || requested.getAsBoolean()) {
                status = Status.INTERRUPTED;
            } else if (elapsed >= limit) {
                status = Status.TIME_LIMIT;
            }
        }
        return status != Status.RUNNING;
    }

    Status status() {
        return status;
    }
}
