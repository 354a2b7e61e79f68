package dev.ergode.sampling;

import dev.ergode.store.Json;
import java.util.Map;

/** The draws in which some generated values could not be computed, and why for the first. */
record Gaps(long draws, String first) {
    static final Gaps NONE = new Gaps(0, "");

    Gaps plus(Gaps later) {
        return new Gaps(draws + later.draws, draws > 0 ? first : later.first);
    }

    void addTo(Map<String, Object> fields) {
        if (draws > 0) {
            fields.put("incomplete_draws", draws);
            fields.put("first_incomplete", first);
        }
    }

    static Gaps fromJson(Json fields) {
        Json draws = fields.get("incomplete_draws");
        return draws.isPresent()
                ? new Gaps(draws.longInteger(), fields.get("first_incomplete").text())
                : NONE;
    }
}
