package dev.ergode.stan.passes;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import java.util.LinkedHashMap;
import java.util.Map;

/** Takes a factor that many terms share out of their sum: Σ xᵢ·s becomes s·Σ xᵢ, and Σ (xᵢ·s)² becomes s²·Σ xᵢ². */
final class Factor extends Rewrite {
    private static final int MANY = 12;

    private Factor(Formula formula) {
        super(formula);
    }

    static Formula applyTo(Formula formula) {
        Factor pass = new Factor(formula);
        for (int node = 0; node < pass.uses.length; node++) {
            if (pass.uses[node] > 0 && !pass.groups(node).isEmpty()) {
                return new Flatten(pass.run()).run();
            }
        }
        return formula;
    }

    /** The places of a sum's terms, by the factor that they share: twice its node, plus 1 if it is squared. */
    private Map<Integer, Ints> groups(int node) {
        if (old.op(node) != Op.SUM || old.arity(node) < MANY) {
            return Map.of();
        }
        Map<Integer, Ints> groups = new LinkedHashMap<>();
        int[] terms = old.sumAt(node).terms;
        for (int i = 0; i < terms.length; i++) {
            int product = productIn(terms[i]);
            int shared = product < 0 ? -1 : Graph.id(old.operand(product, sharedSide(product)));
            if (shared >= 0 && uses[shared] >= MANY) {
                groups.computeIfAbsent(2 * shared + (product == terms[i] ? 0 : 1), _ -> new Ints())
                        .add(i);
            }
        }
        groups.values().removeIf(places -> places.size() < MANY);
        return groups;
    }

    /** The product of two nodes that a term is, or is the square of; or else −1. */
    private int productIn(int term) {
        double inner = isLone(Graph.node(term), Op.SQUARE) ? old.operand(term, 0) : Graph.node(term);
        return isLone(inner, Op.MULTIPLY) && isNode(old.operand(Graph.id(inner), 1)) ? Graph.id(inner) : -1;
    }

    private int sharedSide(int product) {
        return uses[Graph.id(old.operand(product, 0))] > uses[Graph.id(old.operand(product, 1))] ? 0 : 1;
    }

    @Override
    double rewrite(int node) {
        Map<Integer, Ints> groups = groups(node);
        if (groups.isEmpty()) {
            return copy(node);
        }
        Sum sum = old.sumAt(node);
        boolean[] taken = new boolean[sum.terms.length];
        Doubles products = new Doubles();
        groups.forEach((key, places) -> {
            for (int place : places.toArray()) {
                int product = productIn(sum.terms[place]);
                sums.add(sum.weight(place), squaredIf(key, operand(product, 1 - sharedSide(product))));
                taken[place] = true;
            }
            products.add(graph.multiply(sums.build(), squaredIf(key, image(Graph.node(key / 2)))));
        });
        sums.add(1, sum.constant);
        for (int i = 0; i < taken.length; i++) {
            sums.add(taken[i] ? 0 : sum.weight(i), operand(node, i));
        }
        for (double product : products.toArray()) {
            sums.add(1, product);
        }
        return sums.build();
    }

    private double squaredIf(int key, double scalar) {
        return key % 2 == 1 ? graph.apply(Op.SQUARE, scalar) : scalar;
    }
}
