package dev.ergode.stan.data;

import dev.ergode.model.Words;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Tuple;
import dev.ergode.stan.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Builds a value from nested lists, as they open and close. It keeps the first fault that it meets. */
final class Nesting {
    static final int MAX_DEPTH = 32;

    private final Pages numbers = new Pages();
    private final List<Value> tuples = new ArrayList<>();
    private final int[] shape = new int[MAX_DEPTH];
    private final int[] places = new int[MAX_DEPTH];
    private int depth;
    /** The depth of the numbers, once one has been seen. */
    private int rank = -1;

    private int deepest;
    private String fault = "";

    Nesting() {
        Arrays.fill(shape, -1);
    }

    /** Returns false if the lists nest too deeply to go on. */
    boolean open() {
        if (depth == MAX_DEPTH) {
            fault(" nests more than " + MAX_DEPTH + " lists deep");
            return false;
        }
        if (depth == rank) {
            fault(" is a list, but its neighbours are numbers");
        }
        places[depth++] = 0;
        deepest = Math.max(deepest, depth);
        return true;
    }

    void close() {
        int length = places[--depth];
        if (shape[depth] >= 0 && shape[depth] != length) {
            fault(" has " + Words.count(length, "element") + ", but the lists before it have " + shape[depth]
                    + "; Stan's arrays cannot be ragged");
        }
        shape[depth] = length;
        advance();
    }

    void add(double number) {
        // Any other NaN could be taken for a node.
        numbers.add(Double.isNaN(number) ? Double.NaN : number);
        leaf();
    }

    /** The members of a tuple have the keys 1, 2 and so on. */
    void add(Map<String, Entry> fields) {
        if (fields.containsKey("0")) {
            fault(" has the key \"0\", as pandas writes a column with its index; write lists, with to_dict(\"list\")");
        }
        List<Value> members = new ArrayList<>();
        for (int i = 1; i <= Math.max(1, fields.size()); i++) {
            Entry member = fields.getOrDefault(
                    Integer.toString(i),
                    Entry.faulty(" is missing: an object is a tuple, with the keys \"1\", \"2\" and so on"));
            if (!member.fault().isEmpty()) {
                fault("." + i + member.fault());
            }
            members.add(member.value());
        }
        tuples.add(new Tuple(members));
        leaf();
    }

    /** Stan spells what is not finite as text. */
    void add(String text) {
        switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> add(Double.NaN);
            case "inf", "+inf", "infinity", "+infinity" -> add(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> add(Double.NEGATIVE_INFINITY);
            case "na" -> addMissing();
            default -> {
                fault(" is the text " + Words.quote(text) + ", and not a number");
                add(Double.NaN);
            }
        }
    }

    void addMissing() {
        fault(" is missing, and Stan has no missing values: leave its row out, or make it a parameter");
        add(Double.NaN);
    }

    private void leaf() {
        if (depth < deepest) {
            fault(" is a single value, but its neighbours are lists");
        }
        rank = depth;
        advance();
    }

    private void advance() {
        if (depth > 0) {
            places[depth - 1]++;
        }
    }

    private void fault(String words) {
        if (fault.isEmpty()) {
            fault = (depth == 0
                            ? ""
                            : Arrays.toString(Arrays.stream(places, 0, depth)
                                    .map(place -> place + 1)
                                    .toArray()))
                    + words;
        }
    }

    Entry entry() {
        if (!fault.isEmpty()) {
            return Entry.faulty(fault);
        }
        int[] found = Arrays.copyOf(shape, deepest);
        if (tuples.isEmpty()) {
            return new Entry(new Tensor(found, numbers.toArray()), "");
        }
        int tensors = tuples.getFirst().tensors().size();
        if (!numbers.isEmpty()
                || tuples.stream().anyMatch(tuple -> tuple.tensors().size() != tensors)) {
            return Entry.faulty(" has elements of different kinds");
        }
        try {
            return new Entry(Value.stack(tuples, found), "");
        } catch (Failure e) {
            return Entry.faulty(" has tuples of different sizes: " + e.brief());
        }
    }
}
