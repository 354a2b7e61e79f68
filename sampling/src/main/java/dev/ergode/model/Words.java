package dev.ergode.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Numbers and lists as people read them, the same in every locale. */
public final class Words {
    /** The advice that goes with every lack of memory. */
    public static final String MORE_MEMORY = "Give Java more, as with ERGODE_JAVA_OPTS=-Xmx16g";

    private static final int LISTED = 5;
    private static final int QUOTED_CHARACTERS = 40;

    private Words() {}

    /** Rounded to at most 15 significant digits, with an exponent only if it is very large or very small. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value) || value == 0) {
            return decimals(value, 0);
        }
        int exponent = (int) Math.floor(Math.log10(Math.abs(value)) - Math.log10(1 - 0.5 / Math.pow(10, digits)));
        if (exponent < -4 || exponent >= Math.max(digits, 7)) {
            return String.format(Locale.ROOT, "%." + (digits - 1) + "e", value);
        }
        return decimals(value, Math.max(0, digits - 1 - exponent));
    }

    /** By hand where a long will do, since the first use of a formatter or a BigDecimal costs a short run 3%. */
    public static String decimals(double value, int places) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf";
        }
        double scaled = Math.abs(value) * Math.pow(10, places);
        if (scaled > 1e15) {
            return String.format(Locale.ROOT, "%." + places + "f", value);
        }
        StringBuilder text = new StringBuilder().append(Math.round(scaled));
        if (places > 0) {
            text.insert(0, "0".repeat(Math.max(0, places + 1 - text.length())));
            text.insert(text.length() - places, '.');
        }
        return (value < 0 && scaled >= 0.5 ? "-" : "") + text;
    }

    /** Such a name needs no quoting in Stan CSV, and cannot become a formula in a spreadsheet. */
    public static boolean isColumnName(String name) {
        boolean plain = !name.isEmpty() && Character.isLetterOrDigit(name.charAt(0)) && !name.endsWith("__");
        for (int i = 1; i < name.length(); i++) {
            plain &= !Character.isISOControl(name.charAt(i)) && ",;\"#".indexOf(name.charAt(i)) < 0;
        }
        return plain;
    }

    /** Distinct names for the columns of draws, each as near to its label as Stan CSV allows. */
    public static List<String> columnNames(List<String> labels) {
        Set<String> names = new LinkedHashSet<>();
        Set<String> given = Set.copyOf(labels);
        for (String label : labels) {
            String stem = label.replaceAll("[^\\p{L}\\p{Nd}_.:]|[^\\x{0}-\\x{FFFF}]", "_")
                    .replaceFirst("__+$", "_")
                    .replaceFirst("^(?!\\p{L})", "x");
            String name = stem;
            for (int i = 2; names.contains(name) || (!name.equals(label) && given.contains(name)); i++) {
                name = stem + i;
            }
            names.add(name);
        }
        return List.copyOf(names);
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
        return joined(shown, " and ");
    }

    /** "a, b or c", with none left out. */
    public static String alternatives(List<String> names) {
        return joined(names, " or ");
    }

    private static String joined(List<String> items, String beforeLast) {
        return items.size() < 2
                ? String.join("", items)
                : String.join(", ", items.subList(0, items.size() - 1)) + beforeLast + items.getLast();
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

    /** One word for a POSIX shell, in quotes if it needs them. */
    public static String forShell(String word) {
        boolean plain = word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "/._-".indexOf(c) >= 0);
        return plain ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** Users' text within a message: quoted, on one line, and not too long. */
    public static String quote(String text) {
        String shown = text.length() > QUOTED_CHARACTERS ? text.substring(0, QUOTED_CHARACTERS) + "..." : text;
        return '"' + printable(shown) + '"';
    }

    /** Asks after the candidate that shares the most pairs of letters with the word, if it shares a good part of them. */
    public static Optional<String> suggestion(String word, List<String> candidates) {
        return candidates.stream()
                .max(Comparator.comparingDouble(candidate -> likeness(word, candidate)))
                .filter(best -> likeness(word, best) >= 0.4)
                .map(best -> "did you mean " + best + "?");
    }

    private static double likeness(String word, String candidate) {
        long shared = IntStream.range(1, word.length())
                .filter(i -> candidate.contains(word.substring(i - 1, i + 1)))
                .count();
        return 2.0 * shared / Math.max(1, word.length() + candidate.length() - 2);
    }

    /** "chain 2" or "chains 1 and 3". */
    public static String numbered(String noun, List<? extends Number> numbers) {
        return noun + (numbers.size() == 1 ? " " : "s ") + list(numbers);
    }
}
