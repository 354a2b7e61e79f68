package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Call;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import dev.ergode.stan.graph.SumBuilder;
import java.util.Arrays;

/** Copies nodes from one graph to another, each after its operands. */
class Copier {
    final Graph old;
    final Graph graph;
    final SumBuilder sums;

    /** What each old node has become. */
    final double[] images;

    Copier(Graph old, double[] images, Graph graph) {
        this.old = old;
        this.images = images;
        this.graph = graph;
        this.sums = new SumBuilder(graph);
    }

    /** The nodes are in order, and the inputs among them have their images. */
    final void copyAll(int[] nodes) {
        for (int node : nodes) {
            switch (old.op(node)) {
                case INPUT, OUTPUT -> {}
                case CALL -> copyCall(node);
                default -> images[node] = copy(node);
            }
        }
    }

    final void copyCall(int node) {
        Call call = old.callAt(node);
        try {
            double[] outputs = graph.call(call.block, images(call.operands));
            System.arraycopy(outputs, 0, images, node + 1, outputs.length);
        } catch (Failure _) {
            Arrays.fill(images, node + 1, node + 1 + call.block.outputs(), Double.NaN);
        }
    }

    final double[] images(double[] scalars) {
        double[] mapped = new double[scalars.length];
        for (int i = 0; i < mapped.length; i++) {
            mapped[i] = image(scalars[i]);
        }
        return mapped;
    }

    final double image(double scalar) {
        return isNode(scalar) ? images[Graph.id(scalar)] : scalar;
    }

    final double operand(int node, int index) {
        return image(old.operand(node, index));
    }

    final double copy(int node) {
        if (old.op(node) != Op.SUM) {
            return graph.apply(old.op(node), old.detail(node), operand(node, 0), operand(node, 1), operand(node, 2));
        }
        Sum sum = old.sumAt(node);
        sums.add(1, sum.constant);
        for (int i = 0; i < sum.terms.length; i++) {
            sums.add(sum.weight(i), images[sum.terms[i]]);
        }
        return sums.buildLike(sum);
    }
}
