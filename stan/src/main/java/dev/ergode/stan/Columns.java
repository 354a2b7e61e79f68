package dev.ergode.stan;

import dev.ergode.stan.data.Entry;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.ir.Declared;
import dev.ergode.stan.ir.Program.Global;
import dev.ergode.stan.ir.Scope;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Lays variables out as the columns of Stan CSV: the first index runs fastest, and a colon marks a tuple's member. */
final class Columns {
    private static final int MAX_COLUMNS = 50_000_000;

    final List<String> names = new ArrayList<>();
    private final List<Global> globals;
    /** For each variable and column: which of its tensors, and the place in that. */
    private final List<Ints> places = new ArrayList<>();

    Columns(List<Global> globals, Scope scope) {
        this.globals = globals;
        for (Global global : globals) {
            places.add(new Ints());
            add(global.declared(), scope, global.name(), 0, 0);
        }
    }

    private void add(Declared declared, Scope scope, String stem, int firstTensor, int outerPlace) {
        int[] shape = declared.shape(scope);
        if (names.size() + (long) Tensor.size(shape) > MAX_COLUMNS) {
            throw declared.span()
                    .error(
                            "a draw may have at most " + MAX_COLUMNS + " values",
                            "Make this a local variable, within braces.");
        }
        int[] order = Tensor.columnMajor(shape);
        for (int i = 0; i < order.length; i++) {
            StringBuilder name = new StringBuilder(stem);
            for (int d = 0, rest = i; d < shape.length; rest /= shape[d++]) {
                name.append('.').append(rest % shape[d] + 1);
            }
            int place = outerPlace * order.length + order[i];
            for (int m = 0, tensor = firstTensor;
                    m < declared.members().size();
                    tensor += tensors(declared.members().get(m++))) {
                add(declared.members().get(m), scope, name + ":" + (m + 1), tensor, place);
            }
            if (declared.kind() != null) {
                names.add(name.toString());
                places.getLast().add(firstTensor);
                places.getLast().add(place);
            }
        }
    }

    private static int tensors(Declared declared) {
        return declared.kind() != null
                ? 1
                : declared.members().stream().mapToInt(Columns::tensors).sum();
    }

    /** Writes the variables from a place on. Those that are not ready are NaN, as is an int that was never set. */
    void write(Scope scope, Predicate<Global> isReady, double[] values, int from) {
        int at = from;
        for (int g = 0; g < globals.size(); g++) {
            Global global = globals.get(g);
            List<Tensor> tensors =
                    isReady.test(global) ? scope.get(global.variable()).tensors() : List.of();
            boolean ints = global.variable().type().holdsInts();
            Ints columns = places.get(g);
            for (int i = 0; i < columns.size(); i += 2) {
                double value = tensors.isEmpty() ? Double.NaN : tensors.get(columns.get(i)).data[columns.get(i + 1)];
                values[at++] = ints && value == Integer.MIN_VALUE ? Double.NaN : value;
            }
        }
    }

    /** The variables that a row of these columns holds. */
    Map<String, Entry> read(Scope scope, double[] values) {
        Map<String, Entry> entries = new HashMap<>();
        int at = 0;
        for (int g = 0; g < globals.size(); g++) {
            Value value = globals.get(g).declared().allocate(scope);
            List<Tensor> tensors = value.tensors();
            for (int i = 0; i < places.get(g).size(); i += 2) {
                tensors.get(places.get(g).get(i)).data[places.get(g).get(i + 1)] = values[at++];
            }
            entries.put(globals.get(g).name(), new Entry(value, ""));
        }
        return entries;
    }
}
