package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;

/**
 * Turns each tree of additions and constant factors into one {@link Sum}. A matrix product and the loop that spells it
 * out then look the same, and repeated terms become weights.
 */
final class Flatten extends Rewrite {
    private final boolean[] absorbed;
    private final Doubles pending = new Doubles();

    Flatten(Formula formula) {
        super(formula);
        absorbed = new boolean[old.size()];
        for (int node = 0; node < absorbed.length; node++) {
            for (int i = uses[node] > 0 && isLinear(node) ? old.arity(node) - 1 : -1; i >= 0; i--) {
                double operand = old.operand(node, i);
                if (isNode(operand) && uses[Graph.id(operand)] == 1) {
                    absorbed[Graph.id(operand)] = isLinear(Graph.id(operand));
                }
            }
        }
    }

    private boolean isLinear(int node) {
        return switch (old.op(node)) {
            case ADD, SUBTRACT, SUM -> true;
            case MULTIPLY -> Double.isFinite(old.operand(node, 1));
            default -> false;
        };
    }

    @Override
    double rewrite(int node) {
        if (absorbed[node] || !isLinear(node)) {
            return absorbed[node] ? Double.NaN : copy(node);
        }
        expand(1, node);
        while (pending.size() > 0) {
            double term = pending.removeLast();
            double weight = pending.removeLast();
            if (isNode(term) && absorbed[Graph.id(term)]) {
                expand(weight, Graph.id(term));
            } else {
                sums.add(weight, image(term));
            }
        }
        return sums.build();
    }

    /** Pushes the terms last to first, so that they keep their order. */
    private void expand(double weight, int node) {
        Op op = old.op(node);
        if (op == Op.SUM) {
            Sum sum = old.sumAt(node);
            push(weight, sum.constant);
            for (int i = sum.terms.length - 1; i >= 0; i--) {
                push(weight * sum.weights[i], Graph.node(sum.terms[i]));
            }
        } else if (op == Op.MULTIPLY) {
            push(weight * old.operand(node, 1), old.operand(node, 0));
        } else {
            push(op == Op.ADD ? weight : -weight, old.operand(node, 1));
            push(weight, old.operand(node, 0));
        }
    }

    private void push(double weight, double term) {
        pending.add(weight);
        pending.add(term);
    }
}
