package dev.ergode.study;

import dev.ergode.journal.Journal;
import dev.ergode.model.InputException;
import dev.ergode.search.Memory;
import dev.ergode.search.Optimizer;
import dev.ergode.store.FolderLock;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A study in a run folder, which processes may share. The journal is the truth, and the rest can be made again from it. */
final class FolderStore implements Store {
    static final String JOURNAL = "study.journal";

    private static final long MANIFEST_NANOS = 2_000_000_000;

    private final Path path;
    private final Journal journal;
    private final Ledger ledger;
    private final Turns turns;
    private boolean manifestIsBehind;
    private long manifestWritten = System.nanoTime();
    private int latestTrial = -1;
    private Memory latest = Memory.EMPTY;

    private FolderStore(Path path) {
        this.path = path;
        journal = new Journal(path.resolve(JOURNAL));
        ledger = new Ledger(path.resolve(JOURNAL).toString());
        turns = new Turns(path, journal, this::catchUp);
    }

    static boolean holdsStudy(Path path) {
        return Files.exists(path.resolve(JOURNAL));
    }

    static FolderStore open(Path path) {
        InputException.require(Files.exists(path), path + " does not exist");
        InputException.require(holdsStudy(path), path + " is not the folder of a study: it has no " + JOURNAL);
        // The digest is read first, since the journal may grow meanwhile.
        double known = RunFolder.hasManifest(path)
                ? RunFolder.manifest(path, "study").get(Ledger.RECORDS).numberOr(0)
                : 0;
        FolderStore store = new FolderStore(path);
        long found = store.read().replay.records();
        InputException.require(
                found >= known,
                path.resolve(JOURNAL) + " has been cut short: it had " + (long) known + " records, and has " + found
                        + ". Restore it, or delete " + path.resolve("run.json") + " to go on from what is left");
        store.ledger.terms();
        return store;
    }

    /**
     * @param opening the first records, which appear all at once
     * @param shared whether a study that is already there will do
     */
    static FolderStore create(Path path, List<Map<String, Object>> opening, boolean shared) {
        requireUsable(path, shared);
        return unchecked(() -> {
            try (RunFolder folder = RunFolder.await(path)) {
                requireUsable(path, shared);
                if (holdsStudy(path)) {
                    return open(path);
                }
                folder.replace(path.resolve(JOURNAL), out -> out.write(Journal.bytes(opening)));
                FolderStore store = open(path);
                folder.writeManifest(store.ledger.manifest());
                return store;
            }
        });
    }

    /** Looks for the journal last, since another process may be putting it there. */
    private static void requireUsable(Path path, boolean shared) {
        try {
            RunFolder.requireUnused(path);
        } catch (InputException e) {
            if (!shared || !holdsStudy(path)) {
                throw e;
            }
        }
    }

    @Override
    public Ledger read() {
        return turns.isUnderWay() ? ledger : catchUp();
    }

    private Ledger catchUp() {
        return unchecked(() -> {
            journal.readNew(ledger.replay);
            return ledger;
        });
    }

    @Override
    public <T> T exclusively(Supplier<T> action) {
        try {
            // Cheap evaluations would spend their time on locks and on forcing, so those then serve many records.
            return turns.within(ledger.terms().method() != Optimizer.DLO, () -> {
                T result = action.get();
                if (manifestIsBehind && System.nanoTime() - manifestWritten > MANIFEST_NANOS) {
                    writeManifest();
                }
                return result;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(RunFolder.cannotWrite(path, e));
        } catch (UncheckedIOException e) {
            throw new UncheckedIOException(RunFolder.cannotWrite(path, e));
        }
    }

    @Override
    public void append(List<Map<String, Object>> records) {
        unchecked(() -> {
            journal.append(records, ledger.replay);
            manifestIsBehind = true;
            return ledger;
        });
    }

    @Override
    public Memory recall(int trial) {
        if (trial != latestTrial) {
            latestTrial = trial;
            latest = Memory.EMPTY;
            try {
                turns.folder().readCheckpoint(memoryName(trial), in -> latest = Memory.read(in));
            } catch (IOException | InputException _) {
                // The search then fits afresh, which costs a little time and no result.
            }
        }
        return latest;
    }

    @Override
    public void suggest(Map<String, Object> record, int trial, Memory memory, int before) {
        unchecked(() -> {
            // In this order, a crash at any point leaves the memory of the journal's last suggestion.
            turns.folder().writeCheckpoint(memoryName(trial), memory::write);
            append(List.of(record));
            journal.sync();
            return Files.deleteIfExists(RunFolder.checkpoints(path).resolve(memoryName(before)));
        });
        latestTrial = trial;
        latest = memory;
    }

    @Override
    public Runnable enlist(String owner) {
        FolderLock lock = lockOf(owner).orElseThrow();
        return () -> release(lock, owner);
    }

    @Override
    public boolean isAlive(String owner) {
        Optional<FolderLock> free = lockOf(owner);
        free.ifPresent(lock -> release(lock, owner));
        return free.isEmpty();
    }

    @Override
    public Optional<Path> folder() {
        return Optional.of(path);
    }

    @Override
    public void flushManifest() {
        unchecked(this::writeManifest);
    }

    @Override
    public void flush() {
        if (manifestIsBehind) {
            exclusively(() -> unchecked(this::writeManifest));
        }
        unchecked(() -> {
            turns.end();
            return ledger;
        });
    }

    private Path writeManifest() throws IOException {
        // The digest must count no record that a power cut could lose.
        journal.sync();
        turns.folder().writeManifest(ledger.manifest());
        manifestIsBehind = false;
        manifestWritten = System.nanoTime();
        return path;
    }

    private Optional<FolderLock> lockOf(String owner) {
        return unchecked(() -> FolderLock.tryAcquire(Files.createDirectories(RunFolder.checkpoints(path)), owner));
    }

    private void release(FolderLock lock, String owner) {
        unchecked(() -> {
            lock.close();
            return Files.deleteIfExists(RunFolder.checkpoints(path).resolve(owner));
        });
    }

    private static String memoryName(int trial) {
        return "search-" + trial + ".bin";
    }

    private static <T> T unchecked(Turns.Action<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
