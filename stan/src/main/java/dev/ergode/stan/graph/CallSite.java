package dev.ergode.stan.graph;

import static dev.ergode.stan.graph.Graph.isNode;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One thread's buffers for a {@link Call}, whose operands and outputs are in an array of values. */
public final class CallSite {
    private final Block.Work work;
    private final int[] places;
    private final int[] slots;
    private final int first;
    private final double[] in;
    private final double[] out;
    private final double[] inAdjoints;
    private final double[] outAdjoints;
    private @Nullable Failure failure;

    /**
     * @param slotOf where each node's value is
     * @param first where the outputs go
     */
    public CallSite(Call call, IntUnaryOperator slotOf, int first) {
        this.work = call.block.start(call.operands);
        this.first = first;
        in = call.operands.clone();
        out = new double[call.block.outputs()];
        inAdjoints = new double[in.length];
        outAdjoints = new double[out.length];
        Ints varying = new Ints();
        for (int i = 0; i < in.length; i++) {
            if (isNode(in[i])) {
                varying.add(i);
            }
        }
        places = varying.toArray();
        slots = new int[places.length];
        for (int i = 0; i < places.length; i++) {
            slots[i] = slotOf.applyAsInt(Graph.id(in[places[i]]));
        }
    }

    /** A block that fails gives NaN, since it may be in a branch that is not taken. */
    public void forward(double[] values) {
        for (int i = 0; i < places.length; i++) {
            in[places[i]] = values[slots[i]];
        }
        try {
            failure = null;
            work.forward(in, out);
        } catch (Failure e) {
            failure = e;
            Arrays.fill(out, Double.NaN);
        }
        System.arraycopy(out, 0, values, first, out.length);
    }

    public void backward(double[] adjoints) {
        boolean used = false;
        for (int i = 0; i < out.length && !used; i++) {
            used = adjoints[first + i] != 0;
        }
        if (!used || failure != null) {
            return;
        }
        System.arraycopy(adjoints, first, outAdjoints, 0, out.length);
        for (int place : places) {
            inAdjoints[place] = 0;
        }
        work.backward(in, out, outAdjoints, inAdjoints);
        for (int i = 0; i < places.length; i++) {
            adjoints[slots[i]] += inAdjoints[places[i]];
        }
    }

    @Nullable
    Failure failure() {
        return failure;
    }
}
