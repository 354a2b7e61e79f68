package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.SumBuilder;
import java.util.Arrays;

/** Forward differentiation, as more nodes of the same graph. */
public final class Tangents {
    private Tangents() {}

    /**
     * How the results move when the inputs do.
     *
     * @param nodes those that the results need, none of them a call
     * @param moves for each of the first inputs, a number or a node
     */
    public static double[] of(Graph graph, int[] nodes, double[] results, double[] moves) {
        double[] tangents = new double[nodes.length == 0 ? 0 : nodes[nodes.length - 1] + 1];
        SumBuilder sum = new SumBuilder(graph);
        for (int node : nodes) {
            Op op = graph.op(node);
            for (int i = 0; i < graph.arity(node); i++) {
                double operand = graph.operand(node, i);
                double move = isNode(operand) ? tangents[Graph.id(operand)] : 0;
                if (op == Op.SUM) {
                    sum.add(graph.sumAt(node).weight(i), move);
                } else if (move != 0) {
                    // A derivative is linear, so what pulls an adjoint back also pushes a move on.
                    sum.add(
                            1,
                            op.pull(
                                    graph,
                                    graph.detail(node),
                                    i,
                                    graph.operand(node, 0),
                                    graph.operand(node, 1),
                                    graph.operand(node, 2),
                                    Graph.node(node),
                                    move));
                }
            }
            tangents[node] = op == Op.INPUT ? moves[graph.detail(node)] : sum.build();
        }
        return Arrays.stream(results)
                .map(result -> isNode(result) ? tangents[Graph.id(result)] : 0)
                .toArray();
    }
}
