package dev.ergode.regression;

import static dev.ergode.model.Words.quote;

import dev.ergode.glm.Family;
import dev.ergode.model.InputException;
import dev.ergode.table.Column;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the response column as its family needs it. It remembers the words that it has met, for the later rows of a stream. */
final class Response {
    private final Family family;
    private final @Nullable String positive;
    private final Set<String> words = new HashSet<>();
    private @Nullable String negative;

    Response(Family family, @Nullable String positive) {
        InputException.require(
                positive == null || family == Family.LOGISTIC, "--positive is for the logistic family only");
        this.family = family;
        this.positive = positive == null
                ? null
                : positive.strip().replaceFirst("^([+-]?\\d+)[.,]0+$", "$1").replaceFirst("^\\+(?=\\d)", "");
    }

    double[] read(Observations data, Column column) {
        return switch (family) {
            case LOGISTIC -> positive == null ? truths(data, column) : matches(data, column, positive);
            case LINEAR -> data.numbers(column);
            case POISSON -> counts(data, column);
        };
    }

    private double[] truths(Observations data, Column column) {
        double[] values = new double[data.rows.length];
        for (int i = 0; i < values.length; i++) {
            int row = data.rows[i];
            values[i] = column.isNumber(row) ? column.number(row) : Observations.truth(data.level(column, row, false));
            boolean isNewWord = !column.isNumber(row) && words.add(column.text(row));
            if ((values[i] != 0 && values[i] != 1) || (isNewWord && Observations.mixesInitials(words))) {
                throw data.table.errorAt(
                        row,
                        column,
                        "a logistic response is 0 or 1, yes or no, or true or false, not "
                                + quote(column.text(row))
                                + ". For two other values, say which counts as 1 with --positive; for"
                                + " measurements use --family linear, and for counts --family poisson");
            }
        }
        return values;
    }

    /** Allows just one other value, so that a misspelt one cannot pass for a 0. */
    private double[] matches(Observations data, Column column, String wanted) {
        double[] values = new double[data.rows.length];
        for (int i = 0; i < values.length; i++) {
            String text = data.level(column, data.rows[i], false);
            if (text.equalsIgnoreCase(wanted)) {
                values[i] = 1;
            } else if (negative == null) {
                negative = text;
            } else if (!text.equalsIgnoreCase(negative)) {
                throw data.table.errorAt(
                        data.rows[i],
                        column,
                        "a logistic response has two values, but besides " + quote(wanted)
                                + " from --positive there are " + quote(negative) + " and " + quote(text));
            }
        }
        return values;
    }

    private static double[] counts(Observations data, Column column) {
        double[] values = data.numbers(column);
        for (int i = 0; i < values.length; i++) {
            if (values[i] < 0 || values[i] % 1 != 0) {
                throw data.table.errorAt(
                        data.rows[i],
                        column,
                        "a Poisson response is a whole number, 0 or more, not " + column.text(data.rows[i]));
            }
        }
        return values;
    }
}
