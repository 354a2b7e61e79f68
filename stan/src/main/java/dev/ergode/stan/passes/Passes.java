package dev.ergode.stan.passes;

import dev.ergode.stan.graph.Formula;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;

/** The order of the passes. */
public final class Passes {
    private Passes() {}

    public static Formula optimize(Formula traced) {
        return Squares.applyTo(tidy(traced));
    }

    /**
     * Takes each part from the queue, so that its memory is freed, and passes it on optimized. Parts whose sums of squares
     * shrink are joined, and shrink again together: that one comes last, and has all the inputs.
     */
    public static void optimize(Deque<Part> parts, int inputs, Consumer<Part> next) {
        List<Part> shrunk = new ArrayList<>();
        ForkJoinTask<Formula> ahead = tidyLater(parts.getFirst());
        while (!parts.isEmpty()) {
            Part part = parts.removeFirst();
            Formula tidy = ahead.join();
            // The next part is tidied on another core while this one is planned.
            ahead = parts.isEmpty() ? ahead : tidyLater(parts.getFirst());
            Formula shortened = Squares.applyTo(tidy);
            boolean remainder = parts.isEmpty() && !shrunk.isEmpty();
            if (shortened.graph().equals(tidy.graph()) && !remainder) {
                next.accept(new Part(tidy, part.inputs()));
            } else {
                shortened.graph().finish();
                shrunk.add(new Part(shortened, part.inputs()));
            }
        }
        if (!shrunk.isEmpty()) {
            Part joined = Part.sumOf(shrunk, inputs);
            next.accept(new Part(optimize(joined.formula()), joined.inputs()));
        }
    }

    private static ForkJoinTask<Formula> tidyLater(Part part) {
        return ForkJoinTask.adapt(() -> tidy(part.formula())).fork();
    }

    private static Formula tidy(Formula traced) {
        return Factor.applyTo(new Flatten(new Simplify(traced).run()).run());
    }
}
