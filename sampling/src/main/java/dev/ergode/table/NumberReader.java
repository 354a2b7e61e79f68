package dev.ergode.table;

import static dev.ergode.table.DecimalMark.COMMA;
import static dev.ergode.table.DecimalMark.POINT;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's numbers, and learns its decimal mark from the first that can be read in only one way. Until then,
 * cells such as 1,234 are put aside.
 */
final class NumberReader {
    /** A cell whose value depends on the decimal mark. */
    record Doubt(int row, String text) {}

    final List<Doubt> doubts = new ArrayList<>();

    @Nullable
    DecimalMark mark;

    NumberReader(@Nullable DecimalMark given) {
        mark = given;
    }

    /** The value of a trimmed cell, or NaN if it is not a number. That of a doubtful cell is a placeholder. */
    double read(char[] text, int from, int length, int row) {
        char known = mark == null ? '0' : mark.character;
        boolean plain = true;
        boolean hasDigit = false;
        for (int i = from; i < from + length; i++) {
            char c = text[i];
            if (c >= '0' && c <= '9') {
                hasDigit = true;
            } else if (c != known && c != '-' && c != '+' && c != 'e' && c != 'E') {
                if (c != '.' && c != ',' && c != '\u2212' && DecimalMark.NEUTRAL_GROUPING.indexOf(c) < 0) {
                    return Double.NaN;
                }
                plain = false;
            }
        }
        if (!hasDigit) {
            return Double.NaN;
        }
        if (!plain) {
            return readPunctuated(new String(text, from, length), row);
        }
        if (mark != COMMA) {
            return DecimalMark.readPlain(text, from, length);
        }
        return DecimalMark.readPlain(
                new String(text, from, length).replace(',', '.').toCharArray(), 0, length);
    }

    private double readPunctuated(String text, int row) {
        if (mark != null) {
            return mark.read(text);
        }
        double withPoint = POINT.read(text);
        double withComma = COMMA.read(text);
        if (Double.isNaN(withPoint) != Double.isNaN(withComma)) {
            mark = Double.isNaN(withPoint) ? COMMA : POINT;
        } else if (Double.compare(withPoint, withComma) != 0) {
            doubts.add(new Doubt(row, text));
        }
        return mark == COMMA ? withComma : withPoint;
    }
}
