package dev.ergode.posterior;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.numerics.RandomStream;
import dev.ergode.search.LatinHypercube;
import dev.ergode.space.Domain;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A space as a normalised density. A <i>position</i> has a coordinate for each parameter that is not fixed, in units of its range. */
public final class Prior {
    private static final int MOST_DIMENSIONS = 30;
    private static final int VOLUME_DRAWS = 200_000;
    private static final int FEWEST_HITS = 20;
    private static final double NEAR_BOUND = 0.1;

    private final Space space;
    private final List<Parameter> free;
    private final Margin[] margins;
    private final double logMass;
    private final double logMassError;

    /** Refuses a space that is no density on real numbers. */
    public Prior(Space space) {
        this.space = space;
        free = space.parameters().stream()
                .filter(parameter -> parameter.domain().size() > 1)
                .toList();
        for (Parameter parameter : space.parameters()) {
            InputException.require(
                    parameter.conditions().isEmpty()
                            && (!free.contains(parameter)
                                    || Double.isInfinite(parameter.domain().size())),
                    "infer needs plain real parameters, and " + Words.quote(parameter.name())
                            + " is not one; fix it, and compare the evidence of a run for each of its values");
        }
        InputException.require(!free.isEmpty(), "infer needs a parameter that is not fixed");
        InputException.require(
                free.size() <= MOST_DIMENSIONS,
                "infer takes at most " + MOST_DIMENSIONS + " parameters that are not fixed, and the space has "
                        + free.size());
        margins = free.stream().map(Margin::of).toArray(Margin[]::new);

        double share = space.constraints().isEmpty() ? 1 : admittedShare();
        logMass = Math.log(share)
                + Arrays.stream(margins).mapToDouble(Margin::logMass).sum();
        logMassError = Math.sqrt((1 - share) / (share * VOLUME_DRAWS));
    }

    private double admittedShare() {
        RandomStream random = RandomStream.of(0);
        long hits = IntStream.range(0, VOLUME_DRAWS)
                .filter(_ -> admits(anywhere(random)))
                .count();
        InputException.require(
                hits >= FEWEST_HITS,
                "the constraints leave under a ten-thousandth of the prior. Narrow the bounds, or solve an equality for"
                        + " one of its parameters in the program");
        return (double) hits / VOLUME_DRAWS;
    }

    int dimension() {
        return margins.length;
    }

    Margin margin(int axis) {
        return margins[axis];
    }

    double[] medians() {
        return Arrays.stream(margins)
                .mapToDouble(margin -> margin.quantile(0.5))
                .toArray();
    }

    /** Pulls a point that is out of bounds back, as a normal would whose sd is this share of each scale. */
    void addSprings(dev.ergode.model.Point point, double[] scales, double give) {
        for (int j = 0; j < margins.length; j++) {
            double stretch = (point.position[j] - margins[j].within(point.position[j])) / (give * scales[j]);
            point.value += stretch * stretch / 2;
            point.gradient[j] += stretch / (give * scales[j]);
        }
    }

    String name(int axis) {
        return free.get(axis).name();
    }

    /** Minus the log density at a position that it admits. */
    public double energy(double[] position) {
        double energy = logMass;
        for (int axis = 0; axis < margins.length; axis++) {
            energy += margins[axis].energy(position[axis]);
        }
        return energy;
    }

    /** The share that constraints leave is only estimated. */
    double logMassError() {
        return logMassError;
    }

    boolean admits(double[] position) {
        for (int axis = 0; axis < margins.length; axis++) {
            if (!(position[axis] >= margins[axis].low() && position[axis] <= margins[axis].high())) {
                return false;
            }
        }
        if (space.constraints().isEmpty()) {
            return true;
        }
        Point point = point(position);
        return space.constraints().stream().allMatch(constraint -> constraint.excess(point) <= 0);
    }

    /** The parameters that are not fixed, on their own scales. */
    public double[] values(double[] position) {
        double[] values = new double[position.length];
        for (int axis = 0; axis < values.length; axis++) {
            Domain.Range range = (Domain.Range) free.get(axis).domain();
            double unit = position[axis];
            values[axis] = unit >= 0 && unit <= 1
                    ? (double) range.valueAt(unit)
                    : range.low() + unit * (range.high() - range.low());
        }
        return values;
    }

    public Point point(double[] position) {
        double[] values = values(position);
        Map<String, Object> named = new LinkedHashMap<>();
        int axis = 0;
        for (Parameter parameter : space.parameters()) {
            Domain domain = parameter.domain();
            named.put(parameter.name(), domain.size() > 1 ? (Object) values[axis++] : domain.valueAt(0));
        }
        return new Point(named);
    }

    /** There is none for a point that lacks a parameter, has another fixed value, or has no prior density. */
    public Optional<double[]> position(Point point) {
        for (Parameter parameter : space.parameters()) {
            boolean fits = point.has(parameter.name())
                    ? !Double.isNaN(parameter.domain().unitOf(point.get(parameter.name())))
                    : !free.contains(parameter);
            if (!fits) {
                return Optional.empty();
            }
        }
        return Optional.of(free.stream()
                        .mapToDouble(parameter -> parameter.domain().unitOf(point.get(parameter.name())))
                        .toArray())
                .filter(this::admits);
    }

    /** A Latin hypercube of this middle share of its quantiles. */
    List<double[]> design(int count, double share, RandomStream random) {
        double[][] positions = new double[count][margins.length];
        for (int axis = 0; axis < margins.length; axis++) {
            double[] units = LatinHypercube.axis(count, random, random::uniform);
            for (int i = 0; i < count; i++) {
                positions[i][axis] = margins[axis].quantile(0.5 + share * (units[i] - 0.5));
            }
        }
        for (int i = 0; i < count; i++) {
            while (!admits(positions[i])) {
                positions[i] = anywhere(random);
            }
        }
        return List.of(positions);
    }

    /** For each bound that a position is near, the same at the opposite bound: the mass of an angle goes on there. */
    Stream<double[]> wrapped(double[] position) {
        return IntStream.range(0, margins.length)
                .filter(axis -> free.get(axis).prior().isEmpty() && Math.abs(position[axis] - 0.5) > 0.5 - NEAR_BOUND)
                .mapToObj(axis -> {
                    double[] opposite = position.clone();
                    opposite[axis] = position[axis] < 0.5 ? 1 : 0;
                    return opposite;
                })
                .filter(this::admits);
    }

    private double[] anywhere(RandomStream random) {
        return Arrays.stream(margins)
                .mapToDouble(margin -> margin.quantile(random.uniform()))
                .toArray();
    }
}
