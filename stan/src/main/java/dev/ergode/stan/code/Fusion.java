package dev.ergode.stan.code;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a graph into statements, each named by the node whose value it stores. A cheap node that is used once is fused
 * into its user. Statements of one group can run as one loop.
 */
final class Fusion {
    /** A longer sum is a row of a matrix product, and not part of an expression. */
    private static final int MAX_FUSED_TERMS = 6;

    private static final int MAX_SIZE = 30;
    private static final int LOOKED_AT_DEPTH = 3;
    private static final int RARELY = 8;
    private static final int POPULAR = 16;

    /** The statements of a shape, or else long sums with a term in common, or else calls. */
    static final class Group {
        final @Nullable Shape shape;
        final int leaves;
        /** Whether it has a reverse pass. */
        final boolean active;

        final Ints ready = new Ints();
        int urgency = -1;

        Group(@Nullable Shape shape, int leaves, boolean active) {
            this.shape = shape;
            this.leaves = leaves;
            this.active = active;
        }
    }

    final Graph graph;
    final Ints all = new Ints();
    private final int[] uses;
    private final boolean[] stored;
    private final Group[] groupOf;
    private final int[] firstLeaf;
    private final Doubles leaves = new Doubles();
    private final Ints code = new Ints();
    private final Map<IntBuffer, Group> groups = new HashMap<>();

    private final LoopClasses classes;

    Fusion(Formula formula, LoopClasses classes) {
        this.classes = classes;
        graph = formula.graph();
        uses = formula.uses();
        stored = new boolean[uses.length];
        groupOf = new Group[uses.length];
        firstLeaf = new int[uses.length];
        chooseStored(formula.outputs());
        boolean[] active = formula.active();
        boolean[] conditional = conditional(active);
        for (int node = 0; node < uses.length; node++) {
            if (uses[node] > 0 && stored[node] && graph.op(node) != Op.INPUT && graph.op(node) != Op.OUTPUT) {
                all.add(node);
                groupOf[node] = group(node, active[node], conditional[node]);
            }
        }
    }

    Group groupOf(int statement) {
        return groupOf[statement];
    }

    int leaves(int statement) {
        return groupOf[statement].shape == null ? graph.arity(statement) : groupOf[statement].leaves;
    }

    double leaf(int statement, int index) {
        return groupOf[statement].shape == null
                ? graph.operand(statement, index)
                : leaves.get(firstLeaf[statement] + index);
    }

    private boolean isExpression(int node) {
        Op op = graph.op(node);
        return op == Op.SUM ? graph.arity(node) <= MAX_FUSED_TERMS : op.arity > 0 && op != Op.OUTPUT;
    }

    private void chooseStored(double[] outputs) {
        // Data that repeats makes some turns of a loop share a node. If many do, all store it, so that they stay alike.
        int[] looks = looks();
        int[] votes = new int[2 * Integer.highestOneBit(Math.clamp(uses.length, 1 << 10, 1 << 20))];
        for (int node = 0; node < uses.length; node++) {
            looks[node] = (looks[node] >>> 8) % votes.length;
            votes[looks[node]] += uses[node] > 1 ? RARELY : -uses[node];
        }
        for (double output : outputs) {
            store(output);
        }
        int[] sizes = new int[uses.length];
        for (int node = 0; node < uses.length; node++) {
            if (uses[node] > 0) {
                stored[node] |=
                        !isExpression(node) || graph.op(node).isCostly() || uses[node] > 1 || votes[looks[node]] > 0;
                if (!isExpression(node) || size(node, sizes) > MAX_SIZE) {
                    for (int i = graph.arity(node) - 1; i >= 0; i--) {
                        store(graph.operand(node, i));
                    }
                }
                sizes[node] = isExpression(node) ? size(node, sizes) : 1;
            }
        }
    }

    private void store(double scalar) {
        if (isNode(scalar)) {
            stored[Graph.id(scalar)] = true;
        }
    }

    private int size(int node, int[] sizes) {
        int size = 1;
        for (int i = graph.arity(node) - 1; i >= 0; i--) {
            double operand = graph.operand(node, i);
            size += (graph.op(node) == Op.SUM ? 1 : 0)
                    + (isNode(operand) && !stored[Graph.id(operand)] ? sizes[Graph.id(operand)] : 1);
        }
        return size;
    }

