package dev.ergode.dynamics;

import dev.ergode.model.Point;
import dev.ergode.model.Walls;
import dev.ergode.numerics.RandomStream;

/** A kernel for uniform draws from a round polytope. It needs no gradient, so all of a transition happens as it begins. */
abstract sealed class UniformWalk implements Kernel permits Billiard, HitAndRun, BallWalk {
    private final Point point;
    private Transition transition = Transition.NONE;

    UniformWalk(Walls walls) {
        point = new Point(walls.dimension());
    }

    /** Moves a position that is inside as far as one draw does. Only the ball walk has a step size. */
    public abstract Transition walk(double[] position, double stepSize, RandomStream random);

    static Transition transition(double acceptance, double stepSize, int steps) {
        return new Transition(acceptance, stepSize, 0, steps, false, acceptance > 0, 0, 0, 0);
    }

    @Override
    public final void begin(Point from, Geometry metric, double stepSize, RandomStream random) {
        point.copyFrom(from);
        transition = walk(point.position, stepSize, random);
    }

    @Override
    public final Point pending() {
        return point;
    }

    @Override
    public final boolean advance() {
        return true;
    }

    @Override
    public final Transition finish(Point to) {
        to.copyFrom(point);
        return transition;
    }
}
