package dev.ergode.stan.solve;

import dev.ergode.stan.graph.Failure;

/** How closely a solver must work, and for how many steps it may. */
public record Tolerances(double relative, double absolute, double maxSteps) {
    public Tolerances {
        if (!(relative > 0 && absolute > 0 && maxSteps >= 1)) {
            throw Failure.mistake("the tolerances and the number of steps must be positive");
        }
    }

    String name() {
        return relative + " " + absolute + " " + maxSteps;
    }
}
