package dev.ergode.regression;

import static dev.ergode.model.Words.quote;

import dev.ergode.model.Words;
import dev.ergode.store.Json;
import dev.ergode.table.Column;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How a column becomes terms of the regression: a numeric one as it is, and any other as indicators.
 *
 * @param levels in order; none for a numeric column
 * @param baseline whether the first level goes without an indicator
 */
record Encoding(String column, List<String> levels, boolean baseline) {
    /** The levels of a column of words for yes and no, however it spells them. */
    static final List<String> NO_YES = List.of("no", "yes");

    int width() {
        return levels.isEmpty() ? 1 : levels.size() - (baseline ? 1 : 0);
    }

    List<String> labels() {
        if (levels.isEmpty()) {
            return List.of(column);
        }
        return levels.stream()
                .skip(baseline ? 1 : 0)
                .map(level -> column + "=" + level)
                .toList();
    }

    /** Passes each term's values to the action, in a new array. */
    void forEachTerm(Observations data, Column source, Consumer<double[]> action) {
        if (levels.isEmpty()) {
            action.accept(data.numbers(source));
            return;
        }
        int[] codes = codes(data, source);
        for (int level = baseline ? 1 : 0; level < levels.size(); level++) {
            double[] indicator = new double[codes.length];
            for (int i = 0; i < codes.length; i++) {
                indicator[i] = codes[i] == level ? 1 : 0;
            }
            action.accept(indicator);
        }
    }

    private int[] codes(Observations data, Column source) {
        Map<String, Integer> known = new HashMap<>();
        for (String level : levels) {
            known.put(level, known.size());
        }
        int[] codes = new int[data.rows.length];
        for (int i = 0; i < codes.length; i++) {
            int row = data.rows[i];
            String text = data.level(source, row, known.containsKey(source.text(row)));
            codes[i] = known.computeIfAbsent(text, this::nearestLevel);
            if (codes[i] < 0) {
                throw data.table.errorAt(
                        row,
                        source,
                        quote(text) + " is not one of the levels that the model knows: "
                                + Words.list(levels.stream()
                                        .map(level -> quote(level))
                                        .toList()));
            }
        }
        return codes;
    }

    /** The only level that the text spells in another way, or −1. */
    private int nearestLevel(String text) {
        if (levels.equals(NO_YES) && !Double.isNaN(Observations.truth(text))) {
            return (int) Observations.truth(text);
        }
        List<String> alike = levels.stream().filter(text::equalsIgnoreCase).toList();
        return alike.size() == 1 ? levels.indexOf(alike.getFirst()) : -1;
    }

    Map<String, Object> toJson() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("column", column);
        if (!levels.isEmpty()) {
            fields.put("levels", levels);
            fields.put("baseline", baseline);
        }
        return fields;
    }

    static Encoding fromJson(Json fields) {
        List<String> levels = fields.get("levels").texts();
        return new Encoding(
                fields.get("column").text(),
                levels,
                !levels.isEmpty() && fields.get("baseline").flag());
    }
}
