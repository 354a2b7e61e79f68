package dev.ergode.stan.code;

import dev.ergode.stan.graph.CallSite;
import java.util.HashMap;
import java.util.Map;

/** The memory of one evaluation of a plan: a value and an adjoint for each slot, and the steps' own scratch space. */
final class Frame {
    final double[] values;
    final double[] adjoints;

    /** By its size, for any product of that size. */
    final Map<String, DenseRows.Scratch> scratch;

    final int[] table;
    final double[] constants;
    final Loops[] classes;
    final CallSite[] sites;
    final Frame[] alone = {this};

    /** Memory with no plan. */
    Frame(int slots) {
        values = new double[slots];
        adjoints = new double[slots];
        scratch = new HashMap<>();
        table = new int[0];
        constants = new double[0];
        classes = new Loops[0];
        sites = new CallSite[0];
    }

    /** A plan's frame in the memory of another. */
    Frame(Frame memory, int[] table, double[] constants, Loops[] classes, CallSite[] sites) {
        this.values = memory.values;
        this.adjoints = memory.adjoints;
        this.scratch = memory.scratch;
        this.table = table;
        this.constants = constants;
        this.classes = classes;
        this.sites = sites;
    }
}
