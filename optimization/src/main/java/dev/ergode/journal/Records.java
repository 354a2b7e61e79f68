package dev.ergode.journal;

import dev.ergode.space.Domain;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes the records of Optuna's journal format, for the first study of a file. */
public final class Records {
    static final int CREATE_STUDY = 0;
    static final int DELETE_STUDY = 1;
    static final int STUDY_ATTRIBUTE = 3;
    static final int CREATE_TRIAL = 4;
    static final int SET_PARAMETER = 5;
    static final int SET_STATE = 6;
    static final int TRIAL_ATTRIBUTE = 9;

    static final int MINIMIZE = 1;
    static final int MAXIMIZE = 2;
    /** Optuna's own times have no zone. It ignores this field, which has the milliseconds since 1970. */
    static final String MILLIS = "millis";

    private static final DateTimeFormatter LOCAL =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

    private Records() {}

    public static Map<String, Object> createStudy(String name, boolean maximize) {
        Map<String, Object> record = record(CREATE_STUDY);
        record.put("study_name", name);
        record.put("directions", List.of(maximize ? MAXIMIZE : MINIMIZE));
        return record;
    }

    public static Map<String, Object> studyAttribute(String key, Object value) {
        Map<String, Object> record = record(STUDY_ATTRIBUTE);
        record.put("study_id", 0);
        record.put("system_attr", Map.of(key, value));
        return record;
    }

    /** A running trial. All its parameters are in this one record, so a crash cannot leave it with some of them. */
    public static Map<String, Object> createTrial(Space space, Point point, Map<String, Object> attributes) {
        Map<String, Object> numbers = new LinkedHashMap<>();
        Map<String, Object> distributions = new LinkedHashMap<>();
        Map<String, Domain> domains =
                space.parameters().stream().collect(Collectors.toMap(Parameter::name, Parameter::domain));
        point.values().forEach((name, value) -> {
            Domain domain = domains.get(name);
            // The point may date from before an amendment.
            if (domain == null
                    || (domain instanceof Domain.Range ? !(value instanceof Number) : !domain.contains(value))) {
                domain = new Domain.Choices(List.of(value));
            }
            numbers.put(name, Distributions.number(domain, value));
            distributions.put(name, Distributions.text(domain, value));
        });
        Map<String, Object> all = new LinkedHashMap<>(attributes);
        if (!space.constraints().isEmpty()) {
            all.put(
                    "constraints",
                    space.constraints().stream().map(each -> each.excess(point)).toList());
        }
        Map<String, Object> record = record(CREATE_TRIAL);
        record.put("study_id", 0);
        record.put("datetime_start", now());
        record.put("state", State.RUNNING.code);
        record.put("params", numbers);
        record.put("distributions", distributions);
        record.put("system_attrs", all);
        return record;
    }

    /** A whole trial, which failed unless its value is finite. */
    public static Map<String, Object> finishedTrial(
            Space space, Point point, Map<String, Object> attributes, double value) {
        return finished(createTrial(space, point, attributes), value);
    }

    public static Map<String, Object> finish(Entry trial, double value) {
        Map<String, Object> record = record(SET_STATE);
        record.put("trial_id", trial.id);
        return finished(record, value);
    }

    public static Map<String, Object> trialAttribute(Entry trial, String key, Object value) {
        Map<String, Object> record = record(TRIAL_ATTRIBUTE);
        record.put("trial_id", trial.id);
        record.put("system_attr", Map.of(key, value));
        return record;
    }

    private static Map<String, Object> finished(Map<String, Object> record, double value) {
        record.put("state", Double.isFinite(value) ? State.COMPLETE.code : State.FAILED.code);
        record.put("values", Double.isFinite(value) ? List.of(value) : Json.Null.VALUE);
        record.put("datetime_complete", now());
        return record;
    }

    private static Map<String, Object> record(int operation) {
        Map<String, Object> record = new LinkedHashMap<>();
        record.put("op_code", operation);
        record.put("worker_id", "ergode");
        record.put(MILLIS, System.currentTimeMillis());
        return record;
    }

    private static String now() {
        return LOCAL.format(LocalDateTime.now(ZoneId.systemDefault()));
    }
}
