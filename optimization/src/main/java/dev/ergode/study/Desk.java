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
        int budget = ledger.terms().search().budget();
        for (Entry entry : running) {
            if (isLost(entry, owner, patience)) {
                if (!ledger.results().couldSuggest(entry.point())) {
                    retract(entry, "it had no result, and the space no longer has its point");
                } else if (budget == 0 || spentWithout(entry) < budget) {
                    return Optional.of(handOutAgain(entry, owner));
                }
            }
        }
        return suggest(owner);
    }

    /** Whether more may be asked for once other runners have reported, as after a posterior's check. */
    boolean awaitsRunners() {
        List<Entry> running = ledger.running();
        return ledger.terms().aim().isPresent()
                && ledger.results().evaluations() + running.size()
                        < ledger.terms().search().budget()
                && running.stream()
                        .anyMatch(entry ->
                                RUNNER.matcher(entry.attribute(Replay.OWNER)).matches());
    }

    private long spentWithout(Entry lost) {
        return ledger.results().evaluations()
                + ledger.running().stream()
                        .filter(entry -> entry.number() < lost.number())
                        .count();
    }

    private Trial handOutAgain(Entry entry, String owner) {
        List<Map<String, Object>> records = new ArrayList<>();
        if (entry.attribute(Replay.OWNER).equals(CALLER)) {
            records.add(Records.trialAttribute(entry, Ledger.RETRIED, retries(entry) + 1));
        }
        records.add(Records.trialAttribute(entry, Replay.OWNER, owner));
        store.append(records);
        return ledger.trial(entry);
    }

    /** The callers who were given up on, and may yet report. */
    private static int retries(Entry entry) {
        String count = entry.attribute(Ledger.RETRIED);
        return count.matches("\\d{1,9}") ? Integer.parseInt(count) : 0;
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
        if (results.inquiry.isPresent()) {
            return results.inquiry.get().suggest(this, owner, left);
        }
        int number = ledger.replay.trials().size();
        if (results.walker.isPresent()) {
            double[] position = results.walker.get().suggest(number, settings.budget() - left);
            store.append(List.of(created(position, owner)));
            return Optional.of(ledger.trial(ledger.entry(number)));
        }
        History history = results.history(running);
        // To the search, an imported result is one that it has spent.
        Dlo search = new Dlo(results.cube, settings.withBudget(settings.budget() == 0 ? 0 : history.size() + left));
        return results.polisher(number)
                .flatMap(polisher -> polisher.suggest(this, owner, history))
                .or(() -> search(search, history, owner));
    }

    Optional<Trial> search(Dlo search, History history, String owner) {
        int number = ledger.replay.trials().size();
        int before = ledger.lastSuggested();
        return search.next(history, number, store.recall(before)).map(suggestion -> {
            store.suggest(created(suggestion.position(), owner), number, suggestion.memory(), before);
            return ledger.trial(ledger.entry(number));
        });
    }

    private Map<String, Object> created(double[] position, String owner) {
        Results results = ledger.results();
        return Records.createTrial(
                results.space,
                results.cube.point(position),
                Map.of(Ledger.ORIGIN, Ledger.SUGGESTED, Replay.OWNER, owner));
    }

    Trial tell(int number, Outcome outcome) {
        double value = outcome.value();
        Entry entry = ledger.entry(number);
        boolean counts = ledger.counts(entry);
        if (counts && !entry.state().isFinished()) {
            return finish(entry, outcome);
        }
        List<Entry> told = ledger.replay.finished().stream()
                .filter(each -> each.number() == number
                        || each.attribute(Ledger.COPY_OF).equals(Integer.toString(number)))
                .filter(ledger::counts)
                .toList();
        boolean late = retries(entry) > 0;
        for (Entry each : told) {
            if (Double.isFinite(value) ? value == each.value() : late || Double.isNaN(each.value())) {
                return ledger.trial(each);
            }
        }
        if (told.size() > retries(entry)) {
            Entry last = told.getLast();
            throw new InputException("trial " + last.number()
                    + (Double.isNaN(last.value()) ? " has failed" : " has the value " + last.value())
                    + " already. To correct that, retract the trial and tell it again");
        }
        return copy(entry, told.isEmpty() ? entry.attribute(Ledger.ORIGIN) : Ledger.LATE, outcome);
    }

    /** A runner's result. Meanwhile someone may have retracted its trial, which holds, or told it, which loses no value. */
    Optional<Trial> report(int number, Outcome outcome) {
        Entry entry = ledger.entry(number);
        if (!ledger.counts(entry)) {
            return Optional.empty();
        }
        if (!entry.state().isFinished()) {
            return Optional.of(finish(entry, outcome));
        }
        return outcome.hasValue() && outcome.value() != entry.value()
                ? Optional.of(copy(entry, Ledger.LATE, outcome))
                : Optional.empty();
    }

    private Trial finish(Entry entry, Outcome outcome) {
        List<Map<String, Object>> records = new ArrayList<>();
        outcome.attributes().forEach((key, text) -> records.add(Records.trialAttribute(entry, key, text)));
        records.add(Records.finish(entry, outcome.value()));
        store.append(records);
        return ledger.trial(entry);
    }

    /** A finished trial cannot change, so another result for its point becomes a trial of its own. */
    private Trial copy(Entry entry, String origin, Outcome outcome) {
        Map<String, Object> attributes = outcome.from(origin.equals(Ledger.SUGGESTED) ? Ledger.GIVEN : origin);
        attributes.put(Ledger.COPY_OF, entry.number());
        store.append(
                List.of(Records.finishedTrial(ledger.results().space, entry.point(), attributes, outcome.value())));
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
