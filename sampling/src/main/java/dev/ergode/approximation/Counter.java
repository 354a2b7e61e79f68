package dev.ergode.approximation;

import dev.ergode.model.Batch;
import dev.ergode.model.InputException;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** One thread's evaluations of a potential, counted. */
final class Counter implements Batch, Lbfgs.Objective {
    private static final int TOGETHER = 8;

    long evaluations;
    private final Batch batch;
    private final Point[] points = new Point[TOGETHER];

    Counter(Potential potential) {
        InputException.require(
                potential.hasGradient() && potential.dimension() > 0,
                "this needs a model with parameters and a gradient");
        batch = potential.batch(Team.ALONE);
        Arrays.setAll(points, _ -> new Point(potential.dimension()));
    }

    @Override
    public void evaluate(Point[] given, int count) {
        evaluations += count;
        batch.evaluate(given, count);
    }

    @Override
    public double evaluate(double[] x, double[] gradient) {
        System.arraycopy(x, 0, points[0].position, 0, x.length);
        evaluate(points, 1);
        System.arraycopy(points[0].gradient, 0, gradient, 0, gradient.length);
        return points[0].value;
    }

    /** Has each of a row of points placed, and later read, both in order. Several share one read of the data. */
    void evaluateEach(int from, int to, ObjIntConsumer<double[]> place, ObjIntConsumer<Point> read) {
        for (int first = from; first < to; first += TOGETHER) {
            int count = Math.min(TOGETHER, to - first);
            for (int i = 0; i < count; i++) {
                place.accept(points[i].position, first + i);
            }
            evaluate(points, count);
            for (int i = 0; i < count; i++) {
                read.accept(points[i], first + i);
            }
        }
    }
}
