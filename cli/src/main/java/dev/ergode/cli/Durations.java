package dev.ergode.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people type and read them. */
final class Durations {
    private Durations() {}

    /** Such as 90s, 10m, 1.5h or 1h30m. A bare number is seconds. */
    static Duration parse(String text) {
        String rest = text.strip().toLowerCase(Locale.ROOT);
        Matcher part = Pattern.compile("\\G(\\d+(?:\\.\\d+)?) *(ms|s(?:ec)?|m(?:in)?|h|d) *")
                .matcher(rest.matches("[\\d.]+") ? rest + "s" : rest);
        double seconds = 0;
        boolean whole = false;
        while (part.find()) {
            seconds += Double.parseDouble(part.group(1)) * unit(part.group(2));
            whole = part.end() == part.regionEnd();
        }
        if (!whole) {
            throw new IllegalArgumentException(text);
        }
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    private static double unit(String name) {
        return switch (name) {
            case "ms" -> 0.001;
            case "m", "min" -> 60;
            case "h" -> 3600;
            case "d" -> 86_400;
            default -> 1;
        };
    }

    static String format(Duration time) {
        if (time.toHours() > 0) {
            return time.toHours() + "h" + time.toMinutesPart() + "m";
        }
        return (time.toMinutes() > 0 ? time.toMinutes() + "m" : "") + time.toSecondsPart() + "s";
    }
}
