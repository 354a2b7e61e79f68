package dev.ergode.stan.graph;

import static dev.ergode.stan.graph.Graph.isNode;

import java.util.Arrays;

/** Collects the terms of a {@link Sum}, and merges those of one node. It can be used again after {@link #build}. */
public final class SumBuilder {
    private static final double[] NONE = {};

    private final Graph graph;
    private double constant;
    private int[] terms = new int[8];
    private double[] weights = new double[8];
    private int size;

    /** Where each node is among the terms. An entry counts only if that term is the node, so none is ever cleared. */
    private int[] places = new int[0];

    private int[] lastTerms = new int[0];
    private double[] likelyWeights = NONE;
    private int likelyFrom;

    public SumBuilder(Graph graph) {
        this.graph = graph;
    }

    /** The weight is a number; the term is a number or a node. */
    public void add(double weight, double term) {
        if (!isNode(term)) {
            constant += weight * term;
        } else if (weight != 0) {
            addNode(weight, Graph.id(term));
        }
    }

    private void addNode(double weight, int node) {
        if (node >= places.length) {
            places = Arrays.copyOf(places, Math.max(2 * node, 64));
        }
        int place = places[node];
        if (place < size && terms[place] == node) {
            weights[place] += weight;
            return;
        }
        if (size == terms.length) {
            terms = Arrays.copyOf(terms, 2 * size);
            weights = Arrays.copyOf(weights, 2 * size);
        }
        places[node] = size;
        terms[size] = node;
        weights[size++] = weight;
    }

    public void addProduct(double a, double b) {
        if (!isNode(a)) {
            add(a, b);
        } else if (!isNode(b)) {
            add(b, a);
        } else {
            add(1, graph.multiply(a, b));
        }
    }

    /** Later sums may have the weights that stand at this place, in an array that never changes. Those need no copy. */
    public void expectWeights(double[] fixed, int from) {
        likelyWeights = fixed;
        likelyFrom = from;
    }

    /** The sum as a scalar of the graph. */
    public double build() {
        return build(likelyWeights, likelyFrom);
    }

    /** The same, in the other's array of weights if they are equal. */
    public double buildLike(Sum other) {
        return build(other.array, other.offset);
    }

    private double build(double[] fixed, int from) {
        Sum sum = take(fixed, from);
        if (sum.terms.length == 0) {
            return sum.constant;
        }
        boolean bare = sum.terms.length == 1 && sum.weight(0) == 1 && sum.constant == 0;
        return bare ? Graph.node(sum.terms[0]) : graph.sum(sum);
    }

    /** The sum, without adding it to the graph. */
    public Sum take() {
        return take(NONE, 0);
    }

    private Sum take(double[] fixed, int from) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            terms[kept] = terms[i];
            weights[kept] = weights[i];
            kept += weights[i] == 0 ? 0 : 1;
        }
        double offset = constant;
        constant = 0;
        size = 0;
        // The rows of a matrix times one vector all have the same terms.
        if (!Arrays.equals(terms, 0, kept, lastTerms, 0, lastTerms.length)) {
            lastTerms = Arrays.copyOf(terms, kept);
        }
        return Arrays.equals(weights, 0, kept, fixed, from, Math.min(from + kept, fixed.length))
                ? new Sum(offset, lastTerms, fixed, from)
                : new Sum(offset, lastTerms, Arrays.copyOf(weights, kept), 0);
    }
}
