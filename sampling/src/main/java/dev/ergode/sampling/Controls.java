package dev.ergode.sampling;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How one call runs its chains. None of this changes the draws, and none of it is stored. */
record Controls(
        int threads,
        @Nullable Duration timeLimit,
        BooleanSupplier stop,
        Consumer<Progress> listener,
        @Nullable ChainExecutor executor) {
    static Controls defaults() {
        return new Controls(Runtime.getRuntime().availableProcessors(), null, () -> false, _ -> {}, null);
    }

    Controls withThreads(int count) {
        return new Controls(count, timeLimit, stop, listener, executor);
    }

    Controls withTimeLimit(Duration limit) {
        return new Controls(threads, limit, stop, listener, executor);
    }

    Controls withStop(BooleanSupplier condition) {
        return new Controls(threads, timeLimit, condition, listener, executor);
    }

    Controls withListener(Consumer<Progress> other) {
        return new Controls(threads, timeLimit, stop, other, executor);
    }

    Controls withExecutor(ChainExecutor other) {
        return new Controls(threads, timeLimit, stop, listener, other);
    }
}
