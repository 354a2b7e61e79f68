package dev.ergode.stan.code;

import dev.ergode.stan.graph.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Runs of generated loops from one class. */
final class RunLoops implements Step {
    private final int number;
    private final List<Sequencer.Run> runs;
    private final int[] forwards;
    private final int[] backwards;

    /** Both orders are as {@link Loops#run} takes them, but the second is still first to last. */
    RunLoops(int number, List<Sequencer.Run> runs, Ints forwards, Ints backwards) {
        this.number = number;
        this.runs = runs;
        this.forwards = forwards.toArray();
        this.backwards = new int[backwards.size()];
        Arrays.setAll(this.backwards, i -> backwards.get((backwards.size() - 1 - i) ^ 1));
    }

    @Override
    public void forward(Frame frame) {
        frame.classes[number].run(frame.values, frame.adjoints, frame.table, frame.constants, forwards);
    }

    @Override
    public void backward(Frame frame) {
        frame.classes[number].run(frame.values, frame.adjoints, frame.table, frame.constants, backwards);
    }

    String describe(int[] table) {
        StringJoiner lines = new StringJoiner("\n");
        for (Sequencer.Run run : runs) {
            lines.add(
                    table[run.header() + Loop.TURNS] + " at " + table[run.header() + Loop.RESULTS] + ": " + run.loop());
        }
        return lines.toString();
    }
}
