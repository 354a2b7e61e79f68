package dev.ergode.sampling;

import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.store.Json;
import java.util.List;
import java.util.Map;

/**
 * What made a run's draws.
 *
 * @param command empty for Markov chains
 * @param findings what is wrong with the draws that they do not show
 */
public record Origin(String command, List<Finding> findings) {
    public static final String MODE = "mode";

    static final Origin CHAINS = new Origin("", List.of());

    boolean isChains() {
        return command.isEmpty();
    }

    void addTo(Map<String, Object> fields) {
        if (!isChains()) {
            fields.put("origin", command);
            fields.put("findings", findings.stream().map(Finding::toJson).toList());
        }
    }

    static Origin fromJson(Json fields) {
        if (!fields.get("origin").isPresent()) {
            return CHAINS;
        }
        return new Origin(
                fields.get("origin").text(),
                fields.get("findings").items().stream()
                        .map(item -> new Finding(
                                item.get("verdict").choice(Verdict.class),
                                item.get("problem").text(),
                                item.get("advice").text()))
                        .toList());
    }
}
