package dev.ergode.study;

import dev.ergode.journal.Domains;
import dev.ergode.journal.Journal;
import dev.ergode.journal.Records;
import dev.ergode.journal.Replay;
import dev.ergode.model.InputException;
import dev.ergode.space.Parameter;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Optuna's journal of one study, as a study of ours. */
public final class OptunaStudy {
    private OptunaStudy() {}

    /** A copy in memory, with the trials' own numbers, in a space that covers their distributions. */
    public static Study read(Path journal) {
        InputException.require(Files.isRegularFile(journal), journal + " does not exist");
        List<Json> records = new ArrayList<>();
        Replay replay = new Replay();
        try {
            new Journal(journal).readNew(replay.andThen(records::add));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        replay.requireOneStudy(journal);
        List<Parameter> parameters = Domains.of(records).entrySet().stream()
                .map(each -> new Parameter(each.getKey(), each.getValue(), Map.of()))
                .toList();
        InputException.require(!parameters.isEmpty(), journal + " has no trial with a parameter yet");
        Space space = new Space(parameters, List.of());
        Store store = new MemoryStore(
                new Plan(space, replay.maximizes()).seed(0).start().terms(), space);
        if (replay.running().isEmpty() && replay.attribute(Ledger.TERMS).isEmpty()) {
            store.append(List.of(Records.studyAttribute(Ledger.STATUS, Status.FINISHED.toString())));
        }
        records.forEach(store.read().replay);
        return new Study(store);
    }
}
