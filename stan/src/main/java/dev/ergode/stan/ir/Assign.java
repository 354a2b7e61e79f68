package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Stores a value in a variable, or in a part of one. */
public record Assign(Term target, Term source) implements Statement {
    @Override
    public Flow execute(Scope scope) {
        Variable variable = Objects.requireNonNull(target.variable());
        double mask = scope.maskFor(variable);
        if (target instanceof Index index) {
            index.assign(scope, source, mask);
        } else if (variable.type().isScalar()) {
            scope.numbers[variable.slot()] =
                    scope.graph.select(mask, source.number(scope), scope.numbers[variable.slot()]);
        } else {
            List<Tensor> values = source.value(scope).tensors();
            List<Tensor> places = target.value(scope).tensors();
            for (int t = 0; t < values.size(); t++) {
                Tensor place = places.get(t);
                store(
                        scope.graph,
                        mask,
                        fitting(target, place.shape, values.get(t), place),
                        0,
                        place.data,
                        0,
                        place.data.length);
            }
        }
        return Flow.NEXT;
    }

    /** A value's numbers, if it has the shape of its target; copied if they are those that will be overwritten. */
    @SuppressWarnings("ReferenceEquality")
    static double[] fitting(Term target, int[] shape, Tensor value, Tensor whole) {
        if (!Arrays.equals(shape, value.shape) && (value.data.length > 0 || Tensor.size(shape) > 0)) {
            String name = target.span.source.library ? "the result" : target.span.text();
            throw target.placed(Failure.mistake(name + " has " + Tensor.describe(shape)
                            + ", but the value assigned has " + Tensor.describe(value.shape))
                    .withFix("An assignment cannot change a size."));
        }
        return value.data == whole.data ? value.data.clone() : value.data;
    }

    static void store(Graph graph, double mask, double[] source, int from, double[] target, int to, int length) {
        if (mask == 1) {
            System.arraycopy(source, from, target, to, length);
        }
        for (int i = 0; mask != 1 && i < length; i++) {
            target[to + i] = graph.select(mask, source[from + i], target[to + i]);
        }
    }

    @Override
    public String toString() {
        return target + " = " + source;
    }
}
