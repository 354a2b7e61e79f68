package dev.ergode.study;

import dev.ergode.space.Space;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Decides where trials are evaluated: in a thread, or in a process. */
public interface Evaluator {
    /** Evaluates one trial at a time. Interrupting its thread asks it to stop. */
    interface Worker extends AutoCloseable {
        /** Any exception but a {@link Failure} stops the run, and leaves the trial to be tried again. */
        double evaluate(Trial trial) throws Failure, InterruptedException;

        @Override
        default void close() {}
    }

    /** An evaluation that went wrong in a way that the study should record. */
    final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        public Failure(String cause) {
            super(cause);
        }
    }

    /** Stops a run, since some values that a worker has given may be wrong. Their trials are retracted. */
    final class Breach extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int[] trials;

        public Breach(String cause, int[] trials) {
            super(cause);
            this.trials = trials.clone();
        }
    }

    /** Whether Ctrl-C reaches the evaluations too, so that what they answer after it may be half done. */
    default boolean hearsSignals() {
        return false;
    }

    /** Makes a worker for the study with this space and, if it has one, this folder. */
    Worker worker(Space space, Optional<Path> folder);

    /** What the study keeps, so that a later run can evaluate in the same way. */
    default Map<String, Object> description() {
        return Map.of();
    }

    static Evaluator of(Objective objective) {
        return (_, _) -> trial -> {
            try {
                return objective.evaluate(trial.point());
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception e) {
                throw new Failure(e.toString());
            }
        };
    }
}
