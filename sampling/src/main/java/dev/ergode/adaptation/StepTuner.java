package dev.ergode.adaptation;

import dev.ergode.dynamics.Transition;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;

/** Tunes a step size under a fixed metric. */
public interface StepTuner {
    static StepTuner forAcceptance(double target) {
        return new DualAveraging(target);
    }

    /** For a kernel whose bias grows with this power of the step size. */
    static StepTuner forBias(double tolerance, int order) {
        return new BiasTuner(tolerance, order);
    }

    /** Forgets everything. */
    void restart(double stepSize);

    void learn(Transition transition, double largestStep);

    /** The step to try next. */
    double step();

    /** The step to settle on. With nothing learnt since the restart, exactly the one given then. */
    double average();

    void write(StateWriter out) throws IOException;

    void read(StateReader in) throws IOException;
}
