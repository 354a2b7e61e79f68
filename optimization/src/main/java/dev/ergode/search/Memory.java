package dev.ergode.search;

import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one suggestion hands to the next. A search that has lost its memory carries on from its results alone.
 *
 * @param surrogate where its last fit ended
 * @param classifier the same for the model of failures
 * @param leaps the latest trials that left the trusted region
 */
@SuppressWarnings("ArrayRecordComponent")
public record Memory(double[] surrogate, double[] classifier, List<Integer> leaps, Descent descent) {
    public static final Memory EMPTY =
            new Memory(new double[0], new double[0], List.of(), new Descent(Descent.HOME, 0, 0, List.of(), List.of()));

    /**
     * The state of {@link Basins}, in trial numbers.
     *
     * @param start where the present descent began, or HOME if it is that of the best result
     * @param since the first of its own trials
     * @param idle the suggestions in a row that promised almost nothing
     * @param inherited the earlier trials that it learns from
     * @param floors where the earlier descents ended
     */
    public record Descent(int start, int since, int idle, List<Integer> inherited, List<Integer> floors) {
        static final int HOME = -1;
    }

    public static Memory read(StateReader in) throws IOException {
        return new Memory(
                in.readDoubles(),
                in.readDoubles(),
                readTrials(in),
                new Descent(in.readInt(), in.readInt(), in.readInt(), readTrials(in), readTrials(in)));
    }

    public void write(StateWriter out) throws IOException {
        out.writeDoubles(surrogate);
        out.writeDoubles(classifier);
        writeTrials(leaps, out);
        out.writeInt(descent.start);
        out.writeInt(descent.since);
        out.writeInt(descent.idle);
        writeTrials(descent.inherited, out);
        writeTrials(descent.floors, out);
    }

    /** The list with one more, and without its oldest if it would grow past the limit. */
    static List<Integer> latest(List<Integer> trials, int trial, int limit) {
        return Stream.concat(trials.stream().skip(Math.max(0, trials.size() + 1 - limit)), Stream.of(trial))
                .toList();
    }

    private static List<Integer> readTrials(StateReader in) throws IOException {
        return Arrays.stream(in.readDoubles()).mapToObj(trial -> (int) trial).toList();
    }

    private static void writeTrials(List<Integer> trials, StateWriter out) throws IOException {
        out.writeDoubles(trials.stream().mapToDouble(Integer::doubleValue).toArray());
    }
}
