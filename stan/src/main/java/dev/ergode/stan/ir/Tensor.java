package dev.ergode.stan.ir;

import dev.ergode.model.Words;
import dev.ergode.stan.graph.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * A scalar, a vector, a matrix or an array of them, with its last index running fastest. Ints are held as doubles. The
 * shape never changes, and only an assignment to a variable changes the data.
 */
public final class Tensor implements Value {
    public static final int MAX_SIZE = 1 << 30;

    private static final int[] SCALAR = {};

    public final int[] shape;
    public final double[] data;

    public Tensor(int[] shape, double[] data) {
        this.shape = shape;
        this.data = data;
    }

    public static Tensor scalar(double scalar) {
        return new Tensor(SCALAR, new double[] {scalar});
    }

    public static Tensor vector(double... data) {
        return new Tensor(new int[] {data.length}, data);
    }

    public static Tensor matrix(int rows, int columns, double[] data) {
        return new Tensor(new int[] {rows, columns}, data);
    }

    public static Tensor filled(int[] shape, double scalar) {
        double[] data = new double[size(shape)];
        Arrays.fill(data, scalar);
        return new Tensor(shape, data);
    }

    public static int size(int[] shape) {
        double size = 1;
        for (int length : shape) {
            if (length < 0) {
                throw Failure.mistake("a size cannot be negative, but this has " + describe(shape));
            }
            size *= length;
        }
        if (size > MAX_SIZE) {
            throw Failure.mistake(
                    "a container may hold at most " + MAX_SIZE + " numbers, but this has " + describe(shape));
        }
        return (int) size;
    }

    public static int[] concat(int[] outer, int[] inner) {
        int[] shape = Arrays.copyOf(outer, outer.length + inner.length);
        System.arraycopy(inner, 0, shape, outer.length, inner.length);
        return shape;
    }

    /** "size 3", "shape [2, 3]" or "a single number". */
    public static String describe(int[] shape) {
        return shape.length == 0
                ? "a single number"
                : shape.length == 1 ? "size " + shape[0] : "shape " + Arrays.toString(shape);
    }

    /** "[2, 3]" for a place in the data, and nothing for a scalar. */
    public static String indexes(int[] shape, int place) {
        int[] indexes = new int[shape.length];
        for (int d = shape.length - 1, rest = place; d >= 0; rest /= shape[d--]) {
            indexes[d] = rest % shape[d] + 1;
        }
        return shape.length == 0 ? "" : Arrays.toString(indexes);
    }

    /** The places in the data, in the order that has the first index running fastest. */
    public static int[] columnMajor(int[] shape) {
        int[] places = new int[size(shape)];
        for (int d = 0, known = 1, stride = places.length; d < shape.length && places.length > 0; known *= shape[d++]) {
            stride /= shape[d];
            for (int i = known; i < known * shape[d]; i++) {
                places[i] = places[i - known] + stride;
            }
        }
        return places;
    }

    /** With the order of its indexes reversed. */
    public Tensor transposed() {
        int[] reversed = new int[shape.length];
        Arrays.setAll(reversed, d -> shape[shape.length - 1 - d]);
        int[] places = columnMajor(shape);
        double[] moved = new double[data.length];
        for (int i = 0; i < moved.length; i++) {
            moved[i] = data[places[i]];
        }
        return new Tensor(reversed, moved);
    }

    @Override
    public List<Tensor> tensors() {
        return List.of(this);
    }

    @Override
    public Value map(UnaryOperator<Tensor> change) {
        return change.apply(this);
    }

    /** A number as a message shows it. */
    public static String show(double number) {
        String text = Words.significant(number, number == Math.rint(number) && Math.abs(number) < 1e15 ? 15 : 6);
        return text.indexOf('.') < 0 ? text : text.replaceFirst("\\.?0*(e|$)", "$1");
    }

    @Override
    public String toString() {
        if (shape.length == 0) {
            return show(data[0]);
        }
        StringJoiner text = new StringJoiner(",", "[", "]");
        for (int i = 0; i < shape[0]; i++) {
            text.add(element(i, 1).toString());
        }
        return text.toString();
    }
}
