package dev.ergode.study;

import dev.ergode.journal.JournalLock;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.nio.file.Path;

/** The right to write to a study's folder: Ergode's lock, and then Optuna's. */
record Lease(RunFolder folder, JournalLock journal, long began) implements AutoCloseable {
    static Lease await(Path path) throws IOException {
        RunFolder folder = RunFolder.await(path);
        try {
            return new Lease(folder, new JournalLock(path.resolve(FolderStore.JOURNAL)), System.nanoTime());
        } catch (IOException e) {
            folder.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try (folder) {
            journal.close();
        }
    }
}
