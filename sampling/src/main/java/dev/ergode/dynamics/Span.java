package dev.ergode.dynamics;

import dev.ergode.numerics.Kernels;

/** What the U-turn test needs of a stretch of trajectory: the momenta at its ends, and the sum of all of them. */
final class Span {
    private static final Kernels KERNELS = Kernels.best();

    private final double[] sum;
    private double[] first;
    private double[] last;
    private boolean single;

    Span(int dimension) {
        sum = new double[dimension];
        first = new double[dimension];
        last = new double[dimension];
    }

    void startAt(double[] momentum) {
        System.arraycopy(momentum, 0, sum, 0, sum.length);
        System.arraycopy(momentum, 0, first, 0, sum.length);
        System.arraycopy(momentum, 0, last, 0, sum.length);
        single = true;
    }

    void reverse() {
        double[] kept = first;
        first = last;
        last = kept;
    }

    /**
     * Appends the span that follows, which is spent afterwards, and tells whether the two have turned. Besides the
     * whole, it tests each half extended by one state of the other: without that, an orbit that closes between two
     * doublings goes unseen.
     */
    boolean extendTurns(Span next) {
        boolean turned =
                !single && (turns(sum, next.first, first, next.first) || turns(next.sum, last, last, next.last));
        KERNELS.axpy(1, next.sum, sum);
        double[] spent = last;
        last = next.last;
        next.last = spent;
        single = false;
        return turned || KERNELS.dot(sum, first) <= 0 || KERNELS.dot(sum, last) <= 0;
    }

    private static boolean turns(double[] sum, double[] extra, double[] oneEnd, double[] otherEnd) {
        return KERNELS.dot(sum, oneEnd) + KERNELS.dot(extra, oneEnd) <= 0
                || KERNELS.dot(sum, otherEnd) + KERNELS.dot(extra, otherEnd) <= 0;
    }
}
