package dev.ergode.cli;

import dev.ergode.store.Json;
import dev.ergode.study.Study;
import dev.ergode.study.Terms;
import dev.ergode.study.Trial;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Studies and trials as the fields of JSON. */
final class StudyJson {
    private StudyJson() {}

    static Map<String, Object> of(Study study) {
        List<Trial> trials = study.trials();
        Terms terms = study.terms();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("folder", study.folder().orElseThrow().toString());
        fields.put("status", study.status().toString());
        fields.put("seed", terms.search().seed());
        fields.put("maximize", terms.maximize());
        fields.put("budget", terms.search().budget());
        fields.put("evaluations", study.evaluations());
        fields.put("failures", Trial.State.FAILED.among(trials).size());
        fields.put("best", study.best().<Object>map(StudyJson::of).orElse(Json.Null.VALUE));
        fields.put(
                "best_estimated",
                study.bestEstimated().<Object>map(StudyJson::of).orElse(Json.Null.VALUE));
        fields.put("trials", trials.stream().map(StudyJson::of).toList());
        return fields;
    }

    private static Map<String, Object> of(Study.Estimate estimate) {
        Map<String, Object> fields = of(estimate.trial());
        fields.put("estimate", estimate.value());
        return fields;
    }

    /** What {@code ask} prints. */
    static Map<String, Object> question(Trial trial) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("trial", trial.number());
        fields.put("parameters", trial.point().values());
        return fields;
    }

    static Map<String, Object> of(Trial trial) {
        Map<String, Object> fields = question(trial);
        fields.put("state", trial.state().toString());
        fields.put("value", trial.value());
        fields.put("cause", trial.cause());
        fields.put("seconds", trial.seconds());
        fields.put("imported", trial.imported());
        return fields;
    }
}
