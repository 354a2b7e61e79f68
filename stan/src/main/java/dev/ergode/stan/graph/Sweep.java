package dev.ergode.stan.graph;

import static dev.ergode.stan.graph.Graph.isNode;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The plain evaluator: goes through a graph node by node, forwards for values and backwards for derivatives. Unlike
 * compiled code it takes 0 times anything as 0, so no NaN leaks from a part that does not matter. For one thread.
 */
public final class Sweep {
    private final Graph graph;
    private final Map<Integer, CallSite> sites = new HashMap<>();
    private double[] inputs;
    private double[] values = new double[0];
    private double[] adjoints = new double[0];
    private int known;

    public Sweep(Graph graph, double[] inputs) {
        this.graph = graph;
        this.inputs = inputs;
    }

    /** A scalar's value. The graph may have grown since the last call. */
    public double value(double scalar) {
        if (!isNode(scalar)) {
            return scalar;
        }
        int wanted = Graph.id(scalar);
        if (wanted >= known && values.length < graph.size()) {
            values = Arrays.copyOf(values, Math.max(graph.size(), 2 * values.length));
        }
        for (; known <= wanted; known++) {
            compute(known);
        }
        return values[wanted];
    }

    /** Computes just these nodes, at other inputs. */
    public void run(double[] newInputs, int[] nodes) {
        inputs = newInputs;
        known = graph.size();
        if (values.length < known) {
            values = new double[known];
        }
        for (int node : nodes) {
            compute(node);
        }
    }

    /** Whether no check and no guard has failed. The outputs are a {@linkplain Trace#formula trace's}, which end with those counts. */
    public boolean isSound(double[] outputs) {
        return value(outputs[outputs.length - 2]) == 0 && value(outputs[outputs.length - 1]) == 0;
    }

    /** Why the call that has this output failed, if it did. */
    public @Nullable Failure failureOf(double output) {
        value(output);
        return site(Graph.id(graph.operand(Graph.id(output), 0))).failure();
    }

    private void compute(int node) {
        Op op = graph.op(node);
        switch (op) {
            case INPUT -> values[node] = inputs[graph.detail(node)];
            case CALL -> site(node).forward(values);
            case OUTPUT -> {}
            case SUM -> values[node] = graph.sumAt(node).value(values);
            default ->
                values[node] = op.value(graph.detail(node), operand(node, 0), operand(node, 1), operand(node, 2));
        }
    }

    private CallSite site(int node) {
        return sites.computeIfAbsent(
                node, _ -> new CallSite(graph.callAt(node), IntUnaryOperator.identity(), node + 1));
    }

    private double operand(int node, int index) {
        double scalar = graph.operand(node, index);
        return isNode(scalar) ? values[Graph.id(scalar)] : scalar;
    }

    /** Writes the derivatives of a scalar, whose value is known, by as many inputs as the gradient has room for. */
    public void differentiate(double scalar, double[] gradient) {
        Arrays.fill(gradient, 0);
        if (!isNode(scalar)) {
            return;
        }
        if (adjoints.length < values.length) {
            adjoints = new double[values.length];
        }
        Arrays.fill(adjoints, 0);
        adjoints[Graph.id(scalar)] = 1;
        for (int node = Graph.id(scalar); node >= 0; node--) {
            if (graph.op(node) == Op.CALL) {
                site(node).backward(adjoints);
            } else if (graph.op(node) == Op.INPUT && graph.detail(node) < gradient.length) {
                gradient[graph.detail(node)] = adjoints[node];
            } else if (adjoints[node] != 0) {
                pull(node);
            }
        }
    }

    private void pull(int node) {
        Op op = graph.op(node);
        for (int i = graph.arity(node) - 1; i >= 0; i--) {
            double operand = graph.operand(node, i);
            if (isNode(operand)) {
                double slope = op == Op.SUM
                        ? graph.sumAt(node).weight(i)
                        : op.pull(
                                graph,
                                graph.detail(node),
                                i,
                                operand(node, 0),
                                operand(node, 1),
                                operand(node, 2),
                                values[node],
                                1);
                adjoints[Graph.id(operand)] += slope == 0 ? 0 : slope * adjoints[node];
            }
        }
    }
}
