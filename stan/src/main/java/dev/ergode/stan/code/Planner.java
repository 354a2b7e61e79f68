package dev.ergode.stan.code;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.stan.code.Fusion.Group;
import dev.ergode.stan.code.Loop.Form;
import dev.ergode.stan.code.Loop.Task;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives each statement its slot, and turns the batches of a schedule into steps. */
final class Planner {
    /** The first slots are scratch space for summing lanes. The inputs follow. */
    static final int FIRST_INPUT = 14;

    /** Shorter batches of one shape, one after another, are the turns of a recurrence, and run as one loop. */
    private static final int SHORT_BATCH = 16;

    /** A vector loop takes C2 as long to compile as some ten million scalar turns take to run. */
    private static final int VECTOR_BATCH = 128;

    private static final int DENSE_ROWS = 12;
    private static final int DENSE_COLUMNS = 4;

    /** A term is worth a dense column if one row in this many has it. */
    private static final int SPARSENESS = 6;

    /** The runs of loops and the other steps, in order. */
    final List<Object> items = new ArrayList<>();

    final List<DenseRows> products = new ArrayList<>();
    final Ints calls = new Ints();
    final Ints table = new Ints();
    final Doubles constants = new Doubles();
    final int[] slotOf;
    int slots;

    private final Graph graph;
    private final Fusion statements;
    private final int[] columnOf;
    private final Ints recurrence = new Ints();
    private final Map<Loop, Boolean> suitsVectors = new HashMap<>();

    Planner(Formula formula, LoopClasses classes) {
        graph = formula.graph();
        statements = new Fusion(formula, classes);
        slotOf = new int[graph.size()];
        columnOf = new int[graph.size()];
        slots = FIRST_INPUT + graph.inputs();
        for (int node = 0; node < slotOf.length; node++) {
            slotOf[node] = graph.op(node) == Op.INPUT ? FIRST_INPUT + graph.detail(node) : 0;
        }
        Schedule schedule = new Schedule(statements);
        for (int[] batch = schedule.next(); batch.length > 0; batch = schedule.next()) {
            add(batch, statements.groupOf(batch[0]));
        }
        endRecurrence();
    }

    private void add(int[] batch, Group group) {
        boolean brief = group.shape != null && batch.length < SHORT_BATCH;
        if (recurrence.size() > 0 && !(brief && group.equals(statements.groupOf(recurrence.get(0))))) {
            endRecurrence();
        }
        if (brief) {
            recurrence.addAll(batch);
        } else if (group.shape != null) {
            addIndependent(batch, group.shape);
        } else if (graph.op(batch[0]) == Op.SUM) {
            addSums(batch, group.active);
        } else {
            Arrays.stream(batch).forEach(this::addCall);
        }
    }

    private void endRecurrence() {
        if (recurrence.size() > 0) {
            int[] run = recurrence.toArray();
            recurrence.clear();
            allocate(
                    run,
                    Objects.requireNonNull(statements.groupOf(run[0]).shape).width());
            // The first turn starts from a value that is stored elsewhere, and would make all turns look irregular.
            int first = run.length < 2 * SHORT_BATCH ? 0 : 1;
            if (first > 0) {
                addRun(Arrays.copyOf(run, first), strideOf(run.length), Task.VALUES, false);
            }
            addRun(Arrays.copyOfRange(run, first, run.length), strideOf(run.length), Task.VALUES, false);
        }
    }

    private void addIndependent(int[] batch, Shape shape) {
        List<int[]> leafSlots = new ArrayList<>();
        for (int leaf = 0; leaf < statements.leaves(batch[0]); leaf++) {
            if (isNode(statements.leaf(batch[0], leaf))) {
                leafSlots.add(slotsOf(batch, leaf));
            }
        }
        Stretches stretches = new Stretches(leafSlots, batch.length);
        int[] sorted = new int[batch.length];
        Arrays.setAll(sorted, i -> batch[stretches.order[i]]);
        allocate(sorted, shape.width());
        Task task = RunKernel.knows(shape.op) ? Task.OPERANDS : Task.VALUES;
        int from = 0;
        for (int end : stretches.ends.toArray()) {
            addRun(Arrays.copyOfRange(sorted, from, end), strideOf(batch.length), task, batch.length >= VECTOR_BATCH);
            from = end;
        }
        if (task == Task.OPERANDS) {
            items.add(new RunKernel(shape.op, slotOf[sorted[0]], batch.length, strideOf(batch.length)));
        }
    }

    private int[] slotsOf(int[] run, int leaf) {
        int[] found = new int[run.length];
        for (int i = 0; i < run.length; i++) {
            found[i] = slotOf[Graph.id(statements.leaf(run[i], leaf))];
        }
        return found;
    }

    /** The next place that is on a cache line, where arrays start on one. A vector that straddles two costs double. */
    private static int aligned(int place) {
        return place + Math.floorMod(Matrix.ORIGIN - place, Matrix.DOUBLES_IN_CACHE_LINE);
    }

    private static int strideOf(int length) {
        return length < SHORT_BATCH ? length : aligned(length + Matrix.ORIGIN) - Matrix.ORIGIN;
    }

