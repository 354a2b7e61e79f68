package dev.ergode.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * The folder of a run, locked for writing. The manifest and the checkpoint are each replaced in one atomic step, so a
 * reader, or a resume after a crash, finds the old one or the new one. Readers take no lock.
 */
public final class RunFolder implements AutoCloseable {
    public static final int FORMAT_VERSION = 1;

    /** Of a process that waits for the folder. */
    public static final long LONGEST_NAP_NANOS = 10_000_000;

    /** The checkpoint that holds {@link dev.ergode.model.Potential#attachment}. */
    public static final String ATTACHMENT = "model.bin";

    private static final String MANIFEST = "run.json";
    private static final String CHECKPOINTS = "checkpoints";
    private static final String CHECKPOINT = "state.bin";
    private static final String LOCK = "lock";
    private static final String UNFINISHED = "unfinished.tmp";
    private static final long SHORTEST_NAP_NANOS = 100_000;

    private final Path path;
    private final FolderLock lock;

    /** Something that reads or writes a stream. */
    @FunctionalInterface
    public interface StreamUser<S> {
        void use(S stream) throws IOException;
    }

    private RunFolder(Path path, FolderLock lock) {
        this.path = path;
        this.lock = lock;
    }

    private static RunFolder claim(Path path) throws IOException {
        return tryClaim(path)
                .orElseThrow(() -> new InputException(
                        path + " is in use by a run that is still going; resume it only after that has stopped"));
    }

    private static Optional<RunFolder> tryClaim(Path path) throws IOException {
        Path checkpoints = checkpoints(path);
        return FolderLock.tryAcquire(
                        Files.isDirectory(checkpoints) ? checkpoints : Files.createDirectories(checkpoints), LOCK)
                .map(lock -> new RunFolder(path, lock));
    }

    /** Claims a folder that several processes take turns to write. */
    public static RunFolder await(Path path) throws IOException {
        for (long nap = SHORTEST_NAP_NANOS; ; nap = Math.min(2 * nap, LONGEST_NAP_NANOS)) {
            Optional<RunFolder> claimed = tryClaim(path);
            if (claimed.isPresent()) {
                return claimed.get();
            }
            LockSupport.parkNanos(nap);
        }
    }

    /** Claims a folder that is absent or empty. */
    public static RunFolder create(Path path) throws IOException {
        requireUnused(path);
        RunFolder folder = claim(path);
        try {
            // A quick run may have come and gone between the first look and the lock.
            requireUnused(path);
            // That of a run which was killed before it began would pass for this one's.
            Files.deleteIfExists(checkpoints(path).resolve(ATTACHMENT));
        } catch (InputException | IOException e) {
            folder.close();
            throw e;
        }
        return folder;
    }

    /** Claims the folder of an earlier run. */
    public static RunFolder reopen(Path path) throws IOException {
        return reopen(path, "draws");
    }

    public static RunFolder reopen(Path path, String kind) throws IOException {
        manifest(path, kind);
        return claim(path);
    }

    /** Refuses a folder that holds anything but what a run leaves if it is killed before it has a manifest. */
    public static void requireUnused(Path path) {
        InputException.require(
                !Files.exists(path) || Files.isDirectory(path), path + " is a file; the output must be a folder");
        if (!holdsOnly(path.toFile(), CHECKPOINTS::equals)
                || !holdsOnly(
                        checkpoints(path).toFile(),
                        name -> name.equals(LOCK) || name.equals(ATTACHMENT) || name.endsWith(UNFINISHED))) {
            throw new InputException(
                    path + " is not empty, and nothing in it will be overwritten. Choose another output"
                            + " folder or, if it holds a run, continue that with: " + resumeCommand(path));
        }
    }

    private static boolean holdsOnly(File folder, Predicate<String> allowed) {
        // In this order, since another process may make the folder at any moment, and none removes it.
        if (!folder.exists()) {
            return true;
        }
        String[] names = folder.list();
        return names != null && Arrays.stream(names).allMatch(allowed);
    }

    public static Path checkpoints(Path path) {
        return path.resolve(CHECKPOINTS);
    }

    /** The state that a run resumes from. */
    public static Path checkpoint(Path path) {
        return checkpoints(path).resolve(CHECKPOINT);
    }

    public static boolean hasManifest(Path path) {
        return Files.exists(path.resolve(MANIFEST));
    }

    /** Reads {@code run.json}, which must be of the kind given. */
    public static Json manifest(Path path, String kind) {
        return ofKind(manifest(path), path, kind);
    }

    public static String kind(Path path) {
        return manifest(path).get("kind").text();
    }

