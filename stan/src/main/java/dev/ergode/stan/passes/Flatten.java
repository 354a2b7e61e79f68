package dev.ergode.stan.passes;

import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;

/**
 * Turns each tree of additions and constant factors into one {@link Sum}. A matrix product and the loop that spells it
 * out then look the same, and repeated terms become weights.
 */
final class Flatten extends Rewrite {
    private final LinearTrees trees;

    Flatten(Formula formula) {
        super(formula);
        trees = new LinearTrees(old, uses);
    }

    @Override
    double rewrite(int node) {
        if (trees.isInner(node) || !trees.isLinear(node)) {
            return trees.isInner(node) ? Double.NaN : copy(node);
        }
        trees.addLeaves(Graph.node(node), this::image, sums);
        return old.op(node) == Op.SUM ? sums.buildLike(old.sumAt(node)) : sums.build();
    }
}
