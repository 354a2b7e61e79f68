package dev.ergode.stan.passes;

import dev.ergode.stan.graph.Formula;

/** The order of the passes. */
public final class Passes {
    private Passes() {}

    public static Formula optimize(Formula traced) {
        Formula linear = new Flatten(new Simplify(traced).run()).run();
        Formula factored = Factor.applyTo(linear);
        return Squares.applyTo(factored);
    }
}
