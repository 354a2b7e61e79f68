package dev.ergode.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.InputException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * The folder of a run, locked for writing. The manifest and the checkpoint are each replaced in one atomic step, so a
 * reader, or a resume after a crash, finds the old one or the new one. Readers take no lock.
 */
public final class RunFolder implements AutoCloseable {
    public static final int FORMAT_VERSION = 1;

    private static final String MANIFEST = "run.json";
    private static final String CHECKPOINTS = "checkpoints";
    private static final String CHECKPOINT = "state.bin";
    private static final String LOCK = "lock";
    private static final String UNFINISHED = "unfinished.tmp";
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path path;
    private final FolderLock lock;

    /** Something that reads or writes a stream. */
    @FunctionalInterface
    public interface StreamUser<S> {
        void use(S stream) throws IOException;
    }

    private RunFolder(Path path) throws IOException {
        this.path = path;
        this.lock = FolderLock.tryAcquire(Files.createDirectories(path.resolve(CHECKPOINTS)), LOCK)
                .orElseThrow(() -> new InputException(
                        path + " is in use by a run that is still going; resume it only after that has stopped"));
    }

    /** Claims a folder that is absent or empty. */
    public static RunFolder create(Path path) throws IOException {
        requireUnused(path);
        RunFolder folder = new RunFolder(path);
        try {
            // A quick run may have come and gone between the first look and the lock.
            requireUnused(path);
        } catch (InputException e) {
            folder.close();
            throw e;
        }
        return folder;
    }

    /** Claims the folder of an earlier run. */
    public static RunFolder reopen(Path path) throws IOException {
        manifest(path);
        return new RunFolder(path);
    }

    /** Refuses a folder that holds anything but what a run leaves if it is killed before it has a manifest. */
    public static void requireUnused(Path path) {
        InputException.require(
                !Files.exists(path) || Files.isDirectory(path), path + " is a file; the output must be a folder");
        if (!holdsOnly(path.toFile(), Set.of(CHECKPOINTS))
                || !holdsOnly(path.resolve(CHECKPOINTS).toFile(), Set.of(LOCK, UNFINISHED))) {
            throw new InputException(
                    path + " is not empty, and nothing in it will be overwritten. Choose another output"
                            + " folder or, if it holds a run, continue that with: " + resumeCommand(path));
        }
    }

    private static boolean holdsOnly(File folder, Set<String> allowed) {
        String[] names = folder.list();
        return names == null ? !folder.exists() : allowed.containsAll(Set.of(names));
    }

    /** Reads {@code run.json}. */
    public static Json manifest(Path path) {
        InputException.require(Files.exists(path), path + " does not exist");
        InputException.require(
                Files.exists(path.resolve(MANIFEST)),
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

    /** The command to show a user, safe to paste into a shell. */
    public static String resumeCommand(Path folder) {
        String word = folder.toString();
        boolean plain = word.chars().allMatch(c -> Character.isLetterOrDigit(c) || "/._-".indexOf(c) >= 0);
        return "ergode resume " + (plain ? word : "'" + word.replace("'", "'\\''") + "'");
    }

    /** The draws of a chain, counting from 0. */
    public static Path chainFile(Path folder, int chain) {
        return folder.resolve("chain-" + (chain + 1) + ".csv");
    }

    public Path path() {
        return path;
    }

    public Path checkpointFile() {
        return path.resolve(CHECKPOINTS).resolve(CHECKPOINT);
    }

    public void writeManifest(Map<String, ?> fields) throws IOException {
        Map<String, Object> versioned = new LinkedHashMap<>();
        versioned.put("format_version", FORMAT_VERSION);
        versioned.putAll(fields);
        replace(path.resolve(MANIFEST), out -> out.write((Json.write(versioned) + "\n").getBytes(UTF_8)));
    }

    /** Writes the state, followed by its checksum. */
    public void writeCheckpoint(StreamUser<StateWriter> state) throws IOException {
        replace(checkpointFile(), file -> {
            CheckedOutputStream checked = new CheckedOutputStream(file, new CRC32C());
            StateWriter out = new StateWriter(new BufferedOutputStream(checked, BUFFER_BYTES));
            state.use(out);
            out.flush();
            out.writeInt((int) checked.getChecksum().getValue());
            out.flush();
        });
    }

    /** Passes the state to the reader, if a checkpoint has been written. */
    public void readCheckpoint(StreamUser<StateReader> reader) throws IOException {
        File file = checkpointFile().toFile();
        if (!file.exists()) {
            return;
        }
        if (!isIntact(file)) {
            throw damaged(checkpointFile());
        }
        try (StateReader in = new StateReader(new BufferedInputStream(new FileInputStream(file), BUFFER_BYTES))) {
            reader.use(in);
        }
    }

    /** The refusal to resume from a file that is not as the run left it. */
    public InputException damaged(Path file) {
        return new InputException(file + " is missing or has changed since the run wrote it. Restore it, or delete "
                + checkpointFile() + " so that resume draws everything again from the seed");
    }

    private static boolean isIntact(File file) throws IOException {
        try (FileInputStream in = new FileInputStream(file)) {
            CheckedInputStream checked = new CheckedInputStream(in, new CRC32C());
            checked.skipNBytes(file.length() - Integer.BYTES);
            return file.length() > Integer.BYTES
                    && new StateReader(in).readInt()
                            == (int) checked.getChecksum().getValue();
        }
    }

    private void replace(Path target, StreamUser<OutputStream> content) throws IOException {
        Path unfinished = path.resolve(CHECKPOINTS).resolve(UNFINISHED);
        try (FileOutputStream out = new FileOutputStream(unfinished.toFile())) {
            content.use(out);
            out.getFD().sync();
        }
        Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
