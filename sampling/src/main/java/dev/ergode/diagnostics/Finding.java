package dev.ergode.diagnostics;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Something wrong with a run, in plain words.
 *
 * @param verdict the best that a run with this problem can get
 * @param advice what to try
 */
public record Finding(Verdict verdict, String problem, String advice) {
    public Map<String, Object> toJson() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("verdict", verdict.name().toLowerCase(Locale.ROOT));
        fields.put("problem", problem);
        fields.put("advice", advice);
        return fields;
    }
}
