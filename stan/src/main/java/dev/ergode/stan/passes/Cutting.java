package dev.ergode.stan.passes;

import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import dev.ergode.stan.graph.SumBuilder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.DoubleUnaryOperator;

/**
 * Cuts a formula whose result is a long sum, such as a likelihood of many rows, into parts that fit in the cache. Each is
 * then compiled alone, in bounded memory, and any thread may evaluate it. What several parts need, each computes.
 */
public final class Cutting {
    /** In the units of {@link Cones#cost}: some 1,500 rows of a regression on 40 columns. */
    public static final int USUAL_PART = 1 << 17;

    private static final int FEWEST_PARTS = 16;

    private final Graph graph;
    private final long cost;

    /** The terms of each output. */
    private final Sum[] totals;

    /** For each output, the part of each of its terms, from 0. */
    private final int[][] partOf;

    private int parts;

    private Cutting(Formula formula, int[] uses, long cost) {
        this.graph = formula.graph();
        this.cost = cost;
        LinearTrees trees = new LinearTrees(graph, uses);
        SumBuilder sums = new SumBuilder(graph);
        totals = new Sum[formula.outputs().length];
        partOf = new int[totals.length][];
        for (int output = 0; output < totals.length; output++) {
            trees.addLeaves(formula.outputs()[output], DoubleUnaryOperator.identity(), sums);
            totals[output] = sums.take();
            partOf[output] = new int[totals[output].terms.length];
        }
    }

    /** The first output is the result, and the others count failures. There are no parts unless cutting pays. */
    public static Deque<Part> of(Formula formula, int partCost) {
        int[] uses = formula.uses();
        long cost = 0;
        for (int node = 0; node < uses.length; node++) {
            cost += uses[node] > 0 ? Cones.cost(formula.graph(), node) : 0;
        }
        if (cost < (long) FEWEST_PARTS * partCost) {
            return new ArrayDeque<>();
        }
        Cutting cutting = new Cutting(formula, uses, cost);
        return cutting.assign(partCost) ? cutting.extract() : new ArrayDeque<>();
    }

    private boolean assign(int partCost) {
        long[] order = byRarestInput(totals[0].terms);
        Cones cones = new Cones(graph, cost);
        for (int i = 0; i < order.length && !cones.repeatTooMuch(); i++) {
            int place = (int) order[i];
            cones.add(totals[0].terms[place]);
            partOf[0][place] = parts;
            if (cones.cost() >= partCost || i == order.length - 1) {
                cones.endPart();
                parts++;
            }
        }
        assignChecks(cones.firstPart);
        return !cones.repeatTooMuch() && parts >= FEWEST_PARTS / 2;
    }

    /** The rows of one group then lie together, and share their nodes. Each entry ends with its term's place. */
    private long[] byRarestInput(int[] terms) {
        float[] paths = new float[graph.size()];
        for (int term : terms) {
            paths[term] = 1;
        }
        for (int node = paths.length - 1; node >= 0; node--) {
            for (int operand : graph.operandNodes(node)) {
                paths[operand] += paths[node];
            }
        }
        int[] rarest = new int[paths.length];
        for (int node = 0; node < rarest.length; node++) {
            int best = graph.op(node) == Op.INPUT ? node : -1;
            for (int operand : graph.operandNodes(node)) {
                int input = rarest[operand];
                best = best < 0 || (input >= 0 && paths[input] < paths[best]) ? input : best;
            }
            rarest[node] = best;
        }
        long[] order = new long[terms.length];
        Arrays.setAll(order, i -> (long) rarest[terms[i]] << 32 | i);
        Arrays.sort(order);
        return order;
    }

    /** A check goes to the part that computes what it looks at. What many parts need, an early one needs first. */
    private void assignChecks(int[] firstPart) {
        for (int node = 0; node < firstPart.length; node++) {
            for (int operand : firstPart[node] == 0 ? graph.operandNodes(node) : new int[0]) {
                firstPart[node] = Math.max(firstPart[node], firstPart[operand]);
            }
        }
        for (int output = 1; output < totals.length; output++) {
            int[] terms = totals[output].terms;
            Arrays.setAll(partOf[output], i -> Math.max(0, firstPart[terms[i]] - 1));
        }
    }

    private Deque<Part> extract() {
        Ints[][] places = new Ints[parts][totals.length];
        for (Ints[] ofPart : places) {
            Arrays.setAll(ofPart, _ -> new Ints());
        }
        for (int output = 0; output < totals.length; output++) {
            for (int place = 0; place < partOf[output].length; place++) {
                places[partOf[output][place]][output].add(place);
            }
        }
        Cones cones = new Cones(graph, cost);
        double[] images = new double[graph.size()];
        Deque<Part> found = new ArrayDeque<>();
        for (Ints[] ofPart : places) {
            for (int output = 0; output < totals.length; output++) {
                for (int place : ofPart[output].toArray()) {
                    cones.add(totals[output].terms[place]);
                }
            }
            if (cones.repeatTooMuch()) {
                return new ArrayDeque<>();
            }
            found.add(copy(cones.endPart(), ofPart, found.isEmpty(), new Copier(graph, images, new Graph())));
        }
        return found;
    }

    private Part copy(int[] nodes, Ints[] places, boolean withConstants, Copier copier) {
        Arrays.sort(nodes);
        Ints inputs = new Ints();
        for (int node : nodes) {
            if (graph.op(node) == Op.INPUT) {
                inputs.add(graph.detail(node));
                copier.images[node] = copier.graph.input();
            }
        }
        copier.copyAll(nodes);
        double[] outputs = new double[totals.length];
        for (int output = 0; output < outputs.length; output++) {
            Sum total = totals[output];
            copier.sums.add(1, withConstants ? total.constant : 0);
            for (int place : places[output].toArray()) {
                copier.sums.add(total.weight(place), copier.images[total.terms[place]]);
            }
            outputs[output] = copier.sums.build();
        }
        copier.graph.finish();
        return new Part(new Formula(copier.graph, outputs, 1), inputs.toArray());
    }
}
