package dev.ergode.sampling;

import dev.ergode.store.Json;
import java.util.List;
import java.util.Map;

/** What a run keeps of its potential. The names and labels are those of the variables kept. */
record ModelFacts(
        String fingerprint, int dimension, List<String> names, List<String> labels, int generated, List<String> notes) {
    void addTo(Map<String, Object> fields) {
        fields.put("notes", notes);
        fields.put("fingerprint", fingerprint);
        fields.put("dimension", dimension);
        fields.put("names", names);
        if (generated > 0) {
            fields.put("generated", generated);
        }
        if (!labels.equals(names)) {
            fields.put("labels", labels);
        }
    }

    static ModelFacts fromJson(Json fields) {
        List<String> names = fields.get("names").texts();
        return new ModelFacts(
                fields.get("fingerprint").text(),
                fields.get("dimension").integer(),
                names,
                fields.get("labels").isPresent() ? fields.get("labels").texts() : names,
                Math.clamp((long) fields.get("generated").numberOr(0), 0, names.size()),
                fields.get("notes").texts());
    }
}