    private void allocate(int[] run, int width) {
        slots = run.length < SHORT_BATCH ? slots : aligned(slots);
        for (int i = 0; i < run.length; i++) {
            slotOf[run[i]] = slots + i;
        }
        slots = Math.addExact(slots, (width - 1) * strideOf(run.length) + run.length);
    }

    /** The whole vectors of a run go to a vector loop if one suits, and the rest to a scalar one. */
    private void addRun(int[] run, int stride, Task task, boolean vectors) {
        Group group = statements.groupOf(run[0]);
        Shape shape = Objects.requireNonNull(group.shape);
        Ints places = new Ints();
        List<Access> accesses = new ArrayList<>();
        for (int leaf = 0; leaf < group.leaves; leaf++) {
            accesses.add(
                    isNode(statements.leaf(run[0], leaf))
                            ? findSlots(
                                    slotsOf(run, leaf),
                                    shape.width() == 1 && task == Task.VALUES && !vectors ? slotOf[run[0]] - 1 : -1,
                                    places)
                            : findConstants(run, leaf, places));
        }
        int lanes = Kernels.best().lanes();
        boolean suits = vectors
                && lanes > 1
                && run.length >= 2 * lanes
                && suitsVectors.computeIfAbsent(new Loop(shape, accesses, task, Form.VECTOR), Loop::suitsVectors)
                && suitsVectors.computeIfAbsent(
                        new Loop(shape, accesses, Task.ADJOINTS, Form.VECTOR), Loop::suitsVectors);
        int whole = suits ? run.length & -lanes : 0;
        for (int from = 0, to = whole > 0 ? whole : run.length; from < to; from = to, to = run.length) {
            int header = table.size();
            table.addAll(new int[] {to - from, slotOf[run[from]], stride});
            for (int leaf = 0, at = 0; leaf < group.leaves; leaf++) {
                if (accesses.get(leaf).isInHeader()) {
                    table.add(places.get(at++) + (accesses.get(leaf).varies() ? from : 0));
                }
            }
            Form form = from < whole ? Form.VECTOR : run.length == 1 ? Form.ONCE : Form.SCALAR;
            items.add(new Sequencer.Run(new Loop(shape, accesses, task, form), group.active, header));
        }
    }

    private Access findSlots(int[] found, int beforeResults, Ints places) {
        boolean same = true;
        boolean consecutive = true;
        for (int i = 1; i < found.length; i++) {
            same &= found[i] == found[0];
            consecutive &= found[i] == found[0] + i;
        }
        places.add(same || consecutive ? found[0] : table.size());
        if (same || consecutive) {
            return same ? Access.SLOT : found[0] == beforeResults ? Access.CARRIED : Access.SLOTS;
        }
        table.addAll(found);
        return Access.GATHERED;
    }

    private Access findConstants(int[] run, int leaf, Ints places) {
        double first = statements.leaf(run[0], leaf);
        boolean same = true;
        for (int i = 1; i < run.length && same; i++) {
            same = Graph.same(first, statements.leaf(run[i], leaf));
        }
        Access access = same ? Access.ofConstant(first) : Access.CONSTANTS;
        if (access.isInHeader()) {
            while (!same && run.length >= VECTOR_BATCH && constants.size() != aligned(constants.size())) {
                constants.add(0);
            }
            places.add(constants.size());
            for (int i = 0; i < (same ? 1 : run.length); i++) {
                constants.add(statements.leaf(run[i], leaf));
            }
        }
        return access;
    }

    private void addCall(int node) {
        Block block = graph.callAt(node).block;
        for (int i = 0; i < block.outputs(); i++) {
            slotOf[node + 1 + i] = slots++;
        }
        items.add(new RunCall(calls.size(), block.name()));
        calls.add(node);
    }

    /** Between batches columnOf is 0. Here it first counts each term's rows, and then holds minus one less its column. */
    private void addSums(int[] batch, boolean active) {
        List<Sum> rows = new ArrayList<>();
        Ints terms = new Ints();
        for (int statement : batch) {
            rows.add(graph.sumAt(statement));
            for (int term : rows.getLast().terms) {
                if (columnOf[term]++ == 0) {
                    terms.add(term);
                }
            }
        }
        Ints dense = new Ints();
        for (int term : terms.toArray()) {
            if (batch.length >= DENSE_ROWS && columnOf[term] * SPARSENESS >= batch.length) {
                dense.add(slotOf[term]);
                columnOf[term] = -dense.size();
            }
        }
        boolean hasDense = dense.size() >= DENSE_COLUMNS;
        allocate(batch, 1);
        int first = slotOf[batch[0]];
        items.add(new SparseRows(first, rows, term -> hasDense && columnOf[term] < 0 ? -1 : slotOf[term], active));
        if (hasDense) {
            products.add(new DenseRows(first, rows, dense.toArray(), term -> -1 - columnOf[term], active));
            items.add(products.getLast());
        }
        for (int term : terms.toArray()) {
            columnOf[term] = 0;
        }
    }
}
