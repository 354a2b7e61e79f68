package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a container, to read or to assign to. */
public final class Index extends Term {
    /** An index that depends on the parameters chooses among at most this many elements. Past that it is guarded. */
    private static final int MAX_CHOICES = 64;

    public final Term container;
    public final List<Selector> selectors;
    private final Term[] singles;
    private final boolean plain;

    /** Runs of a tensor's data, which together have a shape. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Part(int[] starts, int run, int[] shape) {}

    public Index(Term container, List<Selector> selectors, Type type, Span span) {
        super("index", type, span, partsOf(container, selectors));
        this.container = container;
        this.selectors = selectors;
        this.singles = parts.subList(1, parts.size()).toArray(new Term[0]);
        this.plain = type.isScalar();
    }

    private static List<Term> partsOf(Term container, List<Selector> selectors) {
        List<Term> parts = new ArrayList<>(List.of(container));
        for (Selector selector : selectors) {
            Stream.of(selector.first(), selector.last())
                    .filter(Objects::nonNull)
                    .forEach(parts::add);
        }
        return parts;
    }

    @Override
    public @Nullable Variable variable() {
        return container.variable();
    }

    @Override
    public double number(Scope scope) {
        Tensor tensor = container.tensor(scope);
        int place = 0;
        for (int d = 0; d < singles.length; d++) {
            double index = singles[d].number(scope);
            if (isNode(index)) {
                return ((Tensor) value(scope)).data[0];
            }
            place = place * tensor.shape[d] + offset((int) index, tensor.shape, d);
        }
        return tensor.data[place];
    }

    @Override
    public Value value(Scope scope) {
        Value whole = container.value(scope);
        return read(scope, whole, indexes(scope, whole));
    }

    private double[][] indexes(Scope scope, Value whole) {
        int[] shape = whole.tensors().getFirst().shape;
        double[][] indexes = new double[selectors.size()][];
        for (int d = 0; d < indexes.length; d++) {
            indexes[d] = selectors.get(d).indexes(scope, shape[d]);
        }
        return indexes;
    }

    private Value read(Scope scope, Value whole, double[][] indexes) {
        int[] shape = whole.tensors().getFirst().shape;
        for (int d = 0; d < indexes.length && scope.run.trace.isGeneral(); d++) {
            if (selectors.get(d).isSingle() && isNode(indexes[d][0]) && shape[d] > 0 && shape[d] <= MAX_CHOICES) {
                return choose(scope, whole, indexes, d, shape[d]);
            }
        }
        return whole.map(tensor -> {
            Part part = locate(scope, tensor.shape, indexes);
            double[] data = new double[Tensor.size(part.shape)];
            for (int i = 0; i < part.starts.length; i++) {
                System.arraycopy(tensor.data, part.starts[i], data, i * part.run, part.run);
            }
            if (part.starts.length == 1 && part.run > 1 && scope.run.trace.isFixed.test(tensor.data)) {
                scope.run.trace.sums().expectWeights(tensor.data, part.starts[0]);
            }
            return new Tensor(part.shape, data);
        });
    }

    private Value choose(Scope scope, Value whole, double[][] indexes, int dimension, int length) {
        Graph graph = scope.graph;
        double index = indexes[dimension][0];
        scope.run.trace.giveUpIf(graph.not(graph.and(graph.lessOrEqual(1, index), graph.lessOrEqual(index, length))));
        double[][] fixed = indexes.clone();
        fixed[dimension] = new double[] {1};
        Value chosen = read(scope, whole, fixed);
        for (int i = 2; i <= length; i++) {
            fixed[dimension] = new double[] {i};
            chosen = Value.select(graph, graph.equal(index, i), read(scope, whole, fixed), chosen);
        }
        return chosen;
    }

    private Part locate(Scope scope, int[] shape, double[][] indexes) {
        int[] starts = {0};
        Ints kept = new Ints();
        for (int d = 0; d < indexes.length; d++) {
            int[] finer = new int[Tensor.size(new int[] {starts.length, indexes[d].length})];
            for (int j = 0; j < indexes[d].length; j++) {
                int offset = offset(
                        scope.run.integer(indexes[d][j]),
                        shape,
                        d,
                        selectors.get(d).kind() == Selector.Kind.MULTIPLE ? j + 1 : 0);
                for (int i = 0; i < starts.length; i++) {
                    finer[i * indexes[d].length + j] = starts[i] * shape[d] + offset;
                }
            }
            starts = finer;
            if (!selectors.get(d).isSingle()) {
                kept.add(indexes[d].length);
            }
        }
        int[] inner = Arrays.copyOfRange(shape, indexes.length, shape.length);
        int run = Tensor.size(inner);
        for (int i = 0; i < starts.length; i++) {
            starts[i] *= run;
        }
        return new Part(starts, run, Tensor.concat(kept.toArray(), inner));
    }

    private int offset(int index, int[] shape, int dimension) {
        return offset(index, shape, dimension, 0);
    }

    /** The index may be this element, from 1, of a list of them. */
    private int offset(int index, int[] shape, int dimension, int element) {
        if (index >= 1 && index <= shape[dimension]) {
            return index - 1;
        }
        boolean unset = index == Integer.MIN_VALUE;
        String name = span.source.library ? "an argument" : container.span.text();
        Failure failure = Failure.mistake((unset
                                ? "an int that was never set is the index"
                                : "the index " + index + " is out of range")
                        + (element > 0 && !span.source.library
                                ? " at " + selectors.get(dimension).span().text() + "[" + element + "]"
                                : "")
                        + (shape.length > 1 ? " in dimension " + (dimension + 1) : "") + ": " + name + " has "
                        + Tensor.describe(shape))
                .withFix(
                        index == 0
                                ? "Stan counts from 1."
                                : unset ? "" : "Check the sizes in the declarations and in the data.");
        throw span.source.library
                ? failure
                : failure.at(selectors.get(dimension).span());
    }

    /** Stores a value here, where the mask holds. */
    void assign(Scope scope, Term source, double mask) {
        if (plain) {
            double number = source.number(scope);
            Tensor tensor = container.tensor(scope);
            int place = 0;
            for (int d = 0; d < singles.length; d++) {
                place = place * tensor.shape[d] + offset(singles[d].integer(scope), tensor.shape, d);
            }
            tensor.data[place] = scope.graph.select(mask, number, tensor.data[place]);
            return;
        }
        List<Tensor> values = source.value(scope).tensors();
        Value whole = container.value(scope);
        double[][] indexes = indexes(scope, whole);
        for (int t = 0; t < values.size(); t++) {
            Tensor tensor = whole.tensors().get(t);
            Part part = locate(scope, tensor.shape, indexes);
            double[] data = Assign.fitting(this, part.shape, values.get(t), tensor);
            for (int i = 0; i < part.starts.length; i++) {
                Assign.store(scope.graph, mask, data, i * part.run, tensor.data, part.starts[i], part.run);
            }
        }
    }
}
