package dev.ergode.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;

/**
 * The cells of a line, found together with their numbers in one pass over its bytes. A line is plain unless a cell has
 * a quote or a line end within it. Its line feed ends every loop, so none looks for the end of the bytes.
 */
final class PlainLine {
    int count;
    /** NaN, unless the cell is digits with perhaps a minus sign, an exponent and one mark, taken as a decimal one. */
    double[] numbers = {};
    /** A number's point or comma, or 0. */
    byte[] marks = {};

    int[] lengths = {};
    private int[] starts = {};
    private final byte[] bytes;
    private final byte separator;

    PlainLine(byte[] bytes, char separator) {
        this.bytes = bytes;
        this.separator = (byte) separator;
    }

    String text(int cell) {
        return new String(bytes, starts[cell], lengths[cell], UTF_8);
    }

    /** Returns the start of the next line, or 0 if this one is not plain. */
    int split(int from) {
        byte[] text = bytes;
        for (int at = from, cell = 0; ; at++, cell++) {
            while (text[at] == ' ') {
                at++;
            }
            int start = at;
            // 1 for a minus sign, with no branch, since signs cannot be predicted.
            int minus = (((text[at] & 0xff) ^ '-') - 1) >>> 31;
            long whole = 0;
            for (at += minus; isDigit(text[at]); at++) {
                whole = 10 * whole + (text[at] - '0');
            }
            int digits = at - start - minus;
            int decimals = 0;
            byte mark = 0;
            if (text[at] == '.' || (text[at] == ',' && separator != ',')) {
                mark = text[at];
                int first = ++at;
                for (; isDigit(text[at]); at++) {
                    whole = 10 * whole + (text[at] - '0');
                }
                decimals = at - first;
                digits += decimals;
            }
            if (cell == starts.length) {
                grow();
            }
            starts[cell] = start;
            marks[cell] = mark;
            double size = digits > 0 && digits <= Digits.MOST ? Digits.nearest(whole, decimals) : Double.NaN;
            if (!Double.isNaN(size) && endsCell(text[at])) {
                lengths[cell] = at - start;
                numbers[cell] = (1 - 2 * minus) * size;
            } else {
                at = finishCell(cell, at, digits > 0 && mark != ',');
            }
            if (text[at] != separator) {
                count = cell + 1;
                at += text[at] == '\r' ? 1 : 0;
                return text[at] == '\n' ? at + 1 : 0;
            }
        }
    }

    /** For a long number, one with an exponent, or text. Returns the cell's end, or a quote's place if it is not plain. */
    private int finishCell(int cell, int from, boolean afterDigits) {
        int start = starts[cell];
        int at = afterDigits ? afterExponent(from) : from;
        if (afterDigits && endsCell(bytes[at])) {
            lengths[cell] = at - start;
            double number = JavaDoubleParser.parseDouble(bytes, start, at - start);
            numbers[cell] = Double.isFinite(number) ? number : Double.NaN;
            return at;
        }
        boolean quoted = bytes[start] == '"';
        at = quoted ? ++starts[cell] : at;
        while (bytes[at] != '"' && !endsLine(bytes[at]) && (quoted || bytes[at] != separator)) {
            at++;
        }
        lengths[cell] = at - starts[cell];
        numbers[cell] = Double.NaN;
        if (quoted) {
            return bytes[at] == '"' && endsCell(bytes[at + 1]) ? at + 1 : start;
        }
        return at;
    }

    private int afterExponent(int from) {
        if (bytes[from] != 'e' && bytes[from] != 'E') {
            return from;
        }
        int at = from + (bytes[from + 1] == '-' || bytes[from + 1] == '+' ? 2 : 1);
        while (isDigit(bytes[at])) {
            at++;
        }
        return isDigit(bytes[at - 1]) ? at : from;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * starts.length + 1);
        lengths = Arrays.copyOf(lengths, starts.length);
        numbers = Arrays.copyOf(numbers, starts.length);
        marks = Arrays.copyOf(marks, starts.length);
    }

    private boolean endsCell(byte next) {
        return next == separator || endsLine(next);
    }

    private static boolean endsLine(byte next) {
        return next == '\n' || next == '\r';
    }

    private static boolean isDigit(byte next) {
        return (char) (next - '0') < 10;
    }
}
