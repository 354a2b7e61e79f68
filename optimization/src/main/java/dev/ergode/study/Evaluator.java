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

        /** That of the last evaluation; empty if there is none. */
        default double[] gradient() {
            return new double[0];
        }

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

    default boolean givesGradients() {
        return false;
    }

    static Evaluator of(GradientObjective objective) {
        return new Evaluator() {
            @Override
            public boolean givesGradients() {
                return true;
            }

            @Override
            public Worker worker(Space space, Optional<Path> folder) {
                return new Worker() {
                    private double[] gradient = new double[0];

                    @Override
                    public double evaluate(Trial trial) throws Failure, InterruptedException {
                        gradient = new double[trial.point().values().size()];
                        return valueOf(point -> objective.evaluate(point, gradient), trial);
                    }

                    @Override
                    public double[] gradient() {
                        return gradient;
                    }
                };
            }
        };
    }

    static Evaluator of(Objective objective) {
        return (_, _) -> trial -> valueOf(objective, trial);
    }

    private static double valueOf(Objective objective, Trial trial) throws Failure, InterruptedException {
        try {
            return objective.evaluate(trial.point());
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            throw new Failure(e.toString());
        }
    }
}
