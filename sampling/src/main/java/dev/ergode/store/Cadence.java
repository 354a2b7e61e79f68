package dev.ergode.store;

/** When to save a checkpoint: every two seconds, or more rarely if that would take over 1% of the time. */
public final class Cadence {
    private static final long SHORTEST_NANOS = 2_000_000_000L;
    private static final int WORK_PER_COST = 100;

    private long next = System.nanoTime() + SHORTEST_NANOS;

    public boolean isDue() {
        return System.nanoTime() - next >= 0;
    }

    /** After a checkpoint that was begun at this {@link System#nanoTime}. */
    public void savedSince(long began) {
        long ended = System.nanoTime();
        next = ended + Math.max(SHORTEST_NANOS, WORK_PER_COST * (ended - began));
    }
}
