package dev.ergode.stan.library;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Special;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.ir.Operation;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Run;
import dev.ergode.stan.ir.Site;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.ir.Value;
import dev.ergode.stan.linear.MatrixExponential;
import dev.ergode.stan.linear.Sorting;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A library function that is declared without a body: an operation of the graph, or one of those here. */
public final class Native extends Procedure {
    private final Type result;

    private Native(String name, List<Parameter> parameters, Type result) {
        super(name, parameters);
        this.result = result;
    }

    /** The underscores that hide a name from users are no part of an operation's name. */
    public static Procedure of(String name, List<Parameter> parameters, Type result) {
        String constant = name.replace("__", "").toUpperCase(Locale.ROOT);
        for (Op op : Op.values()) {
            if (op.arity > 0 && op.name().equals(constant)) {
                return new Operation(name, parameters, result, op, 0);
            }
        }
        for (Special special : Special.values()) {
            if (special.name().equals(constant)) {
                return new Operation(name, parameters, result, Op.SPECIAL, special.code());
            }
        }
        return new Native(name, parameters, result);
    }

    @Override
    public Type result() {
        return result;
    }

    @Override
    public Value call(Site site, Value... arguments) {
        Run run = site.caller().run;
        return switch (name) {
            case "uniform__" -> Tensor.scalar(run.uniforms.getAsDouble());
            case "target" -> Tensor.scalar(run.target());
            case "size" ->
                Tensor.scalar(
                        parameters.getFirst().type().arrays > 0
                                ? arguments[0].length()
                                : ((Tensor) arguments[0]).data.length);
            case "rep_array" -> repeat(run, arguments);
            case "append_array" -> append(arguments[0], arguments[1]);
            case "dims" -> dims(parameters.getFirst().type(), arguments[0]);
            default -> onTensors(run, (Tensor) arguments[0], (Tensor) arguments[arguments.length - 1]);
        };
    }

    private Value onTensors(Run run, Tensor first, Tensor last) {
        Trace trace = run.trace;
        return switch (name) {
            case "as_int__", "to_array_1d", "to_array_2d", "to_matrix", "to_vector", "flat__" -> first;
            case "as_matrix__" -> {
                int columns = run.integer(last.data[1]);
                int[] shape = {run.integer(last.data[0]), columns};
                if (Tensor.size(shape) != first.data.length) {
                    throw Failure.mistake(first.data.length + " numbers cannot fill " + Tensor.describe(shape));
                }
                yield new Tensor(shape, first.data);
            }
            case "transpose" -> first.shape.length == 1 ? first : first.transposed();
            case "sum" -> Tensor.scalar(trace.total(first.data));
            case "sort__" ->
                Tensor.matrix(2, first.data.length, run.graph.call(new Sorting(first.data.length), first.data));
            case "product__" ->
                Algebra.product(
                        trace, first, parameters.getFirst().type().base == Type.Base.VECTOR, last, result.rank());
            case "cholesky_decompose" -> Algebra.cholesky(trace, first);
            case "mdivide_left_tri_low" -> Algebra.solveTriangular(trace, first, last);
            case "lu_solve__" -> Algebra.solve(trace, first, last);
            case "eigen__" -> Algebra.eigen(trace, first);
            case "matrix_exp" ->
                new Tensor(
                        first.shape,
                        Algebra.side(first) == 0
                                ? first.data
                                : run.graph.call(new MatrixExponential(first.shape[0]), first.data));
            default -> throw new IllegalStateException("the library declares " + name + ", which has no code");
        };
    }

    /** CmdStan counts both dimensions of a vector. */
    private static Value dims(Type type, Value value) {
        Doubles sizes = new Doubles();
        for (int d = 0; d < type.rank(); d++) {
            sizes.addAll(d == type.arrays && type.base == Type.Base.ROW_VECTOR ? new double[] {1} : new double[0]);
            sizes.add(value.tensors().getFirst().shape[d]);
        }
        sizes.addAll(type.base == Type.Base.VECTOR ? new double[] {1} : new double[0]);
        return Tensor.vector(sizes.toArray());
    }

    private static Value repeat(Run run, Value[] arguments) {
        int[] outer = new int[arguments.length - 1];
        Arrays.setAll(outer, d -> run.integer(((Tensor) arguments[d + 1]).data[0]));
        return arguments[0].map(element -> {
            Tensor all = Tensor.filled(Tensor.concat(outer, element.shape), 0);
            for (int i = 0; i < all.data.length; i++) {
                all.data[i] = element.data[i % element.data.length];
            }
            return all;
        });
    }

    private static Value append(Value head, Value tail) {
        int[] next = {0};
        return head.map(first -> {
            Tensor second = tail.tensors().get(next[0]++);
            int[] shape = (first.shape[0] == 0 ? second : first).shape.clone();
            shape[0] = second.shape[0];
            if (shape[0] > 0 && !Arrays.equals(shape, second.shape)) {
                throw Failure.mistake("the arrays have " + Tensor.describe(first.shape) + " and "
                        + Tensor.describe(second.shape) + ", so their elements differ in size");
            }
            shape[0] += first.shape[0];
            return new Tensor(shape, Algebra.joined(first.data, second.data));
        });
    }
}
