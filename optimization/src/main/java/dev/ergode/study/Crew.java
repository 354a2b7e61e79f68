package dev.ergode.study;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The workers of one run, each evaluating on a thread of its own. Only the run's thread may call it. */
final class Crew {
    private final List<Evaluator.Worker> workers = new ArrayList<>();
    private final List<RuntimeException> faults = new ArrayList<>();
    private final Deque<Evaluator.Worker> idle;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("ergode-worker-", 1).daemon().factory());
    private final CompletionService<Report> reports = new ExecutorCompletionService<>(threads);

    record Report(Evaluator.Worker worker, int trial, Outcome outcome) {
        boolean hasValue() {
            return outcome.hasValue();
        }
    }

    Crew(int size, Supplier<Evaluator.Worker> hire) {
        while (workers.size() < size) {
            workers.add(hire.get());
        }
        idle = new ArrayDeque<>(workers);
    }

    boolean hasRoom() {
        return !idle.isEmpty();
    }

    boolean hasFault() {
        return !faults.isEmpty();
    }

    boolean isIdle() {
        return idle.size() == workers.size();
    }

    void assign(Trial trial) {
        Evaluator.Worker worker = idle.pop();
        Future<Report> _ = reports.submit(() -> {
            try {
                return new Report(worker, trial.number(), Outcome.of(worker.evaluate(trial), worker.gradient()));
            } catch (Evaluator.Failure | InterruptedException e) {
                return new Report(worker, trial.number(), Outcome.failure(String.valueOf(e.getMessage())));
            }
        });
    }

    /** The next evaluation to end within the time. There is none if its worker threw. */
    Optional<Report> poll(Duration patience) {
        try {
            Future<Report> ended = reports.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
            Optional<Report> report = ended == null ? Optional.empty() : Optional.of(ended.get());
            report.ifPresent(each -> idle.push(each.worker));
            return report;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException e) {
            faults.add(unwrapped(e.getCause()));
            return Optional.empty();
        }
    }

    /** Interrupts the evaluations under way, waits for them, and returns the reports that were not yet taken. */
    List<Report> dismiss() {
        threads.shutdownNow();
        threads.close();

        List<Report> left = new ArrayList<>();
        for (Future<Report> ended = reports.poll(); ended != null; ended = reports.poll()) {
            if (ended.state() == Future.State.SUCCESS) {
                left.add(ended.resultNow());
            } else if (ended.exceptionNow() instanceof RuntimeException fault) {
                faults.add(fault);
            }
        }
        return left;
    }

    /** Closes the workers, all at once since each may take a while, and returns what they threw. */
    List<RuntimeException> close() {
        List<Future<?>> closed = new ArrayList<>();
        try (ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor()) {
            workers.forEach(worker -> closed.add(closing.submit(worker::close)));
        }
        closed.stream()
                .filter(each -> each.state() == Future.State.FAILED)
                .forEach(each -> faults.add(unwrapped(each.exceptionNow())));
        return faults;
    }

    private static RuntimeException unwrapped(@Nullable Throwable thrown) {
        return switch (thrown) {
            case Error error -> throw error;
            case RuntimeException exception -> exception;
            case null, default -> new IllegalStateException(thrown);
        };
    }
}
