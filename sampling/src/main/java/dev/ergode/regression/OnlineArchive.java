package dev.ergode.regression;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.numerics.Kernels;
import dev.ergode.online.OnlineSampler;
import dev.ergode.sampling.Status;
import dev.ergode.store.Cadence;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import dev.ergode.table.RowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The folder of an online run: its manifest, its checkpoint, and the log of its rows. */
final class OnlineArchive implements AutoCloseable {
    static final String KIND = "online";

    final RunFolder folder;
    final RowLog log;

    private final Map<String, Object> fields = new LinkedHashMap<>();
    private final double earlierSeconds;
    private final long began = System.nanoTime();
    private final Cadence cadence = new Cadence();
    private int savedRows;

    private OnlineArchive(RunFolder folder, double earlierSeconds) {
        this.folder = folder;
        this.earlierSeconds = earlierSeconds;
        log = new RowLog(folder.path());
    }

    static OnlineArchive create(Path path, OnlineSettings settings, RowReader.Header header) throws IOException {
        OnlineArchive archive = new OnlineArchive(RunFolder.create(path), 0);
        Map<String, Object> input = new LinkedHashMap<>();
        input.put(
                "path",
                OnlineRegression.isFile(header.source())
                        ? header.source().toAbsolutePath().toString()
                        : "");
        input.put("separator", String.valueOf(header.separator()));
        input.put("header", header.row().cells());
        archive.describe(settings, input);
        return archive;
    }

    static OnlineArchive reopen(Path path, OnlineSettings settings, Json manifest) throws IOException {
        OnlineArchive archive = new OnlineArchive(
                RunFolder.reopen(path, KIND), manifest.get("seconds").number());
        archive.describe(settings, manifest.get("input"));
        return archive;
    }

    static RowReader.Header header(Json manifest) {
        Json input = manifest.get("input");
        if (input.get("separator").text().length() != 1) {
            throw input.get("separator").error("should be one character");
        }
        return new RowReader.Header(
                Path.of(input.get("path").text()),
                input.get("separator").text().charAt(0),
                new RowReader.Row(1, input.get("header").texts()));
    }

    private void describe(OnlineSettings settings, Object input) {
        fields.put("kind", KIND);
        fields.put("status", Status.RUNNING.toString());
        fields.put("seed", settings.seed());
        fields.put("settings", settings.toJson());
        fields.put("input", input);
        fields.put("kernels", Kernels.best().name());
    }

    /** A log that has lost rows would have others taken in their place. */
    void requireLogged(int rows, Consumer<String> notes) throws IOException {
        int logged = log.count();
        if (logged < rows) {
            String loss = log.file() + " is damaged: it had " + Words.count(rows, "row") + ", and has " + logged;
            Path state = RunFolder.checkpoint(folder.path());
            InputException.require(
                    !Files.exists(state), loss + ". Restore it, or delete " + state + " to go on from those");
            notes.accept(loss + ". The run goes on from those");
        }
    }

    /** Whether there is something to save, and the last saving took under 1% of the time since. */
    boolean isDue(OnlineSampler<?> sampler) {
        return sampler.size() > savedRows && cadence.isDue();
    }

    /** The rows reach the disk before the state that counts them. */
    void checkpoint(OnlineSampler<?> sampler) throws IOException {
        long start = System.nanoTime();
        log.sync();
        folder.writeCheckpoint(sampler::save);
        savedRows = sampler.size();
        cadence.savedSince(start);
    }

    /** @param posterior the facts of the draws in the folder, or none while those are out of date */
    void writeManifest(Status status, OnlineSampler<?> sampler, List<String> labels, Map<String, Object> posterior)
            throws IOException {
        Map<String, Object> all = new LinkedHashMap<>(fields);
        all.put("status", status.toString());
        all.put("names", sampler.names());
        all.put("labels", labels);
        all.put("rows", sampler.size());
        all.put("gradients", sampler.gradientTerms());
        all.put("seconds", Math.rint(earlierSeconds * 1e3 + (System.nanoTime() - began) / 1e6) / 1e3);
        if (!posterior.isEmpty()) {
            all.put("posterior", posterior);
        }
        folder.writeManifest(all);
    }

    @Override
    public void close() throws IOException {
        try (RunFolder _ = folder) {
            log.close();
        }
    }
}
