package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import dev.ergode.stan.graph.SumBuilder;
import java.util.function.DoubleUnaryOperator;

/** The trees of additions and constant factors in a graph. Nothing else uses an inner node of one. */
final class LinearTrees {
    private final Graph graph;
    private final boolean[] inner;
    private final Doubles pending = new Doubles();

    LinearTrees(Graph graph, int[] uses) {
        this.graph = graph;
        inner = new boolean[graph.size()];
        for (int node = 0; node < inner.length; node++) {
            for (int operand : uses[node] > 0 && isLinear(node) ? graph.operandNodes(node) : new int[0]) {
                if (uses[operand] == 1) {
                    inner[operand] = isLinear(operand);
                }
            }
        }
    }

    boolean isLinear(int node) {
        return switch (graph.op(node)) {
            case ADD, SUBTRACT, SUM -> true;
            case MULTIPLY -> Double.isFinite(graph.operand(node, 1));
            default -> false;
        };
    }

    boolean isInner(int node) {
        return inner[node];
    }

    /** Adds the image of each leaf of a scalar's tree, in order and with its weight. */
    void addLeaves(double root, DoubleUnaryOperator image, SumBuilder sums) {
        if (isNode(root) && isLinear(Graph.id(root))) {
            expand(1, Graph.id(root));
        } else {
            push(1, root);
        }
        while (pending.size() > 0) {
            double term = pending.removeLast();
            double weight = pending.removeLast();
            if (isNode(term) && inner[Graph.id(term)]) {
                expand(weight, Graph.id(term));
            } else {
                sums.add(weight, image.applyAsDouble(term));
            }
        }
    }

    /** Pushes the terms last to first, so that they keep their order. */
    private void expand(double weight, int node) {
        Op op = graph.op(node);
        if (op == Op.SUM) {
            Sum sum = graph.sumAt(node);
            push(weight, sum.constant);
            for (int i = sum.terms.length - 1; i >= 0; i--) {
                push(weight * sum.weight(i), Graph.node(sum.terms[i]));
            }
        } else if (op == Op.MULTIPLY) {
            push(weight * graph.operand(node, 1), graph.operand(node, 0));
        } else {
            push(op == Op.ADD ? weight : -weight, graph.operand(node, 1));
            push(weight, graph.operand(node, 0));
        }
    }

    private void push(double weight, double term) {
        pending.add(weight);
        pending.add(term);
    }
}
