package dev.ergode.stan.code;

import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Special;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The expression of a statement, with numbered leaves in place of its nodes and constants. Equal ones are identical. */
final class Shape {
    static final int NODE = -1;
    static final int CONSTANT = -2;

    private static final Op[] OPS = Op.values();

    /** {@link Op#INPUT} for a leaf. */
    final Op op;

    final Shape[] operands;
    /** Whether the whole statement may be in a branch that is not taken. */
    boolean conditional;
    /** For a leaf, its number. */
    private final int detail;

    private Shape(Op op, int detail, Shape... operands) {
        this.op = op;
        this.detail = detail;
        this.operands = operands;
    }

    /** The code is in prefix order: a kind of leaf, or an operation and its detail. */
    static Shape read(IntBuffer code, int[] leaves) {
        int first = code.get();
        if (first < 0) {
            return new Shape(Op.INPUT, leaves[0]++);
        }
        Shape shape = new Shape(OPS[first], code.get(), new Shape[OPS[first].arity]);
        for (int i = 0; i < shape.operands.length; i++) {
            shape.operands[i] = read(code, leaves);
        }
        return shape;
    }

    @SuppressWarnings("EnumOrdinal")
    static void write(Ints code, Op op, int detail) {
        code.add(op.ordinal());
        code.add(detail);
    }

    double value(Graph graph, double[] leaves) {
        return op == Op.INPUT
                ? leaves[detail]
                : graph.apply(
                        op, detail, operand(graph, leaves, 0), operand(graph, leaves, 1), operand(graph, leaves, 2));
    }

    double operand(Graph graph, double[] leaves, int index) {
        return index < operands.length ? operands[index].value(graph, leaves) : 0;
    }

    /**
     * Generates the reverse pass: each leaf's share of the adjoint. Inner values are computed again, not stored. A share
     * is 0 where the condition fails, since a branch that is not taken may hold NaN.
     */
    void pull(Graph graph, double[] leaves, double result, double adjoint, double condition, double[] shares) {
        if (op == Op.INPUT) {
            shares[detail] = graph.select(condition, adjoint, 0);
        }
        for (int i = 0; i < operands.length; i++) {
            double share = op.pull(
                    graph,
                    detail,
                    i,
                    operand(graph, leaves, 0),
                    operand(graph, leaves, 1),
                    operand(graph, leaves, 2),
                    result,
                    adjoint);
            double taken =
                    op != Op.SELECT ? 1 : i == 1 ? operand(graph, leaves, 0) : graph.not(operand(graph, leaves, 0));
            operands[i].pull(
                    graph,
                    leaves,
                    operand(graph, leaves, i),
                    op == Op.SELECT && i > 0 ? adjoint : share,
                    graph.and(condition, taken),
                    shares);
        }
    }

    /** The slots that a statement fills: a log of a sum keeps its two derivatives beside its value. */
    int width() {
        return op == Op.LOG_SUM_EXP ? 3 : 1;
    }

    String describe(List<String> leaves) {
        if (op == Op.INPUT) {
            return leaves.get(detail);
        }
        boolean special = op == Op.SPECIAL;
        StringJoiner text = new StringJoiner(
                ", ", (special ? Special.of(detail).name() : op.name()).toLowerCase(Locale.ROOT) + "(", ")");
        for (int i = 0; i < (special ? Special.of(detail).arity : operands.length); i++) {
            text.add(operands[i].describe(leaves));
        }
        return text.toString();
    }
}
