package dev.ergode.sampling;

import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import java.util.ArrayList;
import java.util.List;

/** Explains a potential's failures in terms of the user's own variables. */
final class Faults {
    private static final int LISTED_VALUES = 6;

    /** No proper posterior of practical use reaches this far, and squares of it are still far from overflow. */
    private static final double RUNAWAY = 1e50;

    private Faults() {}

    static void requireBounded(Potential potential, Point point) {
        for (int i = 0; i < point.dimension(); i++) {
            if (Math.abs(point.position[i]) > RUNAWAY) {
                throw new SamplingException("the density is probably improper in "
                        + variablesMovedBy(potential, point, i) + ": a chain ran off past "
                        + Words.significant(Math.copySign(RUNAWAY, point.position[i]), 1)
                        + ". Give it a proper prior or, if such values are real, rescale it");
            }
        }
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
        List<String> labels = potential.labels();
        double[] values = new double[labels.size()];
        potential.constrain(point.position, values);
        List<String> shown = new ArrayList<>();
        for (int i = 0; i < Math.min(values.length, LISTED_VALUES); i++) {
            shown.add(labels.get(i) + " = " + Words.significant(values[i], 6));
        }
        return (Double.isFinite(point.value) ? "the gradient is not finite" : "f is " + Words.decimals(point.value, 0))
                + " at " + String.join(", ", shown) + (values.length > shown.size() ? ", ..." : "");
    }
}
