package dev.ergode.adaptation;

import dev.ergode.dynamics.Bias;
import dev.ergode.dynamics.Transition;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;

/** Finds the step size at which an unadjusted kernel's mean error is that of the bias wanted. */
final class BiasTuner implements StepTuner {
    private static final double MEMORY = 0.98;
    private static final double FASTEST_GROWTH = 1.5;

    // A step that is far too long errs by more than the power law says, and would be held against shorter ones.
    private static final double LARGEST_EXCESS = 50;

    private final double target;
    private final double power;
    private double step;
    /** The sum of the errors seen, each as if at the present step and over the target; and the sum of their weights. */
    private double excesses;

    private double weights;

    BiasTuner(double tolerance, int order) {
        target = Bias.errorOf(tolerance);
        power = 3.0 * order;
    }

    @Override
    public void restart(double stepSize) {
        step = stepSize;
        excesses = 0;
        weights = 0;
    }

    @Override
    public void learn(Transition transition, double largestStep) {
        double excess = transition.divergent() ? LARGEST_EXCESS : Math.min(transition.error() / target, LARGEST_EXCESS);
        excesses = MEMORY * excesses + excess;
        weights = MEMORY * weights + 1;
        double factor = Math.min(Math.pow(weights / excesses, 1 / power), Math.min(FASTEST_GROWTH, largestStep / step));
        step *= factor;
        excesses *= Math.pow(factor, power);
    }

    @Override
    public double step() {
        return step;
    }

    @Override
    public double average() {
        return step;
    }

    @Override
    public void write(StateWriter out) throws IOException {
        out.writeDoubles(new double[] {step, excesses, weights});
    }

    @Override
    public void read(StateReader in) throws IOException {
        double[] state = in.readDoubles();
        step = state[0];
        excesses = state[1];
        weights = state[2];
    }
}
