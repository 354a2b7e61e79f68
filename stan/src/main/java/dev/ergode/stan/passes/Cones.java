package dev.ergode.stan.passes;

import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Op;
import java.util.Arrays;

/** Gathers the nodes that one part after another needs, and gives up once the parts repeat too much of each other. */
final class Cones {
    /** A node's cost, against that of one term of a sum. */
    private static final int NODE = 8;

    private static final double MOST_REPEATED = 0.4;

    /** For each node, the number from 1 of the first part that needs it; or 0. */
    final int[] firstPart;

    private final Graph graph;
    private final int[] lastPart;
    private final Ints nodes = new Ints();
    private int[] lastTerms = {};
    private long spare;
    private int part = 1;
    private long cost;

    Cones(Graph graph, long wholeCost) {
        this.graph = graph;
        firstPart = new int[graph.size()];
        lastPart = new int[graph.size()];
        spare = (long) (MOST_REPEATED * wholeCost);
    }

    static int cost(Graph graph, int node) {
        return NODE + graph.arity(node);
    }

    /** Adds a node, and all that it needs, to the current part. */
    void add(int root) {
        int next = nodes.size();
        reach(root);
        for (; next < nodes.size(); next++) {
            int[] operands = graph.operandNodes(nodes.get(next));
            // The rows of a matrix times a vector share one array of terms.
            if (!Arrays.equals(operands, lastTerms)) {
                for (int operand : operands) {
                    reach(operand);
                }
            }
            lastTerms = operands.length > NODE ? operands : lastTerms;
        }
    }

    private void reach(int node) {
        if (lastPart[node] == part) {
            return;
        }
        if (firstPart[node] == 0) {
            firstPart[node] = part;
        } else {
            // A block may hide any amount of work, so only its neighbour may repeat it.
            boolean ruinous = graph.op(node) == Op.CALL && part > firstPart[node] + 1;
            spare = ruinous ? -1 : spare - cost(graph, node);
        }
        lastPart[node] = part;
        cost += cost(graph, node);
        nodes.add(node);
    }

    /** Of the current part. */
    long cost() {
        return cost;
    }

    boolean repeatTooMuch() {
        return spare < 0;
    }

    /** Returns the nodes of the current part, and starts the next. */
    int[] endPart() {
        int[] found = nodes.toArray();
        nodes.clear();
        lastTerms = new int[0];
        part++;
        cost = 0;
        return found;
    }
}
