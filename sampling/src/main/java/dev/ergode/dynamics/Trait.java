package dev.ergode.dynamics;

/** What the runner needs to know of a {@link Method}: the settings that it takes, and how it is warmed up. */
public enum Trait {
    /** It takes a count of steps. */
    STEPS,
    /** It takes a length. */
    LENGTH,
    /** It takes a friction. */
    FRICTION,
    /** It takes a {@link Scheme}. */
    SCHEME,
    /** Its trajectories end when they turn. So it can fit the metric itself, and only starts from a given step size. */
    TURNS,
    /** It reads no gradient, and learns the metric from its draws. */
    VALUES_ONLY,
    /** It only draws uniformly from a polytope, and has no metric. */
    UNIFORM,
    /** Its moves can bounce off a polytope's walls. */
    REFLECTS,
    /** After NUTS has fitted the metric, it keeps the rebalanced integrator. */
    REBALANCED,
    /** Its speed is fixed, so that it cannot turn in one dimension. */
    ISOKINETIC
}
