package dev.ergode.stan.code;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Sum;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Long sums, or what is left of them beside their {@link DenseRows}. It writes their slots. */
final class SparseRows implements Step {
    private static final Kernels KERNELS = Kernels.best();
    private static final int LONG_SPAN = 16;
    private static final int LONG_ROW = 8;

    private final int first;
    private final double[] constants;
    private final boolean active;
    private final int[] slots;
    private final double[] weights;
    /** A row, and the first and the end of some of its entries, whose slots are consecutive. */
    private final int[] spans;
    /** The same, with any slots. */
    private final int[] scatters;
    /** The row of each of the first entries, which belong to short rows. */
    private final int[] shortRows;

    /** The terms whose slot is negative are left out. */
    SparseRows(int first, List<Sum> rows, IntUnaryOperator slotOf, boolean active) {
        this.first = first;
        this.active = active;
        constants = new double[rows.size()];
        Entries few = new Entries();
        Entries many = new Entries();
        Ints owners = new Ints();
        Ints spanned = new Ints();
        Ints scattered = new Ints();
        for (int row = 0; row < constants.length; row++) {
            Sum sum = rows.get(row);
            constants[row] = sum.constant;
            long[] sorted = bySlot(sum, slotOf);
            Ints rest = new Ints();
            for (int from = 0, to = 1; from < sorted.length; from = to++) {
                while (to < sorted.length && sorted[to] >> 32 == (sorted[to - 1] >> 32) + 1) {
                    to++;
                }
                if (to - from >= LONG_SPAN) {
                    spanned.addAll(new int[] {first + row, many.slots.size(), many.slots.size() + to - from});
                }
                for (int i = from; i < to; i++) {
                    if (to - from >= LONG_SPAN) {
                        many.add(sum, sorted[i]);
                    } else {
                        rest.add(i);
                    }
                }
            }
            if (rest.size() >= LONG_ROW) {
                scattered.addAll(new int[] {first + row, many.slots.size(), many.slots.size() + rest.size()});
            }
            for (int i : rest.toArray()) {
                (rest.size() >= LONG_ROW ? many : few).add(sum, sorted[i]);
            }
            while (owners.size() < few.slots.size()) {
                owners.add(first + row);
            }
        }
        shortRows = owners.toArray();
        few.slots.addAll(many.slots.toArray());
        few.weights.addAll(many.weights.toArray());
        slots = few.slots.toArray();
        weights = few.weights.toArray();
        spans = shifted(spanned);
        scatters = shifted(scattered);
    }

    private static final class Entries {
        final Ints slots = new Ints();
        final Doubles weights = new Doubles();

        void add(Sum sum, long slotAndPlace) {
            slots.add((int) (slotAndPlace >> 32));
            weights.add(sum.weight((int) slotAndPlace));
        }
    }

    private static long[] bySlot(Sum sum, IntUnaryOperator slotOf) {
        long[] sorted = new long[LONG_ROW];
        int size = 0;
        for (int i = 0; i < sum.terms.length; i++) {
            long slot = slotOf.applyAsInt(sum.terms[i]);
            if (slot >= 0) {
                sorted = size < sorted.length ? sorted : Arrays.copyOf(sorted, sum.terms.length);
                sorted[size++] = slot << 32 | i;
            }
        }
        Arrays.sort(sorted, 0, size);
        return Arrays.copyOf(sorted, size);
    }

    private int[] shifted(Ints ranges) {
        int[] moved = ranges.toArray();
        Arrays.setAll(moved, i -> moved[i] + (i % 3 == 0 ? 0 : shortRows.length));
        return moved;
    }

    @Override
    public void forward(Frame frame) {
        double[] values = frame.values;
        System.arraycopy(constants, 0, values, first, constants.length);
        for (int i = 0; i < shortRows.length; i++) {
            values[shortRows[i]] += weights[i] * values[slots[i]];
        }
        for (int s = 0; s < spans.length; s += 3) {
            values[spans[s]] +=
                    KERNELS.dot(weights, spans[s + 1], values, slots[spans[s + 1]], spans[s + 2] - spans[s + 1]);
        }
        for (int s = 0; s < scatters.length; s += 3) {
            values[scatters[s]] += gather(values, scatters[s + 1], scatters[s + 2]);
        }
    }

    private double gather(double[] values, int from, int to) {
        double even = 0;
        double odd = (to - from) % 2 == 0 ? 0 : weights[to - 1] * values[slots[to - 1]];
        for (int i = from; i < to - 1; i += 2) {
            even += weights[i] * values[slots[i]];
            odd += weights[i + 1] * values[slots[i + 1]];
        }
        return even + odd;
    }

    @Override
    public void backward(Frame frame) {
        if (!active) {
            return;
        }
        double[] adjoints = frame.adjoints;
        for (int i = 0; i < shortRows.length; i++) {
            adjoints[slots[i]] += weights[i] * adjoints[shortRows[i]];
        }
        for (int s = 0; s < spans.length; s += 3) {
            KERNELS.axpy(
                    adjoints[spans[s]],
                    weights,
                    spans[s + 1],
                    adjoints,
                    slots[spans[s + 1]],
                    spans[s + 2] - spans[s + 1]);
        }
        for (int s = 0; s < scatters.length; s += 3) {
            double adjoint = adjoints[scatters[s]];
            for (int i = scatters[s + 1], end = scatters[s + 2]; i < end; i++) {
                adjoints[slots[i]] += weights[i] * adjoint;
            }
        }
    }

    @Override
    public String toString() {
        return constants.length + " at " + first + ": sums of " + slots.length + " terms in all, " + shortRows.length
                + " of them in short rows, and " + spans.length / 3 + " spans";
    }
}
