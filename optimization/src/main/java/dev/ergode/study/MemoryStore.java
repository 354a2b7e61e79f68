package dev.ergode.study;

import dev.ergode.search.Memory;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A study that ends with its process. It replays the same records as a stored one, and so makes the same suggestions. */
final class MemoryStore implements Store {
    private final Ledger ledger = new Ledger("the study");
    private final Set<String> owners = new HashSet<>();
    private Memory latest = Memory.EMPTY;

    private final Consumer<List<Map<String, Object>>> copy;

    MemoryStore(Terms terms, Space space) {
        this(terms, space, _ -> {});
    }

    /** @param copy is given all records too */
    MemoryStore(Terms terms, Space space, Consumer<List<Map<String, Object>>> copy) {
        this.copy = copy;
        append(Ledger.opening(terms, space));
    }

    @Override
    public Ledger read() {
        return ledger;
    }

    @Override
    public <T> T exclusively(Supplier<T> action) {
        return action.get();
    }

    @Override
    public void append(List<Map<String, Object>> records) {
        records.forEach(record -> ledger.replay.accept(Json.of(record, "the study")));
        copy.accept(records);
    }

    @Override
    public Memory recall(int trial) {
        return latest;
    }

    @Override
    public void suggest(Map<String, Object> record, int trial, Memory memory, int before) {
        append(List.of(record));
        latest = memory;
    }

    @Override
    public Runnable enlist(String owner) {
        owners.add(owner);
        return () -> owners.remove(owner);
    }

    @Override
    public boolean isAlive(String owner) {
        return owners.contains(owner);
    }

    @Override
    public Optional<Path> folder() {
        return Optional.empty();
    }

    @Override
    public void flushManifest() {}

    @Override
    public void flush() {}
}
