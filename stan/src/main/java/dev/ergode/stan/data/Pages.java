package dev.ergode.stan.data;

import dev.ergode.stan.graph.Doubles;
import java.util.ArrayList;
import java.util.List;

/** A list of doubles that grows by pages, so that a large matrix is copied once, and with no room to spare. */
final class Pages {
    private static final int PAGE = 1 << 16;

    private final List<double[]> full = new ArrayList<>();
    private Doubles last = new Doubles();

    void add(double number) {
        if (last.size() == PAGE) {
            full.add(last.toArray());
            last = new Doubles();
        }
        last.add(number);
    }

    boolean isEmpty() {
        return last.size() == 0;
    }

    double[] toArray() {
        double[] all = new double[Math.toIntExact((long) full.size() * PAGE + last.size())];
        for (int page = 0; page < full.size(); page++) {
            System.arraycopy(full.get(page), 0, all, page * PAGE, PAGE);
        }
        System.arraycopy(last.toArray(), 0, all, full.size() * PAGE, last.size());
        return all;
    }
}
