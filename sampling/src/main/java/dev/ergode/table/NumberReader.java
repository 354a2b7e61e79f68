package dev.ergode.table;

import static dev.ergode.table.DecimalMark.COMMA;
import static dev.ergode.table.DecimalMark.POINT;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's numbers, and learns its decimal mark from the first that can be read in only one way. Until then,
 * cells such as 1,234 are read as fractions, and their rows are noted.
 */
final class NumberReader {
    /** A cell whose value depends on the decimal mark. */
    record Doubt(int row, String text) {}

    @Nullable
    Doubt firstDoubt;

    @Nullable
    DecimalMark mark;

    private final BitSet doubtedPoints = new BitSet(0);
    private final BitSet doubtedCommas = new BitSet(0);

    NumberReader(@Nullable DecimalMark given) {
        mark = given;
    }

    /** The value of a trimmed cell, or NaN if it is not a number. */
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
            boolean hasComma = text.indexOf(COMMA.character) >= 0;
            (hasComma ? doubtedCommas : doubtedPoints).set(row);
            firstDoubt = firstDoubt == null ? new Doubt(row, text) : firstDoubt;
            return hasComma ? withComma : withPoint;
        }
        return mark == COMMA ? withComma : withPoint;
    }

    /** Whether a cell with this one mark, or 0 for none, is known to be no number of thousands. */
    boolean agrees(byte character) {
        return character == 0 || (mark != null && mark.character == character);
    }

    boolean doubtsCommas() {
        return !doubtedCommas.isEmpty();
    }

    /** Mends the doubtful cells that hold thousands, now that the mark is known. Each has three decimals. */
    void settle(DecimalMark found, double[] numbers) {
        (found == POINT ? doubtedCommas : doubtedPoints)
                .stream().forEach(row -> numbers[row] = Math.rint(1000 * numbers[row]));
    }
}
