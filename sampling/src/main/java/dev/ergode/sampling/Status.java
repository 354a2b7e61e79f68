package dev.ergode.sampling;

import java.util.Locale;

/** How a run ended. Every run can be resumed. */
public enum Status {
    /** It has not ended: it is still going, was killed, or failed. */
    RUNNING,
    /** It reached its goal. */
    FINISHED,
    /** It reached its limit of draws before the effective sample size wanted. */
    DRAW_LIMIT,
    /** It gave up on an effective sample size that does not grow. */
    STALLED,
    TIME_LIMIT,
    INTERRUPTED;

    /** The spelling in {@code run.json}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
