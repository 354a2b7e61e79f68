package dev.ergode.sampling;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import java.util.ArrayList;
import java.util.List;

/** Explains a potential's failures in terms of the user's own variables. */
final class Faults {
    private static final int GUESSES = 100;
    private static final int LISTED_VALUES = 6;

    /** No proper posterior of practical use reaches this far, and squares of it are still far from overflow. */
    private static final double RUNAWAY = 1e50;

    private static final double[] DIFFERENCE_STEPS = {1e-6, 1e-3, 1e-9, 1e-5};

    private static final double FAR = 1e6;
    private static final int MAX_PROBES = 10;

    private Faults() {}

    static void requireBounded(Potential potential, Point point, String hint) {
        for (int i = 0; i < point.dimension(); i++) {
            if (Math.abs(point.position[i]) > RUNAWAY) {
                throw improper(potential, point, i, hint);
            }
        }
    }

    /** A tuned chain that is far out may be on its way to infinity. It is if the density is no lower much further on. */
    static void requireDecaying(Potential potential, Point point, double temperature) {
        for (int i = 0, probes = 0; i < point.dimension() && probes < MAX_PROBES; i++) {
            if (Math.abs(point.position[i]) > FAR) {
                probes++;
                double[] further = point.position.clone();
                further[i] = Math.copySign(RUNAWAY, further[i]);
                if (potential.evaluate(further, new double[further.length]) / temperature < point.value + 1) {
                    throw improper(potential, point, i, "");
                }
            }
        }
    }

    /** Catches a gradient that is missing or grossly wrong: one that no step size confirms, along a random direction. */
    static void requireGradient(Potential potential, Batch batch, Point point, RandomStream random) {
        double[] direction = new double[point.dimension()];
        random.fillNormal(direction);
        double claimed = Kernels.best().dot(direction, point.gradient);
        double measured = Double.NaN;
        Point probe = new Point(point.dimension());
        for (double step : DIFFERENCE_STEPS) {
            probe.copyFrom(point);
            Kernels.best().axpy(step, direction, probe.position);
            batch.evaluate(probe);
            double ahead = probe.value;
            Kernels.best().axpy(-2 * step, direction, probe.position);
            batch.evaluate(probe);
            measured = (ahead - probe.value) / (2 * step);
            double rounding = 1e-12 * (1 + Math.abs(ahead)) / step;
            if (!Double.isFinite(measured) || Math.abs(measured - claimed) <= Math.abs(claimed) / 4 + rounding) {
                return;
            }
        }
        throw new SamplingException("the gradient does not match f: at " + place(potential, point)
                + " it gives a slope of " + Words.significant(claimed, 3) + " in a direction where f has one of "
                + Words.significant(measured, 3));
    }

    private static SamplingException improper(Potential potential, Point point, int coordinate, String hint) {
        return new SamplingException(
                "the density is probably improper in " + variablesMovedBy(potential, point, coordinate)
                        + ": a chain is running off to infinity, and has reached "
                        + Words.significant(point.position[coordinate], 2)
                        + ". Give it a proper prior or, if such values are real, rescale it" + hint);
    }

    /** The reported values need not match the coordinates one for one, so this finds those that depend on one. */
    private static String variablesMovedBy(Potential potential, Point point, int coordinate) {
        List<String> labels = potential.labels();
        double[] far = new double[labels.size()];
        double[] near = new double[labels.size()];
        double[] position = point.position.clone();
        potential.constrain(position, far);
        position[coordinate] = 0;
        potential.constrain(position, near);
        List<String> moved = new ArrayList<>();
        for (int i = 0; i < far.length; i++) {
            if (Double.compare(far[i], near[i]) != 0) {
                moved.add(labels.get(i));
            }
        }
        return moved.isEmpty() ? "coordinate " + (coordinate + 1) : Words.list(moved);
    }

    /** Says what is not finite at a point, and where that is. */
    static String describe(Potential potential, Point point) {
        return potential
                .explain(point.position)
                .flatMap(lines -> lines.lines().findFirst())
                .orElseGet(() -> outcome(potential, point));
    }

    /** Evaluates the point where the chain was told to start, or else at a random place where the potential is finite. */
    static void start(
            Potential potential, Settings settings, int chain, Batch batch, RandomStream random, Point point) {
        if (settings.starts.isEmpty()) {
            guess(potential, batch, random, point);
            return;
        }
        System.arraycopy(settings.startOf(chain), 0, point.position, 0, point.dimension());
        batch.evaluate(point);
        if (!point.isFinite()) {
            throw new SamplingException("chain " + (chain + 1) + " cannot start where it was told to: "
                    + potential.explain(point.position).orElseGet(() -> outcome(potential, point)));
        }
    }

    private static void guess(Potential potential, Batch batch, RandomStream random, Point last) {
        for (int attempt = 0; attempt < GUESSES; attempt++) {
            potential.guess(random, last.position);
            batch.evaluate(last);
            if (last.isFinite()) {
                return;
            }
        }
        String opening = "none of " + GUESSES + " random starting points is usable; at the last, ";
        throw new SamplingException(
                opening
                        + potential
                                .explain(last.position)
                                .orElseGet(
                                        () -> outcome(potential, last)
                                                + ". Give a starting point, or transform the variables so that all values are allowed"));
    }

    private static String outcome(Potential potential, Point point) {
        return (Double.isFinite(point.value) ? "the gradient is not finite" : "f is " + Words.decimals(point.value, 0))
                + " at " + place(potential, point);
    }

    private static String place(Potential potential, Point point) {
        List<String> labels = potential.labels();
        double[] values = new double[labels.size()];
        potential.constrain(point.position, values);
        List<String> shown = new ArrayList<>();
        for (int i = 0; i < Math.min(values.length, LISTED_VALUES); i++) {
            shown.add(labels.get(i) + " = " + Words.significant(values[i], 6));
        }
        return String.join(", ", shown) + (values.length > shown.size() ? ", ..." : "");
    }
}
