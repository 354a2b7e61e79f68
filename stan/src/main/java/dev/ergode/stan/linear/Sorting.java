package dev.ergode.stan.linear;

import dev.ergode.numerics.Statistics;
import dev.ergode.stan.graph.Block;

/** The numbers in rising order, and then the place from 1 that each came from. */
public record Sorting(int n) implements Block, Block.Work {
    @Override
    public String name() {
        return "sort " + n;
    }

    @Override
    public int outputs() {
        return 2 * n;
    }

    @Override
    public Work start(double[] operands) {
        return this;
    }

    @Override
    public void forward(double[] in, double[] out) {
        int[] order = Statistics.order(in);
        for (int i = 0; i < n; i++) {
            out[i] = in[order[i]];
            out[n + i] = order[i] + 1;
        }
    }

    @Override
    public void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints) {
        for (int i = 0; i < n; i++) {
            inAdjoints[(int) out[n + i] - 1] = outAdjoints[i];
        }
    }
}
