package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Call;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import dev.ergode.stan.graph.SumBuilder;
import java.util.Arrays;

/** Copies what a formula needs into a new graph, and lets a pass replace each node on the way. */
abstract class Rewrite {
    final Graph old;
    final int[] uses;
    final Graph graph = new Graph();
    final SumBuilder sums = new SumBuilder(graph);
    private final Formula formula;
    private final double[] images;

    Rewrite(Formula formula) {
        this.formula = formula;
        this.old = formula.graph();
        this.uses = formula.uses();
        this.images = new double[old.size()];
    }

    /** What an old node becomes. Its operands have their images. */
    abstract double rewrite(int node);

    final Formula run() {
        double[] inputs = graph.inputs(old.inputs());
        for (int node = 0; node < images.length; node++) {
            if (uses[node] == 0 || old.op(node) == Op.OUTPUT) {
                continue;
            }
            switch (old.op(node)) {
                case INPUT -> images[node] = inputs[old.detail(node)];
                case CALL -> copyCall(node);
                default -> images[node] = rewrite(node);
            }
        }
        return new Formula(graph, images(formula.outputs()), formula.differentiated());
    }

    private void copyCall(int node) {
        Call call = old.callAt(node);
        try {
            double[] outputs = graph.call(call.block, images(call.operands));
            System.arraycopy(outputs, 0, images, node + 1, outputs.length);
        } catch (Failure _) {
            Arrays.fill(images, node + 1, node + 1 + call.block.outputs(), Double.NaN);
        }
    }

    private double[] images(double[] scalars) {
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
            sums.add(sum.weights[i], images[sum.terms[i]]);
        }
        return sums.build();
    }

    /** Whether an old scalar is a node of this kind that only one other refers to. */
    final boolean isLone(double scalar, Op op) {
        return isNode(scalar) && old.op(Graph.id(scalar)) == op && uses[Graph.id(scalar)] == 1;
    }
}
