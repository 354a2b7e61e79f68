package dev.ergode.cli;

import java.util.concurrent.Semaphore;

/**
 * Ctrl-C, and a polite kill. The JVM then runs its shutdown hooks, and exits with 130 or 143 when they end. Ours asks a
 * run to stop, and holds the exit back until its results are saved and reported.
 */
final class Interrupts {
    private static final Semaphore FINISHED = new Semaphore(0);
    private static volatile boolean requested;
    private static volatile boolean working;

    private Interrupts() {}

    static void install() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            requested = true;
            if (working) {
                FINISHED.acquireUninterruptibly();
            }
        }));
    }

    /** From now on there is something to save. */
    static void protect() {
        working = true;
    }

    static boolean isRequested() {
        return requested;
    }

    static void release() {
        FINISHED.release();
    }
}
