package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.syntax.Declarable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Maps between a declared variable and its unconstrained numbers, in Stan's order: matrices and arrays of tuples by columns, other arrays by rows. */
public final class Transforms {
    private final Scope scope;
    private final Site site;

    public Transforms(Scope scope) {
        this.scope = scope;
        this.site = new Site(scope, List.of(), false);
    }

    public int freeSize(Declared declared) {
        int[] shape = declared.shape(scope);
        long each = 0;
        for (Declared member : declared.members()) {
            each += freeSize(member);
        }
        each += declared.kind() == null ? 0 : Tensor.size(freeShape(declared, shape));
        return Tensor.size(new int[] {Tensor.size(outer(declared, shape)), (int) Math.min(each, Integer.MAX_VALUE)});
    }

    private static int[] outer(Declared declared, int[] shape) {
        return Arrays.copyOf(shape, declared.type().arrays);
    }

    private static int[] inner(Declared declared, int[] shape) {
        return Arrays.copyOfRange(shape, declared.type().arrays, shape.length);
    }

    private static int[] freeShape(Declared declared, int[] shape) {
        int[] free = Objects.requireNonNull(declared.kind()).freeShape(inner(declared, shape));
        for (int size : free) {
            if (size < 0) {
                throw Failure.mistake(
                                "a " + declared.kind() + " cannot have " + Tensor.describe(inner(declared, shape)))
                        .at(declared.span());
            }
        }
        return free;
    }

    /** Takes the next unconstrained numbers, and adds the log Jacobian to the target. */
    public Value constrain(Declared declared, DoubleSupplier free) {
        int[] shape = declared.shape(scope);
        int[] outer = outer(declared, shape);
        Declarable kind = declared.kind();
        if (kind != null && !kind.isStructured()) {
            Tensor values = Tensor.filled(shape, 0);
            forEachPlace(declared, shape, place -> values.data[place] = free.getAsDouble());
            return applyToScalars(declared, declared.constraint().constrain(), values);
        }
        List<Value> elements = new ArrayList<>(Collections.nCopies(Tensor.size(outer), Tensor.vector()));
        for (int place : order(declared, outer)) {
            elements.set(
                    place,
                    kind == null
                            ? new Tuple(declared.members().stream()
                                    .map(member -> constrain(member, free))
                                    .toList())
                            : constrainOne(declared, kind, shape, free));
        }
        return elements.isEmpty() ? declared.allocate(scope) : Value.stack(elements, outer);
    }

    private Value constrainOne(Declared declared, Declarable kind, int[] shape, DoubleSupplier free) {
        Tensor raw = Tensor.filled(freeShape(declared, shape), 0);
        for (int place : Tensor.columnMajor(raw.shape)) {
            raw.data[place] = free.getAsDouble();
        }
        Value[] arguments = new Value[1 + kind.sizesToConstrain()];
        Arrays.setAll(arguments, i -> i == 0 ? raw : Tensor.scalar(inner(declared, shape)[i - 1]));
        return Objects.requireNonNull(declared.constraint().constrain()).call(site, arguments);
    }

    /** Gives the unconstrained numbers of a valid value. */
    public void unconstrain(Declared declared, Value value, DoubleConsumer free) {
        int[] shape = declared.shape(scope);
        int[] outer = outer(declared, shape);
        Declarable kind = declared.kind();
        Procedure inverse = declared.constraint().unconstrain();
        if (kind != null && !kind.isStructured()) {
            Tensor values = applyToScalars(declared, inverse, (Tensor) value);
            forEachPlace(declared, shape, place -> free.accept(values.data[place]));
            return;
        }
        for (int place : order(declared, outer)) {
            Value element = value.element(place, outer.length);
            if (element instanceof Tuple tuple) {
                for (int m = 0; m < tuple.members().size(); m++) {
                    unconstrain(declared.members().get(m), tuple.members().get(m), free);
                }
            } else {
                Arrays.stream(((Tensor) Objects.requireNonNull(inverse).call(site, element)).transposed().data)
                        .forEach(free);
            }
        }
    }

    private static int[] order(Declared declared, int[] outer) {
        return declared.kind() == null
                ? Tensor.columnMajor(outer)
                : IntStream.range(0, Tensor.size(outer)).toArray();
    }

    private static void forEachPlace(Declared declared, int[] shape, IntConsumer action) {
        int[] within = Tensor.columnMajor(inner(declared, shape));
        for (int start = 0, size = Tensor.size(shape); start < size; start += within.length) {
            for (int place : within) {
                action.accept(start + place);
            }
        }
    }

    private Tensor applyToScalars(Declared declared, @Nullable Procedure transform, Tensor values) {
        if (transform == null) {
            return values;
        }
        List<double[]> bounds = new ArrayList<>();
        declared.constraint().bounds().keySet().forEach(name -> bounds.add(declared.bound(scope, name, values.shape)));
        double[] results = new double[values.data.length];
        double[] arguments = new double[1 + bounds.size()];
        for (int place = 0; place < results.length; place++) {
            arguments[0] = values.data[place];
            for (int b = 0; b < bounds.size(); b++) {
                arguments[1 + b] = bounds.get(b)[place % bounds.get(b).length];
            }
            results[place] = transform.callOnScalars(site, arguments);
        }
        return new Tensor(values.shape, results);
    }
}
