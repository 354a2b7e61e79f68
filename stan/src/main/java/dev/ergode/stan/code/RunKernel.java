package dev.ergode.stan.code;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.graph.Op;
import java.util.Locale;

/** Finishes a batch of costly operations with a vector kernel, in place. The generated loops do their reverse pass. */
final class RunKernel implements Step {
    private static final Kernels KERNELS = Kernels.best();

    private final Op op;
    private final int first;
    private final int count;
    private final int stride;

    RunKernel(Op op, int first, int count, int stride) {
        this.stride = stride;
        this.op = op;
        this.first = first;
        this.count = count;
    }

    static boolean knows(Op op) {
        return op == Op.EXP || op == Op.LOG || op == Op.LOG1P || op == Op.LOG_SUM_EXP;
    }

    @Override
    public void forward(Frame frame) {
        switch (op) {
            case EXP -> KERNELS.exp(frame.values, first, count);
            case LOG -> KERNELS.log(frame.values, first, count);
            case LOG1P -> KERNELS.log1p(frame.values, first, count);
            default -> KERNELS.logSumExp(frame.values, first, count, stride);
        }
    }

    @Override
    public void backward(Frame frame) {}

    @Override
    public String toString() {
        return count + " at " + first + ": kernel " + op.name().toLowerCase(Locale.ROOT);
    }
}
