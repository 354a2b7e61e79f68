package dev.ergode.sampling;

import dev.ergode.draws.ChainFile;
import dev.ergode.draws.ChainFile.Mark;
import dev.ergode.draws.Draws;
import dev.ergode.draws.StanCsv;
import dev.ergode.store.Cadence;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Keeps a run's chains in its folder. Draws reach the disk before the checkpoint that counts them, and a resume cuts
 * the files back to that checkpoint and draws the rest again; so a kill at any moment loses nothing but time.
 */
final class Archive implements AutoCloseable {
    private final RunFolder folder;
    private final List<Chain> chains;
    private final Map<String, Object> model;
    private final List<ChainFile> files = new ArrayList<>();
    private Cadence cadence = new Cadence();

    Archive(RunFolder folder, List<Chain> chains, Map<String, Object> model) {
        this.folder = folder;
        this.chains = chains;
        this.model = model;
        for (int i = 0; i < chains.size(); i++) {
            files.add(new ChainFile(RunFolder.chainFile(folder.path(), i)));
        }
    }

    /** Puts the chains back as they were at the checkpoint, if there is one. It changes nothing on disk. */
    void restore() throws IOException {
        folder.readCheckpoint(in -> {
            for (int i = 0; i < chains.size(); i++) {
                chains.get(i).read(in);
                if (!files.get(i).rewindTo(new Mark(in.readLong(), in.readBlob(), in.readInt()))) {
                    throw folder.damaged(files.get(i).path());
                }
            }
        });
    }

    void attach(byte[] attachment) throws IOException {
        if (attachment.length > 0) {
            folder.writeCheckpoint(RunFolder.ATTACHMENT, out -> out.write(attachment));
        }
    }

    void open(Manifest manifest) throws IOException {
        folder.writeManifest(manifest.toJson(model));
        List<String> columns = Selection.columns(manifest.model().names());
        for (int i = 0; i < chains.size(); i++) {
            Chain chain = chains.get(i);
            files.get(i)
                    .open(
                            manifest.goal().nextCheck(chain.draws()),
                            StanCsv.header(
                                    manifest.settings()
                                            .stanConfiguration(
                                                    i, manifest.model().fingerprint()),
                                    columns));
            chain.recorder.attach(files.get(i), chain.draws(), Draws.MEMORY_BUDGET / chains.size());
        }
        cadence = new Cadence();
    }

    /** Saves a checkpoint if one is due. */
    void keepUp(Supplier<Manifest> manifest) throws IOException {
        long began = System.nanoTime();
        if (cadence.isDue()) {
            Manifest now = manifest.get();
            checkpoint(now.draws());
            folder.writeManifest(now.toJson(model));
            cadence.savedSince(began);
        }
    }

    /** Ends each file with as many draws as the manifest lists. Any beyond those wait in the checkpoint. */
    void finish(Manifest manifest) throws IOException {
        List<Mark> marks = checkpoint(manifest.draws());
        for (int i = 0; i < chains.size(); i++) {
            String timing =
                    StanCsv.timing(chains.get(i).warmupSeconds(), chains.get(i).samplingSeconds());
            files.get(i).finish(marks.get(i), manifest.draws().get(i), timing);
        }
        folder.writeManifest(manifest.toJson(model));
    }

    private List<Mark> checkpoint(List<Integer> drawsInFiles) throws IOException {
        List<Mark> marks = new ArrayList<>();
        for (int i = 0; i < chains.size(); i++) {
            marks.add(files.get(i).mark(chains.get(i).draws() - drawsInFiles.get(i)));
        }
        folder.writeCheckpoint(out -> {
            for (int i = 0; i < chains.size(); i++) {
                chains.get(i).write(out);
                out.writeLong(marks.get(i).length());
                out.writeBlob(marks.get(i).heldBack());
                out.writeInt(marks.get(i).checksum());
            }
        });
        return marks;
    }

    @Override
    public void close() throws IOException {
        for (ChainFile file : files) {
            file.close();
        }
    }
}
