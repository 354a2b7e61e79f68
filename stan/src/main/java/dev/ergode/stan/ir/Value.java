package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** What an expression gives: a tensor, or a tuple of values. An array of tuples is held as a tuple of arrays. */
public sealed interface Value permits Tensor, Tuple {
    /** The tensors in it, in order. */
    List<Tensor> tensors();

    /** The same structure, with each tensor replaced in order. */
    Value map(UnaryOperator<Tensor> change);

    /** The size of the first dimension. */
    default int length() {
        return tensors().getFirst().shape[0];
    }

    default Value copy() {
        return map(tensor -> new Tensor(tensor.shape, tensor.data.clone()));
    }

    /** An element of an array, by its place among all elements of the first {@code depth} dimensions. */
    default Value element(int place, int depth) {
        return map(tensor -> {
            int[] shape = Arrays.copyOfRange(tensor.shape, depth, tensor.shape.length);
            int size = Tensor.size(shape);
            return new Tensor(shape, Arrays.copyOfRange(tensor.data, place * size, (place + 1) * size));
        });
    }

    /** An array of this shape, from its elements. They must be alike, and there must be at least one. */
    static Value stack(List<? extends Value> elements, int... outer) {
        int[] next = {0};
        return elements.getFirst().map(first -> {
            Tensor all = Tensor.filled(Tensor.concat(outer, first.shape), 0);
            for (int i = 0; i < elements.size(); i++) {
                Tensor element = elements.get(i).tensors().get(next[0]);
                if (!Arrays.equals(element.shape, first.shape)) {
                    throw Failure.mistake("element " + (i + 1) + " has " + Tensor.describe(element.shape)
                            + ", but the first has " + Tensor.describe(first.shape));
                }
                System.arraycopy(element.data, 0, all.data, i * first.data.length, first.data.length);
            }
            next[0]++;
            return all;
        });
    }

    /** One value or the other, scalar by scalar. */
    static Value select(Graph graph, double condition, Value ifTrue, Value ifFalse) {
        int[] next = {0};
        return ifTrue.map(first -> {
            Tensor second = ifFalse.tensors().get(next[0]++);
            if (!Arrays.equals(first.shape, second.shape)) {
                throw Failure.mistake("the size of this value depends on the parameters");
            }
            double[] data = new double[first.data.length];
            Arrays.setAll(data, i -> graph.select(condition, first.data[i], second.data[i]));
            return new Tensor(first.shape, data);
        });
    }
}
