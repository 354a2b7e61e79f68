package dev.ergode.space;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.numerics.RandomStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A space as the unit cube, with an axis for each parameter. A <i>snapped</i> position has each integer and choice at
 * the middle of its cell, and each fixed or inactive parameter at {@link #MIDDLE}: so a point has just one.
 */
public final class Cube {
    public static final double MIDDLE = 0.5;

    private static final int MOST_FEATURES = 2000;

    // Two choices then lie at the same distance as the ends of a range.
    private static final double INDICATOR = Math.sqrt(0.5);

    private final List<Parameter> parameters;
    private final Domain[] domains;
    /** The axes, each after those that it depends on. */
    private final int[] order;

    private final Map<String, Integer> axes = new HashMap<>();
    private final int[] firstFeature;
    private final int features;
    private final Inequalities inequalities;

    public Cube(Space space) {
        this(space.parameters(), space.constraints());
    }

    Cube(List<Parameter> parameters, List<Constraint> constraints) {
        this.parameters = parameters;
        domains = parameters.stream().map(Parameter::domain).toArray(Domain[]::new);
        firstFeature = new int[domains.length];
        int count = 0;
        for (int axis = 0; axis < domains.length; axis++) {
            axes.put(parameters.get(axis).name(), axis);
            firstFeature[axis] = count;
            count += isFixed(axis) ? 0 : hasIndicators(axis) ? (int) domains[axis].size() : 1;
        }
        features = count;
        InputException.require(
                features <= MOST_FEATURES, "a space may have at most " + MOST_FEATURES + " ranges and choices in all");
        order = parentsFirst();
        inequalities = new Inequalities(this, constraints);
    }

    public int dimension() {
        return domains.length;
    }

    public Domain domain(int axis) {
        return domains[axis];
    }

    public boolean isFixed(int axis) {
        return domains[axis].size() == 1;
    }

    /** Whether the axis is a range with more than one value, so that a small step along it is a small change. */
    public boolean isOrdered(int axis) {
        return domains[axis] instanceof Domain.Range && !isFixed(axis);
    }

    public boolean isReal(int axis) {
        return Double.isInfinite(domains[axis].size());
    }

    /** Snaps the position, in place and into the cube, and returns it. */
    public double[] snap(double[] position) {
        for (int axis = 0; axis < position.length; axis++) {
            position[axis] = isReal(axis)
                    ? Math.clamp(position[axis], 0, 1)
                    : domains[axis].unitOf(domains[axis].valueAt(position[axis]));
        }
        boolean[] active = active(position);
        for (int axis = 0; axis < position.length; axis++) {
            position[axis] = active[axis] ? position[axis] : MIDDLE;
        }
        return position;
    }

    public boolean[] active(double[] position) {
        boolean[] active = new boolean[domains.length];
        for (int axis : order) {
            active[axis] = true;
            Map<String, Domain.Choices> conditions = parameters.get(axis).conditions();
            if (!conditions.isEmpty()) {
                for (Map.Entry<String, Domain.Choices> condition : conditions.entrySet()) {
                    int parent = axis(condition.getKey());
                    active[axis] &=
                            active[parent] && condition.getValue().contains(domains[parent].valueAt(position[parent]));
                }
            }
        }
        return active;
    }

    public Point point(double[] position) {
        boolean[] active = active(position);
        Map<String, Object> values = new LinkedHashMap<>();
        for (int axis = 0; axis < domains.length; axis++) {
            if (active[axis]) {
                values.put(parameters.get(axis).name(), domains[axis].valueAt(position[axis]));
            }
        }
        return new Point(values);
    }

    /**
     * Where a point lies, which is outside the cube if it is out of bounds; nowhere if it has a choice that the space
     * lacks. A parameter that the point lacks is put in the middle.
     */
    public Optional<double[]> position(Point point) {
        double[] position = new double[domains.length];
        for (int axis = 0; axis < domains.length; axis++) {
            Object value = point.values().get(parameters.get(axis).name());
            position[axis] = value == null ? MIDDLE : domains[axis].unitOf(value);
        }
        boolean[] active = active(position);
        for (int axis = 0; axis < domains.length; axis++) {
            position[axis] = active[axis] ? position[axis] : MIDDLE;
        }
        return Arrays.stream(position).allMatch(Double::isFinite) ? Optional.of(position) : Optional.empty();
    }

    /**
     * A point from elsewhere as this space would give it: in its order and types, with its fixed values, and without what
     * is inactive. Numbers may be out of bounds; anything else that does not fit is refused.
     */
    public Point typed(Point point) {
        for (String name : point.values().keySet()) {
            Parameter.require(axis(name) >= 0, name, "is not in the space; add it, with equal bounds to keep it fixed");
        }
        Object[] values = new Object[domains.length];
        for (int axis : order) {
            Parameter parameter = parameters.get(axis);
            boolean active = parameter.conditions().entrySet().stream().allMatch(condition -> {
                Object parent = values[axis(condition.getKey())];
                return parent != null && condition.getValue().contains(parent);
            });
            if (active) {
                Parameter.require(point.has(parameter.name()) || isFixed(axis), parameter.name(), "has no value");
                values[axis] = point.has(parameter.name())
                        ? parameter.typed(point.get(parameter.name()))
                        : domains[axis].valueAt(MIDDLE);
            }
        }
        Map<String, Object> named = new LinkedHashMap<>();
        for (int axis = 0; axis < values.length; axis++) {
            if (values[axis] != null) {
                named.put(parameters.get(axis).name(), values[axis]);
            }
        }
        return new Point(named);
    }

    /** The inputs of a model: one for each ordered axis or pair of choices, and one for each of more choices. */
    public int features() {
        return features;
    }

    /** The feature that equals an ordered axis. */
    public int feature(int axis) {
        return firstFeature[axis];
    }

    public double[] features(double[] position) {
        double[] values = new double[features];
        boolean[] active = active(position);
        for (int axis = 0; axis < domains.length; axis++) {
            if (isOrdered(axis)) {
                values[firstFeature[axis]] = position[axis];
            } else if (!isFixed(axis) && domains[axis] instanceof Domain.Choices choices) {
                int index = choices.indexAt(position[axis]);
                if (!hasIndicators(axis)) {
                    values[firstFeature[axis]] = active[axis] ? index : MIDDLE;
                } else if (active[axis]) {
                    values[firstFeature[axis] + index] = INDICATOR;
                }
            }
        }
        return values;
    }

    public Inequalities inequalities() {
        return inequalities;
    }

    /** A snapped position, uniform over the cube. */
    double[] anywhere(RandomStream random) {
        double[] position = new double[domains.length];
        Arrays.setAll(position, _ -> random.uniform());
        return snap(position);
    }

    boolean isConditional(int axis) {
        return !parameters.get(axis).conditions().isEmpty();
    }

    int axis(String name) {
        return axes.getOrDefault(name, -1);
    }

    /** The axes, each after those that it depends on. */
    int[] order() {
        return order.clone();
    }

    private boolean hasIndicators(int axis) {
        return domains[axis] instanceof Domain.Choices && domains[axis].size() > 2;
    }

    private int[] parentsFirst() {
        Map<String, Integer> placed = new LinkedHashMap<>();
        List<Parameter> waiting = new ArrayList<>(parameters);
        while (!waiting.isEmpty()) {
            int before = placed.size();
            for (Parameter parameter : waiting) {
                if (placed.keySet().containsAll(parameter.conditions().keySet())) {
                    placed.put(parameter.name(), axis(parameter.name()));
                }
            }
            waiting.removeIf(parameter -> placed.containsKey(parameter.name()));
            if (placed.size() == before) {
                throw new InputException("the conditions of "
                        + Words.list(waiting.stream()
                                .map(parameter -> Words.quote(parameter.name()))
                                .toList())
                        + " depend on each other in a circle; remove one \"when\"");
            }
        }
        return placed.values().stream().mapToInt(Integer::intValue).toArray();
    }
}
