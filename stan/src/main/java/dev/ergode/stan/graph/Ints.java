package dev.ergode.stan.graph;

import java.util.Arrays;

/** A list of ints. */
public final class Ints {
    private int[] items = new int[8];
    private int size;

    public void add(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    public void addAll(int[] more) {
        for (int item : more) {
            add(item);
        }
    }

    public int get(int index) {
        return items[index];
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(items, size);
    }
}
