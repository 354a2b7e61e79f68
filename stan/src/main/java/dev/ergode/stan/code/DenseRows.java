package dev.ergode.stan.code;

import dev.ergode.glm.Likelihood;
import dev.ergode.glm.Panels;
import dev.ergode.model.Words;
import dev.ergode.numerics.Matrix;
import dev.ergode.stan.graph.Sum;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Adds to many long sums the terms that most of them have, as one product with a constant matrix. */
final class DenseRows implements JointStep {
    static final int MAX_FRAMES = Likelihood.CAPACITY;

    private final String size;
    private final int first;
    private final int[] slots;
    private final Panels panels;
    private final boolean active;

    final class Scratch {
        final Matrix factors = Matrix.byRows(MAX_FRAMES, slots.length);
        final Matrix products = Matrix.byRows(MAX_FRAMES, panels.rowsInPanel());
    }

    /** A term whose column is negative is left out. */
    DenseRows(int first, List<Sum> rows, int[] slots, IntUnaryOperator columnOf, boolean active) {

        this.first = first;
        this.slots = slots;
        this.active = active;
        panels = new Panels(rows.size(), slots.length);
        size = panels.rowsInPanel() + " " + slots.length;
        for (int row = 0; row < rows.size(); row++) {
            Sum sum = rows.get(row);
            for (int i = 0; i < sum.terms.length; i++) {
                int column = columnOf.applyAsInt(sum.terms[i]);
                if (column >= 0) {
                    panels.set(row, column, sum.weight(i));
                }
            }
        }
    }

    /** Brings the matrix from main memory in order, which is faster than a product does. */
    void prefetch(Frame frame) {
        // Stored so that the loads are not optimised away; the first slot is scratch space.
        frame.values[0] = panels.prefetch();
    }

    long cells() {
        return (long) panels.count() * panels.rowsInPanel() * slots.length;
    }

    private Scratch scratch(Frame frame) {
        Scratch scratch = frame.scratch.get(size);
        if (scratch == null) {
            scratch = new Scratch();
            frame.scratch.put(size, scratch);
        }
        return scratch;
    }

    @Override
    public void forward(Frame[] frames, int count) {
        Matrix factors = scratch(frames[0]).factors;
        Matrix products = scratch(frames[0]).products;
        for (int f = 0; f < count; f++) {
            for (int column = 0, at = factors.start(f); column < slots.length; column++) {
                factors.array()[at + column] = frames[f].values[slots[column]];
            }
        }
        for (int p = 0; p < panels.count(); p++) {
            int from = first + p * panels.rowsInPanel();
            for (int f = 0; f < count; f++) {
                System.arraycopy(frames[f].values, from, products.array(), products.start(f), panels.rows(p));
            }
            panels.addProduct(p, factors, count, products);
            for (int f = 0; f < count; f++) {
                System.arraycopy(products.array(), products.start(f), frames[f].values, from, panels.rows(p));
            }
        }
    }

    @Override
    public void backward(Frame[] frames, int count) {
        if (!active) {
            return;
        }
        Matrix factors = scratch(frames[0]).factors;
        Matrix products = scratch(frames[0]).products;
        factors.clearRows(count);
        // Last to first, since the cache still holds the last.
        for (int p = panels.count() - 1; p >= 0; p--) {
            for (int f = 0; f < count; f++) {
                int end = products.start(f) + panels.rows(p);
                System.arraycopy(
                        frames[f].adjoints,
                        first + p * panels.rowsInPanel(),
                        products.array(),
                        products.start(f),
                        panels.rows(p));
                Arrays.fill(products.array(), end, products.start(f + 1), 0);
            }
            panels.addTransposedProduct(p, products, count, factors);
        }
        for (int f = 0; f < count; f++) {
            for (int column = 0, at = factors.start(f); column < slots.length; column++) {
                frames[f].adjoints[slots[column]] += factors.array()[at + column];
            }
        }
        // An infinity would otherwise stay in the padding, where it meets zeros.
        factors.clearRows(count);
    }

    @Override
    public String toString() {
        return "at " + first + ": product with a dense matrix of " + slots.length + " columns in "
                + Words.count(panels.count(), "panel");
    }
}
