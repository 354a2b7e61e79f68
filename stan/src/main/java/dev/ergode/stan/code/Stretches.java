package dev.ergode.stan.code;

import dev.ergode.stan.graph.Ints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts a batch of independent statements and cuts it into long stretches in which leaves stand still or run on, so
 * that a loop keeps them in registers or reads them as vectors.
 */
final class Stretches {
    private static final int LONG = 32;

    /** The statements, by their places in the batch. */
    final int[] order;
    /** Where each stretch ends in that order. */
    final Ints ends = new Ints();

    private final int size;
    private int[] parts;
    private int partCount = 1;

    /** The slots are by leaf and statement, for the leaves that are nodes. */
    Stretches(List<int[]> slots, int size) {
        this.size = size;
        this.parts = new int[size];
        this.order = new int[size];
        Arrays.setAll(order, i -> i);
        if (size < 2 * LONG) {
            ends.add(size);
            return;
        }
        long[] byVariety = new long[slots.size()];
        for (int leaf = 0; leaf < byVariety.length; leaf++) {
            byVariety[leaf] = (long) variety(slots.get(leaf)) << 32 | leaf;
        }
        Arrays.sort(byVariety);
        for (long leaf : byVariety) {
            if (leaf >> 32 > 1 && leaf >> 32 <= size / LONG) {
                divideBy(slots.get((int) leaf));
            }
        }
        sortBy(slots.get((int) byVariety[byVariety.length - 1]));
        sortBy(parts);
        cut(slots);
    }

    private static int variety(int[] slots) {
        BitSet seen = new BitSet();
        int least = Integer.MAX_VALUE;
        for (int slot : slots) {
            least = Math.min(least, slot);
        }
        for (int slot : slots) {
            seen.set(slot - least);
        }
        return seen.cardinality();
    }

    /** Divides each part by a leaf, unless the parts would be short. */
    private void divideBy(int[] slots) {
        Map<Long, Integer> numbers = new HashMap<>();
        int[] finer = new int[size];
        for (int i = 0; i < size && numbers.size() <= size / LONG; i++) {
            Integer known = numbers.putIfAbsent((long) parts[i] * Integer.MAX_VALUE + slots[i], numbers.size());
            finer[i] = known == null ? numbers.size() - 1 : known;
        }
        if (numbers.size() <= size / LONG) {
            parts = finer;
            partCount = numbers.size();
        }
    }

    /** A stable sort. */
    private void sortBy(int[] keys) {
        long[] sorted = new long[size];
        for (int i = 0; i < size; i++) {
            sorted[i] = (long) keys[order[i]] << 32 | i;
        }
        Arrays.sort(sorted);
        int[] before = order.clone();
        Arrays.setAll(order, i -> before[(int) sorted[i]]);
    }

    private void cut(List<int[]> slots) {
        BitSet cuts = new BitSet();
        for (int i = 1; i < size && partCount > 1; i++) {
            cuts.set(i, parts[order[i]] != parts[order[i - 1]]);
        }
        for (int[] leaf : slots) {
            BitSet jumps = (BitSet) cuts.clone();
            for (int i = 1; i < size; i++) {
                if (leaf[order[i]] != leaf[order[i - 1]] + 1) {
                    jumps.set(i);
                }
            }
            cuts = jumps.cardinality() <= size / LONG ? jumps : cuts;
        }
        for (int end = cuts.nextSetBit(0); end >= 0; end = cuts.nextSetBit(end + 1)) {
            ends.add(end);
        }
        ends.add(size);
    }
}
