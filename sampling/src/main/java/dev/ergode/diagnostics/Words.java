package dev.ergode.diagnostics;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Numbers and lists as people read them, the same in every locale. */
public final class Words {
    private static final int LISTED = 5;

    private Words() {}

    /** Rounded to significant digits, with an exponent only if it is very large or very small. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value) || value == 0) {
            return decimals(value, 0);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
        int exponent = rounded.precision() - rounded.scale() - 1;
        int places = digits - 1 - exponent;
        if (exponent < -4 || exponent >= Math.max(digits, 7)) {
            return rounded.movePointLeft(exponent)
                            .setScale(digits - 1, RoundingMode.HALF_EVEN)
                            .toPlainString() + "e" + exponent;
        }
        return decimals(value, Math.max(0, places));
    }

    public static String decimals(double value, int places) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf";
        }
        return BigDecimal.valueOf(value).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }

    /** "a, b and c", or the first few and how many more. */
    public static String list(List<?> items) {
        List<String> shown = new ArrayList<>();
        for (Object item : items.subList(0, items.size() > LISTED + 1 ? LISTED : items.size())) {
            shown.add(item.toString());
        }
        if (shown.size() < items.size()) {
            shown.add((items.size() - shown.size()) + " more");
        }
        if (shown.size() < 2) {
            return String.join("", shown);
        }
        return String.join(", ", shown.subList(0, shown.size() - 1)) + " and " + shown.getLast();
    }

    /** "1 chain" or "4 chains". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Users' text on one line, with nothing in it that a terminal would act on. */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text);
        for (int i = 0; i < safe.length(); i++) {
            if (Character.isISOControl(safe.charAt(i))) {
                safe.setCharAt(i, ' ');
            }
        }
        return safe.toString();
    }

    static String chains(List<Integer> numbers) {
        return (numbers.size() == 1 ? "chain " : "chains ") + list(numbers);
    }
}
