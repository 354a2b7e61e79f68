package dev.ergode.draws;

import java.util.function.ObjIntConsumer;

/** The draws of one chain, a row each. */
public interface Rows {
    int count();

    /**
     * Passes the first {@code count} rows to the action, with their indexes. Only columns {@code from} to {@code to}
     * need be filled in, and the action may neither change nor keep a row.
     */
    void scan(int count, int from, int to, ObjIntConsumer<double[]> action);
}
