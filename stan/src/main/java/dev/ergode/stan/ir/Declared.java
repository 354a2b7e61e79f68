package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.syntax.Declarable;
import dev.ergode.stan.syntax.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type with its sizes and its constraint: an array, perhaps of no dimensions, of tuples or else of one kind.
 *
 * @param kind null for a tuple
 * @param sizes the array's, then the kind's own
 */
public record Declared(
        Type type,
        @Nullable Declarable kind,
        List<Term> sizes,
        List<Declared> members,
        Constraint constraint,
        Span span) {
    /**
     * The library's functions for a constraint, and their arguments after the value.
     *
     * @param bounds by name, in the order in which the functions take them
     */
    public record Constraint(
            Map<String, Term> bounds,
            @Nullable Procedure check,
            @Nullable Procedure constrain,
            @Nullable Procedure unconstrain) {
        public static final Constraint NONE = new Constraint(Map.of(), null, null, null);
    }

    static double unset(Type type) {
        return type.base == Type.Base.INT ? Integer.MIN_VALUE : Double.NaN;
    }

    /** For a tuple, just the array's dimensions. */
    public int[] shape(Scope scope) {
        int[] shape = new int[sizes.size()];
        for (int d = 0; d < shape.length; d++) {
            shape[d] = sizes.get(d).integer(scope);
            if (shape[d] < 0) {
                throw sizes.get(d)
                        .placed(Failure.mistake(
                                shape[d] == Integer.MIN_VALUE
                                        ? "this size is an int that was never set"
                                        : "this size is " + shape[d] + ", but cannot be negative"));
            }
        }
        try {
            Tensor.size(shape);
        } catch (Failure e) {
            throw span.source.library ? e : e.at(span);
        }
        return shape;
    }

    /** A value of this type that has not been set. */
    public Value allocate(Scope scope) {
        return allocate(scope, new int[0]);
    }

    /** The same, for each element of an array. */
    public Value allocate(Scope scope, int[] outer) {
        int[] shape = Tensor.concat(outer, shape(scope));
        return kind != null
                ? Tensor.filled(shape, unset(type))
                : new Tuple(members.stream()
                        .map(member -> member.allocate(scope, shape))
                        .toList());
    }

    /** A bound's numbers, which repeat as often as the value needs. */
    public double[] bound(Scope scope, String name, int[] shape) {
        Term term = Objects.requireNonNull(constraint.bounds.get(name));
        Tensor bound = term.tensor(scope);
        int outer = shape.length - bound.shape.length;
        if (outer < 0 || !Arrays.equals(bound.shape, Arrays.copyOfRange(shape, outer, shape.length))) {
            throw term.placed(Failure.mistake("this bound has " + Tensor.describe(bound.shape)
                    + ", but its variable has " + Tensor.describe(shape)));
        }
        return bound.data;
    }

    /** Rejects a value that breaks the constraint. The failure has no place yet. */
    public void validate(Scope scope, Value value, String name) {
        if (value instanceof Tuple tuple) {
            for (int i = 0; i < members.size(); i++) {
                members.get(i).validate(scope, tuple.members().get(i), name + "." + (i + 1));
            }
            return;
        }
        Tensor tensor = (Tensor) value;
        Trace trace = scope.run.trace;
        for (String side : constraint.bounds.keySet()) {
            boolean lower = side.equals("lower");
            double[] bounds = bound(scope, side, tensor.shape);
            for (int i = 0; i < tensor.data.length && (lower || side.equals("upper")); i++) {
                double x = tensor.data[i];
                double bound = bounds[i % bounds.length];
                if (trace.fails(lower ? scope.graph.lessOrEqual(bound, x) : scope.graph.lessOrEqual(x, bound))) {
                    double found = trace.sweep.value(x);
                    throw Failure.rejection(name + Tensor.indexes(tensor.shape, i) + " is " + Tensor.show(found)
                                    + ", but is declared with " + side + "=" + Tensor.show(trace.sweep.value(bound)))
                            .withFix(Graph.same(found, unset(type)) ? "Is it ever given a value?" : "");
                }
            }
        }
        if (constraint.check != null) {
            checkEach(scope, constraint.check, tensor, tensor.shape.length - Objects.requireNonNull(kind).rank, name);
        }
    }

    /** Runs a library check on each element of an array of this many dimensions. */
    static void checkEach(Scope scope, Procedure check, Tensor tensor, int depth, String name) {
        int[] outer = Arrays.copyOf(tensor.shape, depth);
        Site site = new Site(scope, List.of(), false);
        for (int i = 0, count = Tensor.size(outer); i < count; i++) {
            try {
                check.call(site, depth == 0 ? tensor : tensor.element(i, depth));
            } catch (Failure e) {
                throw e.about(name + Tensor.indexes(outer, i) + " is not a valid " + check.name.replace("_check__", "")
                        + ": ");
            }
        }
    }

    @Override
    public String toString() {
        return (kind == null ? "tuple" + members : kind.toString())
                + (constraint.bounds.isEmpty() ? "" : constraint.bounds)
                + (sizes.isEmpty() ? "" : sizes);
    }
}
