package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Special;

/** Decides the comparisons that {@link Ranges} can, and replaces slow operations with quicker equals. */
final class Simplify extends Rewrite {
    private final Ranges ranges = new Ranges(graph);

    Simplify(Formula formula) {
        super(formula);
    }

    @Override
    double rewrite(int node) {
        Op op = old.op(node);
        if (op == Op.SUM) {
            return copy(node);
        }
        double a = operand(node, 0);
        double b = operand(node, 1);
        return switch (op) {
            case OPAQUE -> a;
            case LESS -> ranges.high(a) < ranges.low(b) ? 1 : ranges.low(a) >= ranges.high(b) ? 0 : copy(node);
            case LESS_EQUAL -> isAtMost(a, b) ? 1 : ranges.low(a) > ranges.high(b) ? 0 : copy(node);
            case EQUAL -> ranges.high(a) < ranges.low(b) || ranges.low(a) > ranges.high(b) ? 0 : copy(node);
            case DIVIDE ->
                isWorthInverting(old.operand(node, 1), b) ? graph.multiply(a, graph.divide(1, b)) : copy(node);
            case LOG -> log(a);
            case SPECIAL ->
                old.detail(node) == Special.POW.code() && ranges.low(a) > 0 && (isNode(a) || isNode(b))
                        ? graph.apply(Op.EXP, graph.multiply(b, log(a)))
                        : copy(node);
            default -> copy(node);
        };
    }

    /** A side with no bound may be NaN, for which the comparison is false. */
    private boolean isAtMost(double a, double b) {
        return ranges.high(a) <= ranges.low(b) && Double.isFinite(ranges.high(a));
    }

    private boolean isWorthInverting(double oldDivisor, double divisor) {
        return isNode(divisor) ? uses[Graph.id(oldDivisor)] > 3 : Math.abs(Math.getExponent(divisor)) < 1000;
    }

    private double log(double a) {
        if (isNode(a) && graph.op(Graph.id(a)) == Op.EXP) {
            return graph.operand(Graph.id(a), 0);
        }
        return graph.apply(Op.LOG, a);
    }
}
