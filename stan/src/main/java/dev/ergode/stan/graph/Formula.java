package dev.ergode.stan.graph;

import static dev.ergode.stan.graph.Graph.isNode;

import java.util.Arrays;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A graph with the scalars that are wanted of it.
 *
 * @param differentiated how many of the outputs, from the first, have derivatives taken
 */
@SuppressWarnings("ArrayRecordComponent")
public record Formula(Graph graph, double[] outputs, int differentiated) {
    /** For each node, how many times the outputs and the nodes that they need refer to it. */
    public int[] uses() {
        int[] uses = new int[graph.size()];
        for (double output : outputs) {
            count(uses, output);
        }
        for (int node = uses.length - 1; node >= 0; node--) {
            if (uses[node] > 0 && graph.op(node) == Op.SUM) {
                for (int term : graph.sumAt(node).terms) {
                    uses[term]++;
                }
            } else if (uses[node] > 0) {
                for (int i = graph.arity(node) - 1; i >= 0; i--) {
                    count(uses, graph.operand(node, i));
                }
            }
        }
        return uses;
    }

    private static void count(int[] uses, double scalar) {
        if (isNode(scalar)) {
            uses[Graph.id(scalar)]++;
        }
    }

    /** The nodes that the outputs need, in order. */
    public int[] needed() {
        int[] uses = uses();
        Ints nodes = new Ints();
        for (int node = 0; node < uses.length; node++) {
            if (uses[node] > 0) {
                nodes.add(node);
            }
        }
        return nodes.toArray();
    }

    /** Whether each node has an adjoint. */
    public boolean[] active() {
        boolean[] active = new boolean[graph.size()];
        for (int i = 0; i < differentiated; i++) {
            if (isNode(outputs[i])) {
                active[Graph.id(outputs[i])] = true;
            }
        }
        for (int node = active.length - 1; node >= 0; node--) {
            for (int i = active[node] ? graph.arity(node) - 1 : -1; i >= 0; i--) {
                double operand = graph.operand(node, i);
                if (isNode(operand) && graph.op(node).hasDerivative(i)) {
                    active[Graph.id(operand)] = true;
                }
            }
        }
        return active;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int node : needed()) {
            text.append('%').append(node).append(" = ").append(describe(node)).append('\n');
        }
        StringJoiner results = new StringJoiner(", ", "return ", "\n");
        Arrays.stream(outputs).forEach(output -> results.add(show(output)));
        return text.append(results).toString();
    }

    private String describe(int node) {
        Op op = graph.op(node);
        if (op == Op.SUM) {
            Sum sum = graph.sumAt(node);
            StringJoiner terms = new StringJoiner(" + ").add(show(sum.constant));
            for (int i = 0; i < sum.terms.length; i++) {
                terms.add(sum.weight(i) + " * %" + sum.terms[i]);
            }
            return terms.toString();
        }
        String name = switch (op) {
            case CALL -> graph.callAt(node).block.name();
            case SPECIAL -> Special.of(graph.detail(node)).name();
            case INPUT, OUTPUT -> op + " " + graph.detail(node);
            default -> op.name();
        };
        StringJoiner operands = new StringJoiner(", ", name.toLowerCase(Locale.ROOT) + " (", ")");
        for (int i = 0; i < graph.arity(node); i++) {
            operands.add(show(graph.operand(node, i)));
        }
        return operands.toString();
    }

    private static String show(double scalar) {
        return isNode(scalar) ? "%" + Graph.id(scalar) : Double.toString(scalar);
    }
}
