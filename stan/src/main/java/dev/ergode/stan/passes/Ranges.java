package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;

/**
 * Bounds on the nodes of a growing graph, which prove most checks on constrained parameters needless. An exponential
 * counts as positive, and an input as finite. Where that fails, the density is not finite anyway.
 */
final class Ranges {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private final Graph graph;
    private final Doubles lows = new Doubles();
    private final Doubles highs = new Doubles();

    Ranges(Graph graph) {
        this.graph = graph;
    }

    double low(double scalar) {
        return isNode(scalar) ? lows.get(reach(scalar)) : scalar;
    }

    double high(double scalar) {
        return isNode(scalar) ? highs.get(reach(scalar)) : scalar;
    }

    private int reach(double node) {
        while (lows.size() <= Graph.id(node)) {
            bound(lows.size());
        }
        return Graph.id(node);
    }

    private void bound(int node) {
        Op op = graph.op(node);
        if (op == Op.SUM || op.arity == 0 || op == Op.OUTPUT) {
            boundOpaque(node, op);
            return;
        }
        double a = graph.operand(node, 0);
        double b = graph.operand(node, 1);
        double c = graph.operand(node, 2);
        switch (op) {
            case ADD, MAX, MIN, LOG_SUM_EXP, SQRT, LOG, LOG1P, DETACH ->
                set(op.value(0, low(a), low(b), 0), op.value(0, high(a), high(b), 0));
            case EXP ->
                set(Math.max(Math.exp(low(a)), Double.MIN_VALUE), Math.min(Math.exp(high(a)), Double.MAX_VALUE));
            case SUBTRACT -> set(low(a) - high(b), high(a) - low(b));
            case MULTIPLY -> boundCorners(op, a, b);
            case DIVIDE -> boundCorners(op, a, low(b) > 0 || high(b) < 0 ? b : Double.NaN);
            case SQUARE, ABS -> {
                double least = Math.max(0, Math.max(low(a), -high(a)));
                set(
                        Math.max(op.value(0, least, 0, 0), least > 0 ? Double.MIN_VALUE : 0),
                        op.value(0, Math.max(-low(a), high(a)), 0, 0));
            }
            case LESS, LESS_EQUAL, EQUAL -> set(0, 1);
            case SELECT -> set(Math.min(low(b), low(c)), Math.max(high(b), high(c)));
            default -> set(-INFINITY, INFINITY);
        }
    }

    private void boundOpaque(int node, Op op) {
        if (op != Op.SUM) {
            set(op == Op.INPUT ? -Double.MAX_VALUE : -INFINITY, op == Op.INPUT ? Double.MAX_VALUE : INFINITY);
            return;
        }
        Sum sum = graph.sumAt(node);
        double low = sum.constant;
        double high = sum.constant;
        for (int i = 0; i < sum.terms.length && (low > -INFINITY || high < INFINITY); i++) {
            double one = sum.weight(i) * lows.get(sum.terms[i]);
            double other = sum.weight(i) * highs.get(sum.terms[i]);
            low += Math.min(one, other);
            high += Math.max(one, other);
        }
        set(low, high);
    }

    private void boundCorners(Op op, double a, double b) {
        double low = INFINITY;
        double high = -INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            double value = op.value(0, corner < 2 ? low(a) : high(a), corner % 2 == 0 ? low(b) : high(b), 0);
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        boolean positive = low(a) > 0 && low(b) > 0;
        double floor = positive ? Double.MIN_VALUE : low(a) >= 0 && low(b) >= 0 ? 0 : -INFINITY;
        set(low > floor ? low : floor, high);
    }

    private void set(double low, double high) {
        lows.add(Double.isNaN(low) ? -INFINITY : low);
        highs.add(Double.isNaN(high) ? INFINITY : high);
    }
}
