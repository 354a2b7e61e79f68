package dev.ergode.stan.graph;

import java.util.Arrays;

/** A list of doubles. */
public final class Doubles {
    private double[] items = new double[8];
    private int size;

    public void add(double item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    public void addAll(double[] more) {
        for (double item : more) {
            add(item);
        }
    }

    public double get(int index) {
        return items[index];
    }

    public int size() {
        return size;
    }

    public double removeLast() {
        return items[--size];
    }

    public double[] toArray() {
        return Arrays.copyOf(items, size);
    }
}
