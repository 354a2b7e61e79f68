package dev.ergode.stan.graph;

import static dev.ergode.stan.graph.Graph.isNode;

import java.util.Arrays;
import java.util.function.Predicate;

/**
 * One run of a program on a graph, with what it assumed on the way.
 *
 * <p>A <em>general</em> trace stands for all inputs. It runs both sides of a branch under conditions, and counts the
 * checks that fail. Where it needs a number, as for a loop's bound, it takes that of its own inputs and leaves a guard.
 * An <em>exact</em> trace stands for its own inputs alone: it takes one side, and throws at the first failed check.
 */
public final class Trace {
    public final Graph graph = new Graph();
    public final Sweep sweep;
    private final boolean general;
    private final SumBuilder sums = new SumBuilder(graph);
    private final Doubles failures = new Doubles();
    private final Doubles guards = new Doubles();

    private boolean branched;
    private boolean mayPin = true;

    /** Whether the code now running really runs: 1, or a condition. */
    public double live = 1;

    /** Whether an array of numbers will never change, so that sums may keep their weights in it. */
    public Predicate<double[]> isFixed = _ -> false;

    public Trace(boolean general, double[] inputs) {
        this.general = general;
        this.sweep = new Sweep(graph, inputs);
    }

    /** A general trace with no inputs of its own, which fails where it would have to take a number from them. */
    public static Trace unguarded(int mostNodes) {
        Trace trace = new Trace(true, new double[0]);
        trace.graph.mostNodes = mostNodes;
        trace.mayPin = false;
        return trace;
    }

    public boolean isGeneral() {
        return general;
    }

    /** A builder for a sum that is finished before the next is begun. */
    public SumBuilder sums() {
        return sums;
    }

    /** The condition to branch on, which in an exact trace is a number. */
    public double decide(double condition) {
        branched |= general && isNode(condition);
        return general ? condition : sweep.value(condition);
    }

    /** Whether what the trace has run may depend on its inputs. */
    public boolean hasBranched() {
        return branched || guards.size() > 0;
    }

    /** The scalar's number at this trace's inputs, with no guard. */
    public double peek(double scalar) {
        if (!mayPin && isNode(scalar)) {
            branched = true;
            throw Failure.rejection("this needs a number");
        }
        return sweep.value(scalar);
    }

    /** The scalar's number at this trace's inputs. */
    public double pin(double scalar) {
        double number = peek(scalar);
        if (general && isNode(scalar)) {
            guards.add(graph.and(live, graph.not(graph.equal(scalar, number))));
        }
        return number;
    }

    /** Leaves the code now running to an exact trace, whenever it is reached and the condition holds. */
    public void giveUpIf(double condition) {
        if (general && condition != 0) {
            guards.add(graph.and(live, condition));
        }
    }

    /** Whether the caller must throw its failure now. If that cannot be known yet, the condition is checked later. */
    public boolean fails(double condition) {
        double holds = general ? condition : sweep.value(condition);
        if (holds == 1 || (holds == 0 && live == 1)) {
            return holds == 0;
        }
        failures.add(graph.and(live, graph.not(holds)));
        return false;
    }

    /** Calls a block that may fail. */
    public double[] callChecked(Block block, double[] operands) {
        double[] outputs = graph.call(block, operands);
        if (outputs.length > 0 && isNode(outputs[0])) {
            Failure failure = general ? null : sweep.failureOf(outputs[0]);
            if (failure != null) {
                throw failure;
            }
            fails(general ? graph.equal(outputs[0], outputs[0]) : 1);
        }
        return outputs;
    }

    /** Ends the trace, with the results, then the number of failed checks, then the number of failed guards. */
    public Formula formula(double[] results) {
        double[] outputs = Arrays.copyOf(results, results.length + 2);
        outputs[results.length] = total(failures.toArray());
        outputs[results.length + 1] = total(guards.toArray());
        graph.finish();
        return new Formula(graph, outputs, results.length);
    }

    public double total(double[] scalars) {
        for (double scalar : scalars) {
            sums.add(1, scalar);
        }
        return sums.build();
    }
}