    /** All of {@code run.json}, or the part on the draws if it is that of a study or a stream which has some. */
    public static Json factsOfDraws(Path path) {
        Json manifest = manifest(path);
        if (manifest.get("posterior").isPresent()) {
            return manifest.get("posterior");
        }
        InputException.require(
                !manifest.get("kind").text().equals("online"),
                path + " has no draws until its stream ends or is stopped. If it was killed, continue with: "
                        + resumeCommand(path));
        return ofKind(manifest, path, "draws");
    }

    private static Json ofKind(Json manifest, Path path, String kind) {
        String found = manifest.get("kind").text();
        InputException.require(
                found.equals(kind),
                path + " is a run of the kind " + Words.quote(found) + ", not " + Words.quote(kind));
        return manifest;
    }

    private static Json manifest(Path path) {
        InputException.require(Files.exists(path), path + " does not exist");
        InputException.require(
                hasManifest(path),
                path + " is not a run folder: it has no " + MANIFEST
                        + ". If a run was stopped before it began to sample, start that again");
        try {
            Json manifest = Json.read(path.resolve(MANIFEST));
            int version = manifest.get("format_version").integer();
            InputException.require(
                    version <= FORMAT_VERSION, path + " has format version " + version + ", and needs a newer Ergode");
            return manifest;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static IOException cannotWrite(Path folder, Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        // That exception names only the file.
        String reason = Objects.requireNonNull(cause).getMessage()
                + (cause instanceof AccessDeniedException ? ": permission denied" : "");
        return new IOException(
                "cannot write to " + folder + ": " + reason + ". Once that is put right, continue with: "
                        + resumeCommand(folder),
                cause);
    }

    /** The command to show a user, safe to paste into a shell. */
    public static String resumeCommand(Path folder) {
        return "ergode resume " + Words.forShell(folder.toString());
    }

    /** The draws of a chain, counting from 0. */
    public static Path chainFile(Path folder, int chain) {
        return folder.resolve("chain-" + (chain + 1) + ".csv");
    }

    /** Where such draws wait, out of every reader's sight, if they are of use only once all are there. */
    public static Path unfinishedChainFile(Path folder, int chain) {
        return checkpoints(folder).resolve("chain-" + (chain + 1) + "-" + UNFINISHED);
    }

    public Path path() {
        return path;
    }

    public void writeManifest(Map<String, ?> fields) throws IOException {
        Map<String, Object> versioned = new LinkedHashMap<>();
        versioned.put("format_version", FORMAT_VERSION);
        versioned.putAll(fields);
        write(MANIFEST, Json.write(versioned) + "\n");
    }

    public void write(String name, String text) throws IOException {
        replace(path.resolve(name), out -> out.write(text.getBytes(UTF_8)));
    }

    public void writeCheckpoint(StreamUser<StateWriter> state) throws IOException {
        writeCheckpoint(CHECKPOINT, state);
    }

    public void writeCheckpoint(String name, StreamUser<StateWriter> state) throws IOException {
        replace(checkpoints(path).resolve(name), file -> Checksummed.write(file, state));
    }

    public void readCheckpoint(StreamUser<StateReader> reader) throws IOException {
        readCheckpoint(CHECKPOINT, reader);
    }

    /** Passes the state to the reader, if such a checkpoint has been written. */
    public void readCheckpoint(String name, StreamUser<StateReader> reader) throws IOException {
        readCheckpoint(path, name, reader);
    }

    /** The same without the lock. */
    public static void readCheckpoint(Path path, String name, StreamUser<StateReader> reader) throws IOException {
        File file = checkpoints(path).resolve(name).toFile();
        if (!file.exists()) {
            return;
        }
        if (!Checksummed.isIntact(file)) {
            throw name.equals(CHECKPOINT) ? damaged(path, file.toPath()) : new InputException(file + " is damaged");
        }
        Checksummed.read(file, reader);
    }

    /** The refusal to resume from a file that is not as the run left it. */
    public InputException damaged(Path file) {
        return damaged(path, file);
    }

    private static InputException damaged(Path path, Path file) {
        return new InputException(file + " is missing or has changed since the run wrote it. Restore it, or delete "
                + checkpoint(path) + " so that resume draws everything again from the seed");
    }

    /** Writes a file of the folder in one atomic step. */
    public void replace(Path target, StreamUser<OutputStream> content) throws IOException {
        WholeFile.replace(target, checkpoints(path).resolve(UNFINISHED), unfinished -> {
            try (OutputStream out = new FileOutputStream(unfinished.toFile())) {
                content.use(out);
            }
        });
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
