package dev.ergode.adaptation;

import dev.ergode.dynamics.Transition;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;

/** Tunes a step size until a statistic has the wanted mean (Hoffman and Gelman 2014, section 3.2). */
final class DualAveraging implements StepTuner {
    private static final double DELAY = 10;
    private static final double SHRINKAGE = 0.05;
    private static final double FORGETTING = 0.75;

    private final double target;
    private double anchor;
    private double shortfall;
    private int updates;
    private int averaged;
    private double step;
    private double average;

    DualAveraging(double target) {
        this.target = target;
    }

    /** Unlike Stan it does not aim at ten times the step: a Fisher metric keeps steps near 1. */
    @Override
    public void restart(double stepSize) {
        anchor = Math.log(stepSize);
        shortfall = 0;
        updates = 0;
        averaged = 0;
        step = stepSize;
        average = stepSize;
    }

    /** Leaves the steps so far out of the average, but keeps what has been learnt from them. */
    void restartAverage() {
        averaged = 0;
    }

    @Override
    public void learn(Transition transition, double largestStep) {
        updates++;
        averaged++;
        shortfall += (target - transition.acceptance() - shortfall) / (updates + DELAY);
        // Credit for good steps must not pile up at the cap, or the step could not come down again.
        shortfall = Math.max(shortfall, (anchor - Math.log(largestStep)) * SHRINKAGE / Math.sqrt(updates));
        double logStep = anchor - Math.sqrt(updates) * shortfall / SHRINKAGE;
        double weight = Math.pow(averaged, -FORGETTING);
        step = Math.exp(logStep);
        average = Math.exp(weight * logStep + (1 - weight) * Math.log(average));
    }

    @Override
    public double step() {
        return step;
    }

    @Override
    public double average() {
        return average;
    }

    @Override
    public void write(StateWriter out) throws IOException {
        out.writeDouble(anchor);
        out.writeDouble(shortfall);
        out.writeInt(updates);
        out.writeInt(averaged);
        out.writeDouble(step);
        out.writeDouble(average);
    }

    @Override
    public void read(StateReader in) throws IOException {
        anchor = in.readDouble();
        shortfall = in.readDouble();
        updates = in.readInt();
        averaged = in.readInt();
        step = in.readDouble();
        average = in.readDouble();
    }
}
