package dev.ergode.approximation;

import dev.ergode.numerics.Lbfgs;

/** An L-BFGS path followed to its true end: where it stalls, it measures its scales and tries again. */
final class Route {
    private static final int PATIENCE = 5;
    private static final double WORTH_ANOTHER_LEG = 1e-6;

    private final Lbfgs path;
    private double valueAtLegStart = Double.POSITIVE_INFINITY;
    private int idle;

    Route(Lbfgs path) {
        this.path = path;
    }

    /** Takes one step, or returns false at the end. */
    boolean advance() {
        while (true) {
            double before = path.value();
            if (idle < PATIENCE && path.step()) {
                idle = before - path.value() <= 4 * Math.ulp(before) ? idle + 1 : 0;
                return true;
            }
            if (valueAtLegStart - before < WORTH_ANOTHER_LEG || !path.remeasure()) {
                return false;
            }
            valueAtLegStart = before;
            idle = 0;
        }
    }
}
