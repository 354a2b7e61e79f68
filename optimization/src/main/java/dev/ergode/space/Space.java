package dev.ergode.space;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parameters to search over, and the linear constraints among them. It is checked when it is made. */
public record Space(List<Parameter> parameters, List<Constraint> constraints) {
    private static final int MOST_PARAMETERS = 1000;
    private static final int MOST_CONSTRAINTS = 1000;

    public Space {
        parameters = List.copyOf(parameters);
        constraints = List.copyOf(constraints);
        InputException.require(!parameters.isEmpty(), "the space has no parameters");
        InputException.require(
                parameters.size() <= MOST_PARAMETERS && constraints.size() <= MOST_CONSTRAINTS,
                "a space may have at most " + MOST_PARAMETERS + " parameters and " + MOST_CONSTRAINTS + " constraints");
        Map<String, Parameter> byName = new HashMap<>();
        for (Parameter parameter : parameters) {
            Parameter.require(
                    byName.put(parameter.name(), parameter) == null, parameter.name(), "is there twice; rename one");
        }
        for (Parameter parameter : parameters) {
            parameter.conditions().forEach((parent, values) -> checkCondition(parameter, parent, values, byName));
        }
        for (Constraint constraint : constraints) {
            constraint.coefficients().keySet().forEach(name -> checkConstrained(name, byName));
        }
        Cube _ = new Cube(parameters, constraints);
    }

    public static Space of(Parameter... parameters) {
        return new Space(List.of(parameters), List.of());
    }

    /** The real parameters x1, x2, …, each between the same bounds. */
    public static Space box(int dimension, double low, double high) {
        List<Parameter> parameters = new ArrayList<>();
        for (int i = 1; i <= dimension; i++) {
            parameters.add(Parameter.real("x" + i, low, high));
        }
        return new Space(parameters, List.of());
    }

    public static Space read(Path file) {
        return SpaceFile.read(file);
    }

    /** This space, with the constraint Σ coefficient · value ≤ bound. */
    public Space atMost(Map<String, ? extends Number> coefficients, double bound) {
        return with(Constraint.of(coefficients, bound, 1));
    }

    public Space atLeast(Map<String, ? extends Number> coefficients, double bound) {
        return with(Constraint.of(coefficients, bound, -1));
    }

    /** Whether the point obeys the constraints, and each value that it has for a parameter is one of that parameter's. */
    public boolean admits(Point point) {
        for (Parameter parameter : parameters) {
            if (point.has(parameter.name()) && !parameter.domain().contains(point.get(parameter.name()))) {
                return false;
            }
        }
        return constraints.stream().allMatch(constraint -> constraint.excess(point) <= 0);
    }

    public void requireAdmitted(Point point) {
        InputException.require(admits(point), point + " is outside the space's bounds or constraints");
    }

    private Space with(Constraint constraint) {
        List<Constraint> more = new ArrayList<>(constraints);
        more.add(constraint);
        return new Space(parameters, more);
    }

    private static void checkCondition(
            Parameter child, String parentName, Domain.Choices values, Map<String, Parameter> byName) {
        Parameter parent = find(parentName, byName, "the condition of parameter " + Words.quote(child.name()));
        String depends = "depends on " + Words.quote(parentName);
        Parameter.require(
                Double.isFinite(parent.domain().size()),
                child.name(),
                depends + ", which is real; a condition needs a choice or an integer");
        Parameter.require(!values.values().isEmpty(), child.name(), depends + ", but lists no value for it");
        for (Object value : values.values()) {
            Parameter.require(
                    parent.domain().contains(value),
                    child.name(),
                    depends + " being " + Words.quote(value.toString()) + ", which is not one of its values");
        }
    }

    private static void checkConstrained(String name, Map<String, Parameter> byName) {
        Parameter.require(
                find(name, byName, "a constraint").domain() instanceof Domain.Range,
                name,
                "is a choice, and cannot be in a constraint; give it bounds, or use \"when\"");
    }

    private static Parameter find(String name, Map<String, Parameter> byName, String user) {
        Parameter parameter = byName.get(name);
        if (parameter == null) {
            List<String> names = byName.keySet().stream().sorted().toList();
            throw new InputException(user + " names " + Words.quote(name) + ", which is not a parameter; "
                    + Words.suggestion(name, names).orElse("the parameters are " + Words.list(names)));
        }
        return parameter;
    }
}
