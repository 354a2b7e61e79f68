package dev.ergode.stan.code;

import dev.ergode.stan.graph.CallSite;
import org.jspecify.annotations.Nullable;

/** The memory of one evaluation of a plan: a value and an adjoint for each slot, and the steps' own scratch space. */
final class Frame {
    final double[] values;
    final double[] adjoints;
    final int[] table;
    final double[] constants;
    final Loops[] classes;
    final CallSite[] sites;
    final DenseRows.@Nullable Scratch[] scratch;

    Frame(int slots, int[] table, double[] constants, Loops[] classes, CallSite[] sites, int products) {
        this.values = new double[slots];
        this.adjoints = new double[slots];
        this.table = table;
        this.constants = constants;
        this.classes = classes;
        this.sites = sites;
        this.scratch = new DenseRows.Scratch[products];
    }
}
