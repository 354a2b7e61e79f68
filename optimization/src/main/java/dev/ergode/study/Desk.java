package dev.ergode.study;

import dev.ergode.journal.Entry;
import dev.ergode.journal.Records;
import dev.ergode.journal.Replay;
import dev.ergode.model.InputException;
import dev.ergode.search.Dlo;
import dev.ergode.search.History;
import dev.ergode.search.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Hands trials out and takes their results in. It exists only while its store is held exclusively. */
record Desk(Store store, Ledger ledger) {
    /** The owner of a trial that was asked for by hand. It is not known to die. */
    static final String CALLER = "caller";
    /** The owner of a trial that waits to be handed out. */
    static final String NOBODY = "nobody";

    private static final Pattern RUNNER = Pattern.compile("runner-[0-9a-f-]{36}");

    static String newRunner() {
        return "runner-" + UUID.randomUUID();
    }

    /** A trial that was lost, or else a new one; none if the budget is spent or the space exhausted. */
    Optional<Trial> ask(String owner, Duration patience) {
        List<Entry> running = ledger.running();
        for (Entry entry : running) {
            if (isLost(entry, owner, patience)) {
                if (ledger.results().space.admits(entry.point())) {
                    store.append(List.of(
                            Records.trialAttribute(entry, Ledger.RETRIED, true),
                            Records.trialAttribute(entry, Replay.OWNER, owner)));
                    return Optional.of(ledger.trial(entry));
                }
                retract(entry, "it was lost, and the space no longer has its point");
            }
        }
        return suggest(owner);
    }

    private boolean isLost(Entry entry, String asker, Duration patience) {
        String owner = entry.attribute(Replay.OWNER);
        if (RUNNER.matcher(owner).matches()) {
            return !owner.equals(asker) && !store.isAlive(owner);
        }
        return owner.equals(NOBODY) || (owner.equals(CALLER) && entry.seconds() >= patience.toMillis() / 1e3);
    }

    private Optional<Trial> suggest(String owner) {
        Results results = ledger.results();
        List<Entry> running = ledger.running();
        Settings settings = ledger.terms().search();
        int left = settings.budget() - results.evaluations() - running.size();
        if (settings.budget() > 0 && left <= 0) {
            return Optional.empty();
        }
        History history = results.history(running);
        // To the search, an imported result is one that it has spent.
        Dlo search = new Dlo(results.cube, settings.withBudget(settings.budget() == 0 ? 0 : history.size() + left));
        int number = ledger.replay.trials().size();
        int before = ledger.lastSuggested();
        return search.next(history, number, store.recall(before)).map(suggestion -> {
            Map<String, Object> record = Records.createTrial(
                    results.space,
                    results.cube.point(suggestion.position()),
                    Map.of(Ledger.ORIGIN, Ledger.SUGGESTED, Replay.OWNER, owner));
            store.suggest(record, number, suggestion.memory(), before);
            return ledger.trial(ledger.entry(number));
        });
    }

    /** The trial has failed, for the cause given, unless the value is finite. */
    Trial tell(int number, double value, String cause) {
        Entry entry = ledger.entry(number);
        boolean counts = ledger.counts(entry);
        if (counts && !entry.state().isFinished()) {
            List<Map<String, Object>> records = new ArrayList<>();
            if (!Double.isFinite(value)) {
                records.add(Records.trialAttribute(entry, Ledger.CAUSE, cause));
            }
            records.add(Records.finish(entry, value));
            store.append(records);
            return ledger.trial(entry);
        }
        boolean same = Double.isFinite(value) ? value == entry.value() : Double.isNaN(entry.value());
        boolean late = !entry.attribute(Ledger.RETRIED).isEmpty();
        if (counts && (same || (late && !Double.isFinite(value)))) {
            return ledger.trial(entry);
        }
        InputException.require(
                late || !counts,
                "trial " + number + (Double.isNaN(entry.value()) ? " has failed" : " has the value " + entry.value())
                        + " already. To correct that, retract the trial and tell it again");
        // A finished trial cannot change, so a second result for its point becomes a trial of its own.
        Results results = ledger.results();
        store.append(List.of(Records.finishedTrial(
                results.space,
                results.cube.typed(entry.point()),
                Map.of(
                        Ledger.ORIGIN,
                        counts || Ledger.isImported(entry) ? Ledger.IMPORTED : Ledger.GIVEN,
                        Ledger.CAUSE,
                        cause),
                value)));
        return ledger.trial(ledger.replay.trials().getLast());
    }

    void retract(Entry entry, String reason) {
        List<Map<String, Object>> records = new ArrayList<>();
        records.add(Records.studyAttribute(Ledger.RETRACTED + entry.number(), reason));
        if (!entry.state().isFinished()) {
            records.add(Records.finish(entry, Double.NaN));
        }
        store.append(records);
    }

    void note(String key, Object value) {
        store.append(List.of(Records.studyAttribute(key, value)));
    }
}
