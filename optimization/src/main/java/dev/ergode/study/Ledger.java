package dev.ergode.study;

import dev.ergode.journal.Entry;
import dev.ergode.journal.Records;
import dev.ergode.journal.Replay;
import dev.ergode.journal.State;
import dev.ergode.model.InputException;
import dev.ergode.numerics.Kernels;
import dev.ergode.posterior.Aim;
import dev.ergode.space.Space;
import dev.ergode.space.SpaceFile;
import dev.ergode.store.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a journal means to Ergode. What Optuna's format has no record for is kept in its system attributes. */
final class Ledger {
    // Of the study. The latest value of each holds.
    static final String TERMS = Replay.OURS + "settings";
    static final String SPACE = Replay.OURS + "space";
    static final String STATUS = Replay.OURS + "status";
    static final String EVALUATOR = Replay.OURS + "evaluator";
    static final String RETRACTED = Replay.OURS + "retracted:";

    static final String POSTERIOR = Replay.OURS + "posterior";
    // Of a posterior.
    static final String STAMP = "stamp";
    // Of a trial.
    static final String ORDER = Replay.OURS + "order";
    static final String ORIGIN = Replay.OURS + "origin";
    static final String CAUSE = Replay.OURS + "cause";
    static final String GRADIENT = Replay.OURS + "gradient";
    static final String RETRIED = Replay.OURS + "retried";
    static final String COPY_OF = Replay.OURS + "copy_of";

    // Of the manifest.
    static final String RECORDS = "records";

    // The origins.
    static final String SUGGESTED = "suggested";
    static final String ORDERED = "ordered";
    static final String IMPORTED = "imported";
    static final String GIVEN = "given";
    static final String LATE = "late";

    final Replay replay = new Replay(key -> key.equals(TERMS) || key.equals(SPACE) || key.startsWith(RETRACTED));
    /** For this process's own work. No result depends on it. */
    int threads = Runtime.getRuntime().availableProcessors();

    private final String source;
    private @Nullable Results results;
    private int revision;

    Ledger(String source) {
        this.source = source;
    }

    static List<Map<String, Object>> opening(Terms terms, Space space) {
        return List.of(
                Records.createStudy("ergode", terms.maximize()),
                Records.studyAttribute(TERMS, terms.toJson()),
                Records.studyAttribute(SPACE, SpaceFile.toJson(space)));
    }

    Terms terms() {
        return results().terms;
    }

    /** The finished trials in today's space. They are placed anew only after an amendment or a retraction. */
    Results results() {
        if (results == null || revision != replay.revision()) {
            results = new Results(SpaceFile.fromJson(required(SPACE), source), Terms.fromJson(required(TERMS)));
            revision = replay.revision();
        }
        results.catchUp(replay.finished(), this::counts);
        return results;
    }

    Entry entry(int number) {
        int count = replay.trials().size();
        InputException.require(
                number >= 0 && number < count,
                "there is no trial " + number + (count == 0 ? "; ask for one first" : "; the last is " + (count - 1)));
        return replay.trials().get(number);
    }

    boolean counts(Entry entry) {
        return entry.state() != State.PRUNED
                && entry.state() != State.WAITING
                && replay.attribute(RETRACTED + entry.number()).isEmpty();
    }

    List<Entry> running() {
        return replay.running().stream().filter(this::counts).toList();
    }

    /** The number of the last trial that the search suggested, or −1. */
    int lastSuggested() {
        return replay.trials().reversed().stream()
                .filter(entry -> entry.attribute(ORIGIN).equals(SUGGESTED))
                .mapToInt(Entry::number)
                .findFirst()
                .orElse(-1);
    }

    Trial trial(Entry entry) {
        Trial.State state = !counts(entry)
                ? Trial.State.RETRACTED
                : !entry.state().isFinished()
                        ? Trial.State.RUNNING
                        : Double.isNaN(entry.value()) ? Trial.State.FAILED : Trial.State.COMPLETE;
        String cause = replay.attribute(RETRACTED + entry.number())
                .map(Json::text)
                .orElse(state == Trial.State.FAILED ? entry.attribute(CAUSE) : "");
        return new Trial(
                entry.number(), entry.point(), state, entry.value(), cause, entry.seconds(), isImported(entry));
    }

    static boolean isImported(Entry entry) {
        return entry.attribute(ORIGIN).equals(IMPORTED);
    }

    /** Whether it takes one from the budget. */
    static boolean isCharged(Entry entry) {
        return !isImported(entry) && !entry.attribute(ORIGIN).equals(LATE);
    }

    Status status() {
        int budget = terms().search().budget();
        if (budget > 0 && results().evaluations() >= budget) {
            return Status.FINISHED;
        }
        return replay.attribute(STATUS).map(json -> json.choice(Status.class)).orElse(Status.RUNNING);
    }

    Map<String, Object> manifest() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("kind", "study");
        fields.put("status", status().toString());
        fields.put("seed", terms().search().seed());
        fields.put("settings", terms().toJson());
        fields.put("kernels", Kernels.best().name());
        fields.put("evaluations", results().evaluations());
        fields.put(RECORDS, replay.records());
        fields.put("seconds", results().seconds());
        fields.put("space_crc32c", SpaceFile.checksum(results().space));
        fields.put("space", SpaceFile.toJson(results().space));
        replay.attribute(EVALUATOR).ifPresent(evaluator -> fields.put("evaluator", evaluator));
        posterior().ifPresent(facts -> fields.put("posterior", facts));
        return fields;
    }

    /** The facts of the draws beside the journal, unless the study has changed since they were made. */
    Optional<Json> posterior() {
        return replay.attribute(POSTERIOR)
                .filter(facts ->
                        facts.get(STAMP).isPresent() && facts.get(STAMP).text().equals(stamp()));
    }

    /** Differs once a trial has ended or been retracted, or the terms or the prior have changed. */
    String stamp() {
        return String.join(
                " ",
                replay.finished().size() + "/"
                        + replay.finished().stream().filter(this::counts).count(),
                SpaceFile.checksum(results().space),
                Json.line(terms().aim().map(Aim::toJson).orElse(Map.of())),
                Boolean.toString(status().isOver()));
    }

    private Json required(String key) {
        return replay.attribute(key)
                .orElseThrow(() -> new InputException(
                        source + " was not started by Ergode. Start a new study, and import this journal into it"));
    }
}
