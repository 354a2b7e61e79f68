package dev.ergode.stan.code;

import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one generated method does: a shape, forwards or backwards, for each turn of a run. Runs that differ only in
 * their sizes and places share it. These come from a header in the plan's table: the number of turns, the first slot of
 * the results, the distance to the slots beside them, and a number for each leaf that needs one.
 */
final class Loop {
    static final int TURNS = 0;
    static final int RESULTS = 1;
    static final int STRIDE = 2;
    static final int LEAVES = 3;

    /** C2 gives up on a method with many more vector operations, and leaves each one to allocate. */
    private static final int MAX_VECTOR_NODES = 48;

    enum Task {
        VALUES,
        /** Stores the operands of the outermost operation, for a vector kernel to finish. */
        OPERANDS,
        ADJOINTS
    }

    enum Form {
        ONCE,
        SCALAR,
        VECTOR
    }

    final Shape shape;
    final List<Access> accesses;
    final Task task;
    final Form form;

    Loop(Shape shape, List<Access> accesses, Task task, Form form) {
        this.shape = shape;
        this.accesses = accesses;
        this.task = task;
        this.form = form;
    }

    /**
     * One turn. Its inputs are the leaves, then the statement's own slots, then its adjoint. Its outputs are the shares
     * of the leaves, or else the values to store.
     */
    Formula body() {
        Graph graph = new Graph();
        double[] leaves = graph.inputs(accesses.size());
        for (int i = 0; i < leaves.length; i++) {
            leaves[i] =
                    accesses.get(i).isInHeader() ? leaves[i] : accesses.get(i).literal();
        }
        double[] own = graph.inputs(shape.width());
        double adjoint = graph.input();
        boolean keepsSlopes = shape.op == Op.LOG_SUM_EXP;
        if (task != Task.ADJOINTS) {
            double[] values = keepsSlopes
                    ? new double[] {shape.operand(graph, leaves, 0), shape.operand(graph, leaves, 1)}
                    : new double[] {task == Task.VALUES ? shape.value(graph, leaves) : shape.operand(graph, leaves, 0)};
            return new Formula(graph, values, 0);
        }
        double[] shares = new double[leaves.length];
        double used = shape.conditional ? graph.not(graph.equal(adjoint, 0)) : 1;
        for (int i = 0; keepsSlopes && i < 2; i++) {
            shape.operands[i].pull(
                    graph, leaves, shape.operand(graph, leaves, i), graph.multiply(adjoint, own[1 + i]), used, shares);
        }
        if (!keepsSlopes) {
            shape.pull(graph, leaves, own[0], adjoint, used, shares);
        }
        for (int i = 0; i < shares.length; i++) {
            shares[i] = accesses.get(i).isSlot() ? shares[i] : 0;
        }
        return new Formula(graph, shares, 0);
    }

    Loop reversed() {
        return new Loop(shape, accesses, Task.ADJOINTS, form);
    }

    boolean suitsVectors() {
        if (accesses.contains(Access.GATHERED) || (task == Task.VALUES && shape.op.isCostly())) {
            return false;
        }
        Formula body = body();
        int[] nodes = body.needed();
        for (int node : nodes) {
            if (body.graph().op(node).isCostly()) {
                return false;
            }
        }
        return nodes.length <= MAX_VECTOR_NODES;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Loop loop
                && shape.equals(loop.shape)
                && accesses.equals(loop.accesses)
                && task == loop.task
                && form == loop.form;
    }

    @Override
    public int hashCode() {
        return Objects.hash(shape, accesses, task, form);
    }

    @Override
    public String toString() {
        List<String> leaves = new ArrayList<>();
        for (Access access : accesses) {
            leaves.add(access.isInHeader() ? access.name() : Integer.toString((int) access.literal()));
        }
        return (form + " " + task + " of " + shape.describe(leaves)).toLowerCase(Locale.ROOT);
    }
}
