package dev.ergode.stan.code;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Team;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Sweep;
import dev.ergode.stan.graph.Trace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's evaluator of a routine, at one point or at several together. The usual path allocates nothing. */
public final class Evaluation {
    private static final int SHORT = 64;

    private final Routine routine;
    private final Step[] steps;
    private final int[] outputSlots;
    private final double[] outputs;
    private final Frame[] frames;
    private final double[][] points;
    /** For each point, its exact trace if the plan does not hold there. */
    private final @Nullable Exact[] exact;

    private final boolean[] rejected;
    private int count;
    private @Nullable Sweep careful;
    private int[] neededNodes = {};

    @SuppressWarnings("ArrayRecordComponent")
    private record Exact(Trace trace, double[] results) {}

    public Evaluation(Routine routine, int capacity) {
        this(routine, capacity, Team.ALONE);
    }

    /** The team shares out the parts of a long sum. */
    public Evaluation(Routine routine, int capacity, Team team) {
        Compiled plan = routine.compiled;
        this.routine = routine;
        steps = plan == null ? new Step[0] : plan.steps(capacity, team);
        outputSlots = plan == null ? new int[0] : plan.outputSlots();
        outputs = plan == null ? new double[0] : plan.outputs();
        frames = new Frame[plan == null ? 0 : capacity];
        for (int i = 0; plan != null && i < capacity; i++) {
            frames[i] = plan.newFrame();
        }
        points = new double[capacity][];
        exact = new Exact[capacity];
        rejected = new boolean[capacity];
    }

    /** The array must stay as it is until its gradients have been taken. */
    public void set(int point, double[] inputs) {
        points[point] = inputs;
    }

    /** Computes the results at the first points. Throws a {@link Failure} that is fatal, and notes any other. */
    public void forward(int pointCount) {
        count = pointCount;
        if (frames.length > 0) {
            for (int p = 0; p < count; p++) {
                copy(points[p], 0, frames[p].values, Planner.FIRST_INPUT, points[p].length);
            }
            runForwards();
        }
        for (int p = 0; p < count; p++) {
            exact[p] = null;
            if (frames.length > 0 && compiled(p, outputs.length - 1) == 0) {
                rejected[p] = compiled(p, outputs.length - 2) != 0;
            } else {
                retrace(p);
            }
        }
    }

    /** A short arraycopy is a masked vector move, and a load that follows one waits for it to reach the cache. */
    private static void copy(double[] from, int first, double[] to, int at, int length) {
        if (length > SHORT) {
            System.arraycopy(from, first, to, at, length);
            return;
        }
        for (int i = 0; i < length; i++) {
            to[at + i] = from[first + i];
        }
    }

    private void runForwards() {
        for (Step step : steps) {
            if (count == 1) {
                step.forward(frames[0]);
            } else {
                step.forward(frames, count);
            }
        }
    }

    private void retrace(int point) {
        Trace trace = new Trace(false, points[point]);
        try {
            exact[point] = new Exact(trace, routine.body.run(trace, trace.graph.inputs(points[point].length)));
            rejected[point] = false;
        } catch (Failure e) {
            if (e.isFatal()) {
                throw e;
            }
            rejected[point] = true;
        }
    }

    private double compiled(int point, int output) {
        return outputSlots[output] < 0 ? outputs[output] : frames[point].values[outputSlots[output]];
    }

    /** NaN if the point was rejected. */
    public double value(int point, int result) {
        Exact traced = exact[point];
        return rejected[point]
                ? Double.NaN
                : traced == null ? compiled(point, result) : traced.trace.sweep.value(traced.results[result]);
    }

    /** Writes the first results at a point. */
    public void values(int point, double[] results, int length) {
        boolean usual = !rejected[point] && exact[point] == null;
        double[] values = usual ? frames[point].values : results;
        for (int i = 0; i < length; i++) {
            results[i] = usual && outputSlots[i] >= 0 ? values[outputSlots[i]] : value(point, i);
        }
    }

    /** Differentiates one result at all the points. */
    public void backward(int result) {
        if (frames.length == 0) {
            return;
        }
        for (int p = 0; p < count; p++) {
            Arrays.fill(frames[p].adjoints, 0);
            frames[p].adjoints[Math.max(0, outputSlots[result])] = 1;
        }
        for (int s = steps.length - 1; s >= 0; s--) {
            if (count == 1) {
                steps[s].backward(frames[0]);
            } else {
                steps[s].backward(frames, count);
            }
        }
    }

    /** Follows {@link #backward}: writes the derivatives by as many inputs as the array has room for. */
    public void gradient(int point, int result, double[] gradient) {
        Exact traced = exact[point];
        if (!Double.isFinite(value(point, result))) {
            Arrays.fill(gradient, Double.NaN);
        } else if (traced != null) {
            traced.trace.sweep.differentiate(traced.results[result], gradient);
        } else {
            copy(frames[point].adjoints, Planner.FIRST_INPUT, gradient, 0, gradient.length);
            if (!isFinite(gradient)) {
                sweepCarefully(point, result, gradient);
            }
        }
    }

    private static boolean isFinite(double[] numbers) {
        if (numbers.length > SHORT) {
            return Double.isFinite(Kernels.best().dot(numbers, numbers));
        }
        for (double number : numbers) {
            if (!Double.isFinite(number)) {
                return false;
            }
        }
        return true;
    }

    /** Compiled code multiplies 0 by infinity after an underflow or an overflow. */
    private void sweepCarefully(int point, int result, double[] gradient) {
        Formula formula = routine.formula();
        if (careful == null) {
            careful = new Sweep(formula.graph(), points[point]);
            neededNodes = formula.needed();
        }
        careful.run(points[point], neededNodes);
        careful.differentiate(formula.outputs()[result], gradient);
    }
}
