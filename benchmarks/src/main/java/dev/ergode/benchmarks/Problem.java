package dev.ergode.benchmarks;

import dev.ergode.numerics.RandomStream;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.util.function.ToDoubleFunction;

/**
 * A problem to minimise.
 *
 * @param regret the true value less the minimum, or NaN where an evaluation fails
 * @param noise the sd of what is added to each evaluation
 * @param floor a regret below which further digits count for nothing
 */
record Problem(String name, Space space, int budget, ToDoubleFunction<Point> regret, double noise, double floor) {
    Problem(String name, Space space, int budget, ToDoubleFunction<Point> regret) {
        this(name, space, budget, regret, 0, 1e-3);
    }

    Problem withNoise(double sd) {
        return new Problem(name, space, budget, regret, sd, floor);
    }

    /** What an optimizer sees. The offset keeps it from profiting from a minimum of 0. */
    double observe(double trueRegret, RandomStream random) {
        return 7 + trueRegret + noise * random.normal();
    }
}