    /** A hash of each node's operations, to a small depth. */
    @SuppressWarnings("EnumOrdinal")
    private int[] looks() {
        int[] looks = new int[uses.length];
        for (int depth = 0; depth < LOOKED_AT_DEPTH; depth++) {
            for (int node = uses.length - 1; node >= 0; node--) {
                int look = graph.op(node).ordinal() + 1;
                for (int i = uses[node] > 0 && isExpression(node) ? graph.arity(node) - 1 : -1; i >= 0; i--) {
                    double operand = graph.operand(node, i);
                    look = look * 0x9e3779b1 + (isNode(operand) ? 1 + (looks[Graph.id(operand)] >>> 7) : 0);
                }
                looks[node] = look * 0x85ebca6b;
            }
        }
        return looks;
    }

    /** Whether each node serves only branches, so that its adjoint may be 0 while it is NaN. */
    private boolean[] conditional(boolean[] active) {
        boolean[] conditional = new boolean[uses.length];
        boolean[] certain = new boolean[uses.length];
        for (int node = uses.length - 1; node >= 0; node--) {
            conditional[node] &= !certain[node];
            boolean passesOn = conditional[node] || graph.op(node) == Op.SELECT;
            for (int i = active[node] ? graph.arity(node) - 1 : -1; i >= 0; i--) {
                double operand = graph.operand(node, i);
                if (isNode(operand) && graph.op(node).hasDerivative(i)) {
                    (passesOn ? conditional : certain)[Graph.id(operand)] = true;
                }
            }
        }
        return conditional;
    }

    private Group group(int node, boolean active, boolean conditional) {
        code.clear();
        firstLeaf[node] = leaves.size();
        if (isExpression(node)) {
            encode(node);
        } else {
            code.add(graph.op(node) == Op.CALL ? -2 : mostPopularTerm(node));
        }
        code.add(conditional ? 2 : active ? 1 : 0);
        IntBuffer key = IntBuffer.wrap(code.toArray());
        Group group = groups.get(key);
        if (group == null) {
            int[] count = {0};
            Shape shape = isExpression(node) ? Shape.read(key.duplicate(), count) : null;
            if (shape != null) {
                shape.conditional = conditional;
                shape = classes.firstOf(key, shape);
            }
            group = new Group(shape, count[0], active);
            groups.put(key, group);
        }
        return group;
    }

    private int mostPopularTerm(int node) {
        int best = -1;
        for (int term : graph.sumAt(node).terms) {
            if (uses[term] >= POPULAR
                    && (best < 0 || uses[term] > uses[best] || (uses[term] == uses[best] && term < best))) {
                best = term;
            }
        }
        return best;
    }

    private void encode(int node) {
        Op op = graph.op(node);
        if (op != Op.SUM) {
            Shape.write(code, op, graph.detail(node));
            for (int i = 0; i < op.arity; i++) {
                double operand = graph.operand(node, i);
                if (op == Op.LOG_SUM_EXP
                        && isNode(operand)
                        && (stored[Graph.id(operand)] || graph.op(Graph.id(operand)) != Op.SUM)) {
                    // The terms of a logistic likelihood differ only in a sign, and should share a loop.
                    encodeSum(0, new int[] {Graph.id(operand)}, new double[] {1});
                } else {
                    encodeOperand(operand);
                }
            }
            return;
        }
        Sum sum = graph.sumAt(node);
        encodeSum(sum.constant, sum.terms, sum.weights());
    }

    private void encodeSum(double constant, int[] terms, double[] weights) {
        for (int i = 0; i < terms.length; i++) {
            Shape.write(code, Op.ADD, 0);
        }
        encodeOperand(constant);
        for (int i = 0; i < terms.length; i++) {
            Shape.write(code, Op.MULTIPLY, 0);
            encodeOperand(Graph.node(terms[i]));
            encodeOperand(weights[i]);
        }
    }

    private void encodeOperand(double scalar) {
        if (isNode(scalar) && !stored[Graph.id(scalar)]) {
            encode(Graph.id(scalar));
        } else {
            code.add(isNode(scalar) ? Shape.NODE : Shape.CONSTANT);
            leaves.add(scalar);
        }
    }
}
