package dev.ergode.study;

import dev.ergode.model.InputException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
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

    /** Returns the study's status, which is still RUNNING if others hold its last trials. */
    public Status runOn(Evaluator evaluator) {
        InputException.require(study.terms().search().budget() > 0, NO_BUDGET);
        Map<String, Object> description = new LinkedHashMap<>(evaluator.description());
        description.put("workers", workers);
        String owner = Desk.newRunner();
        Crew crew = new Crew(workers, () -> evaluator.worker(study.space(), study.folder()));
        Runnable leave = study.exclusively(desk -> {
            desk.note(Ledger.EVALUATOR, description);
            desk.note(Ledger.STATUS, Status.RUNNING.toString());
            return desk.store().enlist(owner);
        });
        Status ending;
        try {
            ending = drive(crew, owner);
        } finally {
            try {
                // A value that came at the last moment is kept. A failure may be due to the stop, and is not.
                crew.dismiss().stream().filter(Crew.Report::hasValue).forEach(this::record);
            } finally {
                synchronized (study) {
                    leave.run();
                }
            }
        }
        study.change(desk -> desk.note(Ledger.STATUS, ending.toString()));
        study.close();
        return study.status();
    }

    private Status drive(Crew crew, String owner) {
        long began = System.nanoTime();
        Duration nextTick = Duration.ZERO;
        boolean worthAsking = true;
        while (!isStopped()) {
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
                if (report.get().hasValue() || !isStopped()) {
                    record(report.get());
                }
                worthAsking = true;
            } else if (asking) {
                Optional<Trial> trial = study.exclusively(desk -> desk.ask(owner, Study.FOREVER));
                trial.ifPresent(crew::assign);
                worthAsking = trial.isPresent();
            } else if (crew.isIdle()) {
                return study.exclusively(desk -> isExhausted(desk.ledger())) ? Status.EXHAUSTED : Status.RUNNING;
            }
        }
        return Status.INTERRUPTED;
    }

    private static boolean isExhausted(Ledger ledger) {
        return ledger.running().isEmpty()
                && ledger.results().evaluations() < ledger.terms().search().budget();
    }

    private boolean isStopped() {
        return Thread.currentThread().isInterrupted() || stop.getAsBoolean();
    }

    private void record(Crew.Report report) {
        finished.accept(
                report.failure().isEmpty()
                        ? study.tell(report.trial(), report.value())
                        : study.fail(report.trial(), report.failure()));
    }
}
