package dev.ergode.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The character that parts a number's whole from its fraction. The other one may group its thousands. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    /** Spaces, no-break spaces and apostrophes, which group thousands under either mark. */
    static final String NEUTRAL_GROUPING = " \u00a0\u202f\u2009'\u2019";

    final char character;
    private final Pattern spelling;

    DecimalMark(char character, char grouping) {
        this.character = character;
        this.spelling = Pattern.compile("([+-]?)(\\d*+|[1-9]\\d{0,2}(?:[" + grouping + NEUTRAL_GROUPING
                + "]\\d{3})++)(?:[" + character + "](\\d*+))?([eE][+-]?\\d++)?");
    }

    /** The number that the text spells under this mark, or NaN. */
    double read(String text) {
        Matcher parts = spelling.matcher(text.replace('\u2212', '-'));
        if (!parts.matches()) {
            return Double.NaN;
        }
        char[] plain = parts.replaceFirst("$1" + parts.group(2).replaceAll("\\D", "") + ".$3$4")
                .toCharArray();
        return readPlain(plain, 0, plain.length);
    }

    /** The finite number that ungrouped digits with a decimal point spell, or NaN. */
    static double readPlain(char[] text, int from, int length) {
        try {
            double value = JavaDoubleParser.parseDouble(text, from, length);
            return Double.isFinite(value) ? value : Double.NaN;
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
