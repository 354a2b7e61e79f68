package dev.ergode.stan.data;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.ir.Declared;
import dev.ergode.stan.ir.Program.Global;
import dev.ergode.stan.ir.Scope;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Transforms;
import dev.ergode.stan.ir.Tuple;
import dev.ergode.stan.ir.Value;
import dev.ergode.stan.syntax.Declarable;
import dev.ergode.stan.syntax.Hints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Fits the entries of one file to declarations. Its errors name the file, and point at the declaration. */
public final class Binder {
    /** What a file that keeps six digits may be off by. */
    private static final double ROUNDING = 1e-4;

    private final Map<String, Entry> entries;
    private final String source;

    /** The source is empty if no file was given. */
    public Binder(Map<String, Entry> entries, String source) {
        this.entries = entries;
        this.source = source;
    }

    public boolean has(Global global) {
        return entries.containsKey(global.name());
    }

    /** A value that obeys its constraint. */
    public Value valid(Global global, Scope scope) {
        Value value = shaped(global, scope);
        try {
            global.declared().validate(scope, value, global.name());
            return value;
        } catch (Failure e) {
            throw error(global, e.brief(), "");
        }
    }

    /** The same, but a simplex or the like that rounding has spoilt is mended. */
    public Value nearlyValid(Global global, Scope scope) {
        Value value = shaped(global, scope);
        try {
            global.declared().validate(scope, value, global.name());
            return value;
        } catch (Failure e) {
            return mended(global.declared(), value, scope).orElseThrow(() -> error(global, e.brief(), ""));
        }
    }

    private static Optional<Value> mended(Declared declared, Value value, Scope scope) {
        Transforms transforms = new Transforms(scope);
        Deque<Double> free = new ArrayDeque<>();
        Value projected;
        try {
            transforms.unconstrain(declared, value, free::add);
            projected = transforms.constrain(declared, free::remove);
        } catch (Failure _) {
            return Optional.empty();
        }
        for (int t = 0; t < value.tensors().size(); t++) {
            double[] given = value.tensors().get(t).data;
            double[] near = projected.tensors().get(t).data;
            double scale = Arrays.stream(given).map(Math::abs).max().orElse(0);
            if (!IntStream.range(0, given.length).allMatch(i -> Math.abs(given[i] - near[i]) <= ROUNDING * scale)) {
                return Optional.empty();
            }
        }
        return Optional.of(projected);
    }

    private Value shaped(Global global, Scope scope) {
        Entry entry = entries.get(global.name());
        if (entry == null) {
            return absent(global, scope);
        }
        if (!entry.fault().isEmpty()) {
            throw error(global, global.name() + entry.fault(), "");
        }
        return fit(global, global.declared(), new int[0], entry.value(), global.name(), scope);
    }

    private Value absent(Global global, Scope scope) {
        if (Tensor.size(global.declared().shape(scope)) == 0) {
            return global.declared().allocate(scope);
        }
        if (source.isEmpty()) {
            throw global.variable()
                    .span()
                    .error(
                            "the program needs data for " + global.name() + ", and none was given",
                            "Give a file with --data.");
        }
        throw error(
                global,
                "there is no variable " + global.name(),
                Hints.nearest(global.name(), entries.keySet()).replace("Did you mean", "Is it the file's"));
    }

    private Value fit(Global global, Declared declared, int[] outer, Value found, String name, Scope scope) {
        int[] shape = Tensor.concat(outer, declared.shape(scope));
        if (Tensor.size(shape) == 0 && found instanceof Tensor empty && empty.data.length == 0) {
            return declared.allocate(scope, outer);
        }
        if (declared.kind() == null
                && found instanceof Tuple tuple
                && tuple.members().size() == declared.members().size()) {
            List<Value> members = new ArrayList<>();
            for (int i = 0; i < tuple.members().size(); i++) {
                members.add(fit(
                        global,
                        declared.members().get(i),
                        shape,
                        tuple.members().get(i),
                        name + "." + (i + 1),
                        scope));
            }
            return new Tuple(members);
        }
        if (declared.kind() == null || !(found instanceof Tensor tensor)) {
            throw error(
                    global,
                    name + " is declared as " + declared.type() + ", but what is there does not have that form",
                    "A tuple is written {\"1\": ..., \"2\": ...}.");
        }
        // R cannot tell a number from a list of one, so dimensions of 1 may come and go.
        if (!Arrays.equals(squeezed(shape), squeezed(tensor.shape))) {
            boolean flipped = shape.length == 2 && Arrays.equals(shape, tensor.transposed().shape);
            throw error(
                    global,
                    name + " is declared with " + Tensor.describe(shape) + ", but has " + Tensor.describe(tensor.shape),
                    flipped ? "Transpose it: the outer list holds the rows." : "");
        }
        for (int i = 0; declared.kind() == Declarable.INT && i < tensor.data.length; i++) {
            double number = tensor.data[i];
            if ((int) number != number) {
                String why = number == Math.rint(number) ? "beyond the range of an int" : "not a whole number";
                throw error(
                        global,
                        name + Tensor.indexes(shape, i) + " is " + number + ", which is " + why,
                        "Declare it as a real if it is meant to be.");
            }
        }
        return new Tensor(shape, tensor.data);
    }

    private static int[] squeezed(int[] shape) {
        Ints kept = new Ints();
        for (int length : shape) {
            if (length != 1) {
                kept.add(length);
            }
        }
        return kept.toArray();
    }

    public InputException error(Global global, String cause, String fix) {
        return global.declared()
                .span()
                .to(global.variable().span())
                .error("in " + Words.printable(source) + ", " + cause, fix);
    }
}
