package dev.ergode.study;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Spends the rest of a study's budget, by ask and tell. The setters change this runner, and return it. */
public final class Runner {
    static final String NO_BUDGET = "a run needs a budget: the number of evaluations to spend";

    private static final int MOST_WORKERS = 1024;
    private static final Duration TICK = Duration.ofMillis(100);

    private final Study study;
    private int workers = 1;
    private Duration timeLimit = Study.FOREVER;
    private BooleanSupplier stop = () -> false;
    private Consumer<Progress> progress = _ -> {};
    private Consumer<Trial> finished = _ -> {};

    Runner(Study study) {
        this.study = study;
    }

    public static void requireWorkers(int count) {
        InputException.require(
                count >= 1 && count <= MOST_WORKERS, "workers must be from 1 to " + MOST_WORKERS + ", not " + count);
    }

    /** Evaluations to keep going at once. With more than one, the trials depend on the order in which they finish. */
    public Runner workers(int count) {
        requireWorkers(count);
        workers = count;
        return this;
    }

    /** Stops after this long. The evaluations under way are interrupted, and are the first of the next run. */
    public Runner timeLimit(Duration limit) {
        InputException.require(limit.isPositive(), "the time limit must be positive");
        timeLimit = limit;
        return this;
    }

    /** Stops in the same way when the condition holds, as it does when the calling thread is interrupted. */
    public Runner stopWhen(BooleanSupplier condition) {
        stop = condition;
        return this;
    }

    /** Calls the listener about ten times a second, on the calling thread. */
    public Runner onProgress(Consumer<Progress> listener) {
        progress = listener;
        return this;
    }

    /** Calls the listener with each trial once its result is stored, on the calling thread. */
    public Runner onTrial(Consumer<Trial> listener) {
        finished = listener;
        return this;
    }

    public Status run(Objective objective) {
        return runOn(Evaluator.of(objective));
    }

    public Status run(GradientObjective objective) {
        return runOn(Evaluator.of(objective));
    }

    /** Returns the study's status, which is still RUNNING if others hold its last trials. */
    public Status runOn(Evaluator evaluator) {
        InputException.require(study.terms().search().budget() > 0, NO_BUDGET);
        InputException.require(
                study.terms().gradients() == evaluator.givesGradients(),
                "the study and the objective must agree on whether there are gradients");
        String owner = Desk.newRunner();
        Crew crew = new Crew(workers, () -> evaluator.worker(study.space(), study.folder()));
        Runnable leave = study.exclusively(desk -> {
            desk.note(Ledger.EVALUATOR, describe(evaluator));
            desk.note(Ledger.STATUS, Status.RUNNING.toString());
            return desk.store().enlist(owner);
        });
        Status ending;
        List<RuntimeException> faults;
        try {
            ending = drive(crew, owner, evaluator);
        } finally {
            try {
                crew.dismiss().stream()
                        .filter(report -> report.hasValue() && isSound(report, evaluator))
                        .forEach(this::record);
            } finally {
                faults = crew.close();
                synchronized (study) {
                    leave.run();
                }
            }
        }
        raise(faults);
        study.change(desk -> desk.note(Ledger.STATUS, ending.toString()));
        study.close();
        return study.status();
    }

    /** Records now, as a run does at its start, what will {@linkplain Study#evaluator evaluate} the trials. */
    public void announce(Evaluator evaluator) {
        study.change(desk -> desk.note(Ledger.EVALUATOR, describe(evaluator)));
    }

    private Map<String, Object> describe(Evaluator evaluator) {
        Map<String, Object> description = new LinkedHashMap<>(evaluator.description());
        description.put("workers", workers);
        return description;
    }

    /** Retracts all that is in doubt, and throws the first fault. */
    private void raise(List<RuntimeException> faults) {
        for (RuntimeException fault : faults) {
            if (fault instanceof Evaluator.Breach breach) {
                Arrays.stream(breach.trials)
                        .forEach(trial -> study.retract(trial, String.valueOf(breach.getMessage())));
            }
        }
        if (!faults.isEmpty()) {
            throw faults.getFirst() instanceof Evaluator.Breach breach
                    ? new InputException(
                            breach.getMessage() + ". Retracted, as possibly wrong: "
                                    + Words.count(breach.trials.length, "trial"),
                            breach)
                    : faults.getFirst();
        }
    }

    /** Once the run is told to stop, a failure may be due to that; and so may a value, if the evaluation heard it too. */
    private boolean isSound(Crew.Report report, Evaluator evaluator) {
        return (report.hasValue() && !evaluator.hearsSignals()) || !isStopped();
    }

    private Status drive(Crew crew, String owner, Evaluator evaluator) {
        long began = System.nanoTime();
        Duration nextTick = Duration.ZERO;
        boolean worthAsking = true;
        while (!isStopped() && !crew.hasFault()) {
            Duration elapsed = Duration.ofNanos(System.nanoTime() - began);
            if (elapsed.compareTo(timeLimit) >= 0) {
                return Status.TIME_LIMIT;
            }
            if (elapsed.compareTo(nextTick) >= 0) {
                progress.accept(
                        new Progress(study.evaluations(), study.terms().search().budget(), study.best(), elapsed));
                nextTick = elapsed.plus(TICK);
            }
            boolean asking = worthAsking && crew.hasRoom();
            Optional<Crew.Report> report = crew.poll(asking || crew.isIdle() ? Duration.ZERO : TICK);
            if (report.isPresent()) {
                if (isSound(report.get(), evaluator)) {
                    record(report.get());
                }
                worthAsking = true;
            } else if (asking && !crew.hasFault()) {
                Optional<Trial> trial = study.exclusively(desk -> desk.ask(owner, Study.FOREVER));
                trial.ifPresent(crew::assign);
                worthAsking = trial.isPresent();
            } else if (crew.isIdle()) {
                if (!study.exclusively(Desk::awaitsRunners)) {
                    return study.exclusively(desk -> ending(desk.ledger()));
                }
                LockSupport.parkNanos(TICK.toNanos());
                worthAsking = true;
            }
        }
        return Status.INTERRUPTED;
    }

    private static Status ending(Ledger ledger) {
        if (!ledger.running().isEmpty()
                || ledger.results().evaluations() >= ledger.terms().search().budget()) {
            return Status.RUNNING;
        }
        return ledger.terms().aim().isPresent() ? Status.STABLE : Status.EXHAUSTED;
    }

    private boolean isStopped() {
        return Thread.currentThread().isInterrupted() || stop.getAsBoolean();
    }

    private void record(Crew.Report report) {
        Outcome outcome = report.outcome();
        study.exclusively(desk -> desk.report(report.trial(), outcome)).ifPresent(finished);
    }
}
