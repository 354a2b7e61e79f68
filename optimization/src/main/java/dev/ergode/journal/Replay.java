package dev.ergode.journal;

import dev.ergode.model.InputException;
import dev.ergode.space.Point;
import dev.ergode.store.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The first study of a journal, rebuilt from its records by Optuna's rules. */
public final class Replay implements Consumer<Json> {
    /** The prefix of the system attributes that Ergode writes. */
    public static final String OURS = "ergode:";

    /** Who evaluates a trial. Setting it starts the trial's clock again. */
    public static final String OWNER = OURS + "owner";

    private final Distributions distributions = new Distributions();
    /** By id, the names of those that are not deleted. */
    private final Map<Integer, String> studies = new HashMap<>();

    private final Map<String, Json> attributes = new HashMap<>();
    private final List<Entry> trials = new ArrayList<>();
    private final List<Entry> finished = new ArrayList<>();
    private final Map<Integer, Entry> unfinished = new LinkedHashMap<>();
    private boolean maximizes;
    private int studyIds;
    private int ids;
    private long records;
    private int revision;
    private final Predicate<String> revises;

    public Replay() {
        this(_ -> true);
    }

    /** @param revises the attributes of the study that count towards its {@link #revision} */
    public Replay(Predicate<String> revises) {
        this.revises = revises;
    }

    @Override
    public void accept(Json record) {
        int operation = record.get("op_code").integer();
        switch (operation) {
            case Records.CREATE_STUDY -> {
                maximizes |= studyIds == 0
                        && record.get("directions").items().stream()
                                .anyMatch(each -> each.integer() == Records.MAXIMIZE);
                String name = record.get("study_name").text();
                if (!studies.containsValue(name)) {
                    studies.put(studyIds++, name);
                }
            }
            case Records.DELETE_STUDY -> studies.remove(record.get("study_id").integer());
            case Records.STUDY_ATTRIBUTE -> {
                if (record.get("study_id").integer() == 0) {
                    Map<String, Json> changed = record.get("system_attr").fields();
                    attributes.putAll(changed);
                    revision += changed.keySet().stream().anyMatch(revises) ? 1 : 0;
                }
            }
            case Records.CREATE_TRIAL -> create(record);
            case Records.SET_PARAMETER, Records.SET_STATE, Records.TRIAL_ATTRIBUTE -> {
                Entry trial = unfinished.get(record.get("trial_id").integer());
                if (trial != null) {
                    update(trial, operation, record);
                }
            }
            default -> {
                // Users' attributes and intermediate values do not bear on a search.
            }
        }
        records++;
    }

    /** All that were replayed. */
    public long records() {
        return records;
    }

    /** Of the first study. */
    public boolean maximizes() {
        return maximizes;
    }

    /** Refuses a journal in which the first study is not the only one. */
    public void requireOneStudy(Path journal) {
        InputException.require(
                studies.keySet().equals(Set.of(0)),
                journal + " holds " + (studyIds > studies.size() ? "a deleted study" : studies.size() + " studies")
                        + "; copy one to a journal of its own with optuna.copy_study");
    }

    public Optional<Json> attribute(String key) {
        return Optional.ofNullable(attributes.get(key));
    }

    /** Rises with each change of such an attribute. */
    public int revision() {
        return revision;
    }

    /** By number. */
    public List<Entry> trials() {
        return Collections.unmodifiableList(trials);
    }

    /** In the order in which they finished. */
    public List<Entry> finished() {
        return Collections.unmodifiableList(finished);
    }

    public List<Entry> running() {
        return unfinished.values().stream()
                .filter(trial -> trial.state == State.RUNNING)
                .toList();
    }

    private void create(Json record) {
        if (record.get("study_id").integer() != 0) {
            ids++;
            return;
        }
        Entry trial = new Entry(ids, trials.size());
        Map<String, Object> values = new LinkedHashMap<>();
        record.get("params")
                .fields()
                .forEach((name, number) -> values.put(
                        name.intern(),
                        distributions.value(record.get("distributions").get(name), number)));
        trial.point = new Point(values);
        trial.note(record.get("system_attrs"));
        trial.started = millis(record);
        setState(trial, record);
        trials.add(trial);
        if (!trial.state.isFinished()) {
            unfinished.put(ids, trial);
        }
        ids++;
    }

    private void update(Entry trial, int operation, Json record) {
        if (operation == Records.SET_STATE) {
            setState(trial, record);
        } else if (operation == Records.SET_PARAMETER) {
            Map<String, Object> values = new LinkedHashMap<>(trial.point.values());
            values.put(
                    record.get("param_name").text(),
                    distributions.value(record.get("distribution"), record.get("param_value_internal")));
            trial.point = new Point(values);
        } else {
            trial.note(record.get("system_attr"));
            trial.started = record.get("system_attr").get(OWNER).isPresent() ? millis(record) : trial.started;
        }
    }

    private void setState(Entry trial, Json record) {
        Json code = record.get("state");
        double[] values = record.get("value").isPresent()
                ? new double[] {record.get("value").number()}
                : record.get("values").numbers();
        if (values.length > 1) {
            throw record.get("values").error("has several objectives, and Ergode knows only one");
        }
        trial.state = code.isPresent() ? State.of(code) : State.RUNNING;
        if (trial.state.isFinished()) {
            boolean valued = trial.state == State.COMPLETE && values.length == 1 && Double.isFinite(values[0]);
            trial.value = valued ? values[0] : Double.NaN;
            trial.ended = millis(record);
            unfinished.remove(trial.id);
            finished.add(trial);
        }
    }

    private static long millis(Json record) {
        return record.get(Records.MILLIS).isPresent()
                ? record.get(Records.MILLIS).longInteger()
                : 0;
    }
}
