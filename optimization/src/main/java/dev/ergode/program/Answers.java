package dev.ergode.program;

import dev.ergode.model.Words;
import dev.ergode.study.Evaluator.Failure;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** Reads what a program has answered, and words what went wrong. */
public final class Answers {
    // Fortran writes D for E.
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([ed][+-]?\\d+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[+-]?(nan|inf|infinity)");

    private static final int QUOTED_LINES = 3;
    private static final int QUOTED_CHARACTERS = 200;

    private Answers() {}

    /** The number that is the whole of the line. It may be NaN or infinite. */
    public static OptionalDouble number(String line) {
        String text = line.strip().toLowerCase(Locale.ROOT);
        if (NOT_FINITE.matcher(text).matches()) {
            double infinity = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return OptionalDouble.of(text.endsWith("nan") ? Double.NaN : infinity);
        }
        return NUMBER.matcher(text).matches()
                ? OptionalDouble.of(Double.parseDouble(text.replace('d', 'e')))
                : OptionalDouble.empty();
    }

    static String notANumber(String line) {
        return "the program answered " + Words.quote(line) + ", which is not a number";
    }

    static String exited(int code) {
        // Java and shells report death by a signal as 128 more than its number.
        return "the program exited with code " + code
                + (code == 128 + 9 ? " (killed, perhaps for lack of memory)" : "");
    }

    static String timedOut(Program program) {
        return "the program timed out after " + program.timeout().toMillis() / 1e3 + " s";
    }

    /** The cause, with the last lines of the program's errors, or else of its output. */
    static Failure failure(String cause, TrialFiles files) throws IOException {
        files.requireRoom();
        List<String> errors = TrialFiles.tail(files.errors());
        List<String> lines = errors.isEmpty() ? TrialFiles.tail(files.output()) : errors;
        List<String> last = lines.stream()
                .skip(Math.max(0, lines.size() - QUOTED_LINES))
                .map(line -> Words.printable(
                        line.length() > QUOTED_CHARACTERS ? line.substring(0, QUOTED_CHARACTERS) + "..." : line))
                .toList();
        return new Failure(cause + (last.isEmpty() ? "" : "; its last lines: " + String.join(" | ", last)));
    }
}
