package dev.ergode.approximation;

import dev.ergode.model.Batch;
import dev.ergode.model.InputException;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Team;

/** One thread's evaluations of a potential, counted. */
final class Counter implements Batch, Lbfgs.Objective {
    long evaluations;
    private final Batch batch;
    private final Point point;

    Counter(Potential potential) {
        InputException.require(
                potential.hasGradient() && potential.dimension() > 0,
                "this needs a model with parameters and a gradient");
        batch = potential.batch(Team.ALONE);
        point = new Point(potential.dimension());
    }

    @Override
    public void evaluate(Point[] points, int count) {
        evaluations += count;
        batch.evaluate(points, count);
    }

    @Override
    public double evaluate(double[] x, double[] gradient) {
        double value = value(x);
        System.arraycopy(point.gradient, 0, gradient, 0, gradient.length);
        return value;
    }

    double value(double[] x) {
        System.arraycopy(x, 0, point.position, 0, x.length);
        evaluate(point);
        return point.value;
    }
}
