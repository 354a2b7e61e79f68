package dev.ergode.regression;

import static dev.ergode.model.Words.quote;

import dev.ergode.model.InputException;
import dev.ergode.table.Column;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Decides whether a column is numbers or categories, and refuses one that is probably not what the user meant. */
final class Levels {
    private static final int FEW_LEVELS = 8;
    private static final double INEXACT = 0x1p53;

    /** An amount, a date or a time: digits with nothing but punctuation and symbols. Ranges such as 18-25 are levels. */
    private static final String QUANTITY =
            "(?!\\d+-\\d+$|T)[-+.,:/()%=\"' \\p{Sc}T\\d]*\\d[-+.,:/()%\"' \\p{Sc}Z]*(?<![+])";

    private Levels() {}

    /** The column's levels in order, or none if it is numeric. */
    static List<String> of(Observations data, Column column, boolean declaredCategorical) {
        if (!declaredCategorical && isNumeric(data, column)) {
            return List.of();
        }
        Map<String, Integer> firstRows = new LinkedHashMap<>();
        for (int row : data.rows) {
            int first = firstRows.computeIfAbsent(data.level(column, row, declaredCategorical), _ -> row);
            if (column.isNumber(row)
                    && (!column.areSpeltAlike(row, first) || Math.abs(column.number(row)) >= INEXACT)) {
                throw data.table.errorAt(
                        row,
                        column,
                        "read as a number, this code cannot be told from another, as with 01 and 1"
                                + " or with over 15 digits. Spell equal codes alike, or put a letter before every code");
            }
        }
        List<String> levels = new ArrayList<>(firstRows.keySet());
        if (!declaredCategorical) {
            if (!Observations.mixesInitials(levels)
                    && levels.stream()
                            .map(Observations::truth)
                            .distinct()
                            .sorted()
                            .toList()
                            .equals(List.of(0.0, 1.0))) {
                return Encoding.NO_YES;
            }
            refuseDoubtful(data, column, firstRows);
        }
        levels.sort(Comparator.<String>comparingDouble(level -> column.number(firstRows.getOrDefault(level, 0)))
                .thenComparing(String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Comparator.naturalOrder()));
        return List.copyOf(levels);
    }

    private static boolean isNumeric(Observations data, Column column) {
        if (column.isAllNumbers()) {
            return true;
        }
        int numbers = 0;
        for (int row : data.rows) {
            data.requirePresent(column, row, false);
            numbers += column.isNumber(row) ? 1 : 0;
        }
        boolean numeric = 2 * numbers >= data.rows.length;
        for (int row : data.rows) {
            if (column.isNumber(row) != numeric) {
                String cause = numeric ? " is not a number like the rest of the column" : " is a number among text";
                throw refusal(data, column, row, cause + ". Correct it");
            }
        }
        return numeric;
    }

    private static void refuseDoubtful(Observations data, Column column, Map<String, Integer> firstRows) {
        Map<String, String> spellings = new HashMap<>();
        firstRows.forEach((level, row) -> {
            String plain = Normalizer.normalize(level, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
            String other = spellings.put(plain.replaceAll("\\s|\\.$", ""), level);
            if (other != null) {
                throw refusal(
                        data, column, row, " looks like another spelling of " + quote(other) + ". Spell them alike");
            }
        });
        if (firstRows.keySet().stream().allMatch(level -> level.matches(QUANTITY))) {
            throw refusal(
                    data,
                    column,
                    data.rows[0],
                    " is not a plain number. Remove units and symbols, turn dates into numbers");
        }
        if (firstRows.size() > FEW_LEVELS && 2 * firstRows.size() > data.rows.length) {
            throw refusal(
                    data,
                    column,
                    data.rows[0],
                    " is one of " + firstRows.size() + " different texts in " + data.rows.length
                            + " rows, so the column is probably an identifier. Delete it");
        }
    }

    private static InputException refusal(Observations data, Column column, int row, String cause) {
        String name = quote(column.name());
        return data.table.errorAt(
                row,
                column,
                quote(column.text(row)) + cause + ", leave the column out with --drop " + name
                        + ", or make each value a level with --categorical " + name);
    }
}
