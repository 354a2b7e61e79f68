package dev.ergode.glm;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The fused kernel: the loss and its gradient for several vectors of coefficients, on one read of the data.
 *
 * <p>Each block of rows has its own sums, which are added in a fixed order. So a result depends neither on the threads
 * nor on the vectors that share its pass. An instance is scratch space for one caller, and allocates nothing.
 */
public final class Likelihood {
    /** The most vectors in one pass. */
    public static final int CAPACITY = 2 * Matrix.ROW_GROUP;

    private static final Kernels KERNELS = Kernels.best();
    private static final int REHEARSAL_ROWS = 128;
    private static final int REHEARSAL_COLUMNS = 32;
    private static final int REHEARSAL_PASSES = 20;

    private final Design design;
    private final Team team;
    private final Matrix coefficients;
    private final Block[] blocks;
    private final IntConsumer runBlock;
    private int count;

    public Likelihood(Design design, Team team) {
        this.design = design;
        this.team = team;
        this.coefficients = Matrix.byRows(CAPACITY, design.columns());
        this.blocks = new Block[design.blocks()];
        Arrays.setAll(blocks, Block::new);
        this.runBlock = block -> blocks[block].run();
    }

    /** Runs the kernels on a toy problem until they are compiled, for a thread that is idle while a table is read. */
    public static void rehearse(Family family) {
        Likelihood toy = new Likelihood(new Design(family, new double[REHEARSAL_ROWS], REHEARSAL_COLUMNS), Team.ALONE);
        for (int pass = 0; pass < REHEARSAL_PASSES; pass++) {
            toy.run(Matrix.ROW_GROUP);
        }
    }

    /** Takes the coefficients for a slot from the start of the array. */
    public void set(int slot, double[] values) {
        coefficients.setRow(slot, values);
    }

    /** Computes the first {@code count} slots. */
    public void run(int count) {
        this.count = count;
        team.forEach(blocks.length, runBlock);
    }

    /** Returns a slot's loss, and writes its gradient to the start of the array. */
    public double get(int slot, double[] gradient) {
        double loss = 0;
        Arrays.fill(gradient, 0, design.columns(), 0);
        for (Block block : blocks) {
            loss += block.losses[slot];
            KERNELS.axpy(1, block.gradients.array(), block.gradients.start(slot), gradient, 0, design.columns());
        }
        return loss;
    }

    private final class Block {
        final double[] losses = new double[CAPACITY];
        final Matrix gradients = Matrix.byRows(CAPACITY, design.columns());
        private final Matrix predictors = Matrix.byRows(CAPACITY, design.panels.rowsInPanel());
        private final double[] scratch = new double[2 * KERNELS.lanes()];
        private final int index;

        Block(int index) {
            this.index = index;
        }

        void run() {
            Arrays.fill(losses, 0);
            gradients.clearRows(count);
            int inBlock = design.panels.panelsInBlock;
            for (int p = index * inBlock; p < Math.min((index + 1) * inBlock, design.panels.count()); p++) {
                add(p, design.outcomes[p], design.perfectFits[p]);
            }
        }

        private void add(int panel, double[] outcomes, double[] perfectFit) {
            // Stored so that the loads are not optimised away; the link overwrites it.
            scratch[0] = design.panels.prefetch(panel);
            predictors.clearRows(count);
            design.panels.addProduct(panel, coefficients, count, predictors);
            for (int slot = 0; slot < count; slot++) {
                losses[slot] +=
                        design.family.loss(predictors.array(), predictors.start(slot), outcomes, perfectFit, scratch);
            }
            design.panels.addTransposedProduct(panel, predictors, count, gradients);
        }
    }
}
