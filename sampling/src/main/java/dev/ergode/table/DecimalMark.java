package dev.ergode.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.regex.Pattern;

/** The character that parts a number's whole from its fraction. The other one may group its thousands. */
public enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    /** Spaces, no-break spaces and apostrophes, which group thousands under either mark. */
    static final String NEUTRAL_GROUPING = " \u00a0\u202f\u2009'\u2019";

    final char character;
    private final String grouping;
    private final Pattern spelling;

    DecimalMark(char character, char other) {
        this.character = character;
        this.grouping = other + NEUTRAL_GROUPING;
        String fraction = "(?:[" + character + "]\\d*+)?";
        String plain = "\\d*+" + fraction + "(?:[eE][+-]?\\d++)?";
        String grouped = "[1-9]\\d{0,2}([" + grouping + "])\\d{3}(?:\\1\\d{3})*+" + fraction;
        this.spelling = Pattern.compile("[+-]?(?:" + plain + "|" + grouped + ")");
    }

    /** The number that the text spells under this mark, or NaN. */
    double read(String text) {
        String signed = text.replace('\u2212', '-');
        if (!spelling.matcher(signed).matches()) {
            return Double.NaN;
        }
        char[] plain = new char[text.length()];
        int length = 0;
        for (int i = 0; i < signed.length(); i++) {
            char c = signed.charAt(i);
            if (c == character || grouping.indexOf(c) < 0) {
                plain[length++] = c == character ? '.' : c;
            }
        }
        return readPlain(plain, 0, length);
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
