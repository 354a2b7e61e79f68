package dev.ergode.stan.code;

import dev.ergode.stan.graph.Ints;
import java.util.Arrays;
import java.util.StringJoiner;

/** Runs of generated loops from one class. */
final class RunLoops implements Step {
    private final int number;
    private final LoopClass source;
    private final int[] forwards;
    private final int[] backwards;

    /** Both orders are as {@link Loops#run} takes them, but the second is still first to last. */
    RunLoops(int number, LoopClass source, Ints forwards, Ints backwards) {
        this.number = number;
        this.source = source;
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
        for (int i = 0; i < forwards.length; i += 2) {
            int header = forwards[i + 1];
            lines.add(table[header + Loop.TURNS] + " at " + table[header + Loop.RESULTS] + ": "
                    + source.loops.get(forwards[i]));
        }
        return lines.toString();
    }
}
