package dev.ergode.stan.code;

import dev.ergode.stan.graph.Ints;
import java.lang.classfile.CodeBuilder;
import java.util.ArrayList;
import java.util.List;

/** Packs runs of loops into generated classes, and makes the steps that call them. */
final class Sequencer {
    /** Calling a loop costs about as much as this many of its turns. */
    private static final int SHORT_RUN = 12;

    /** With more turns in all, the calls are a small part, and sharing methods saves more by sparing the JIT compiler. */
    private static final int MAX_INLINED_TURNS = 400;

    /** In nodes, of the reverse pass. This keeps a method far below 8,000 bytes. */
    private static final int INLINED_SIZE = 120;

    /** A loop, and where its header is in the table. */
    record Run(Loop loop, boolean active, int header) {}

    final List<Step> steps = new ArrayList<>();
    private final List<LoopClass> classes;
    private final int[] table;
    private final boolean inlines;
    private final List<Run> runs = new ArrayList<>();
    private final List<Run> inlined = new ArrayList<>();
    private final Ints forwards = new Ints();
    private final Ints backwards = new Ints();
    private int inlinedSize;

    /** Each item is a {@link Run} or a {@link Step}. */
    Sequencer(List<Object> items, int[] table, List<LoopClass> classes) {
        this.classes = classes;
        this.table = table;
        long turns = 0;
        for (Object item : items) {
            turns += item instanceof Run run ? table[run.header + Loop.TURNS] + 2 : 0;
        }
        inlines = turns <= MAX_INLINED_TURNS && classes.isEmpty();
        for (Object item : items) {
            if (item instanceof Run run) {
                add(run);
            } else {
                endLoops();
                steps.add((Step) item);
            }
        }
        endLoops();
    }

    private boolean isShort(Run run) {
        return run.loop.form != Loop.Form.VECTOR && table[run.header + Loop.TURNS] <= SHORT_RUN;
    }

    private void add(Run run) {
        int size = inlines && isShort(run) ? run.loop.reversed().body().graph().size() : INLINED_SIZE + 1;
        if (inlinedSize + size > INLINED_SIZE) {
            endInlined();
        }
        if (classes.isEmpty() || classes.getLast().size() + 4 > LoopClass.CAPACITY) {
            endLoops();
            classes.add(new LoopClass());
        }
        runs.add(run);
        if (size <= INLINED_SIZE) {
            inlined.add(run);
            inlinedSize += size;
            return;
        }
        forwards.addAll(new int[] {classes.getLast().numberOf(run.loop), run.header});
        if (run.active) {
            backwards.addAll(new int[] {classes.getLast().numberOf(run.loop.reversed()), run.header});
        }
    }

    /** Short runs in a row become one method, with their headers as constants. */
    private void endInlined() {
        List<Run> ahead = List.copyOf(inlined);
        List<Run> back = ahead.reversed().stream().filter(Run::active).toList();
        if (!ahead.isEmpty()) {
            forwards.addAll(new int[] {
                classes.getLast().add("scalar", code -> ahead.forEach(run -> write(code, run.loop, run))), 0
            });
        }
        if (!back.isEmpty()) {
            backwards.addAll(new int[] {
                classes.getLast().add("scalar", code -> back.forEach(run -> write(code, run.loop.reversed(), run))), 0
            });
        }
        inlined.clear();
        inlinedSize = 0;
    }

    private void write(CodeBuilder code, Loop loop, Run run) {
        code.block(block ->
                new LoopWriter(block, loop, offset -> block.loadConstant(table[run.header + offset])).write());
    }

    private void endLoops() {
        endInlined();
        if (!runs.isEmpty()) {
            steps.add(new RunLoops(classes.size() - 1, List.copyOf(runs), forwards, backwards));
            runs.clear();
            forwards.clear();
            backwards.clear();
        }
    }
}
