package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;

/** Copies what a formula needs into a new graph, and lets a pass replace each node on the way. */
abstract class Rewrite extends Copier {
    final int[] uses;

    private final Formula formula;

    Rewrite(Formula formula) {
        super(formula.graph(), new double[formula.graph().size()], new Graph());
        this.formula = formula;
        this.uses = formula.uses();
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

    /** Whether an old scalar is a node of this kind that only one other refers to. */
    final boolean isLone(double scalar, Op op) {
        return isNode(scalar) && old.op(Graph.id(scalar)) == op && uses[Graph.id(scalar)] == 1;
    }
}
