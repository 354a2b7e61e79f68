package dev.ergode.stan.graph;

import org.jspecify.annotations.Nullable;

/** A block with its operands, each a number or a node. */
public final class Call {
    public final Block block;
    public final double[] operands;
    private final String name;

    Call(Block block, double[] operands) {
        this.block = block;
        this.operands = operands;
        this.name = block.name();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Call call) || !name.equals(call.name) || operands.length != call.operands.length) {
            return false;
        }
        for (int i = 0; i < operands.length; i++) {
            if (!Graph.same(operands[i], call.operands[i])) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        long hash = name.hashCode();
        for (double operand : operands) {
            hash = Graph.mix(hash, operand);
        }
        return (int) hash;
    }
}
