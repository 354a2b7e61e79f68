package dev.ergode.regression;

import dev.ergode.draws.ChainFile;
import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import dev.ergode.online.OnlineSampler;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Status;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import dev.ergode.table.RowReader;
import dev.ergode.table.Tabulator;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a stream through an online regression, once. Whatever ends it, the rows before are reported and saved. */
final class OnlineRun implements AutoCloseable {
    private static final String COMMAND = "regress --online";

    private final OnlineSettings settings;
    private final OnlineRegression.Hooks hooks;
    private final @Nullable Path output;
    private final long began = System.nanoTime();
    private final Deque<RowReader.Row> lead = new ArrayDeque<>();
    private @Nullable OnlineArchive archive;
    private @Nullable Fitting fitting;
    private Status status = Status.RUNNING;
    private @Nullable InputException badRow;
    private int reported = -1;

    /** @param settled whether the first rows are all there, so that later ones cannot change the model */
    private record Fitting(RowEncoder encoder, OnlineSampler<double[]> sampler, boolean settled) {}

    @FunctionalInterface
    private interface Reading<T> {
        @Nullable
        T get() throws IOException;
    }

    OnlineRun(OnlineSettings settings, OnlineRegression.Hooks hooks, @Nullable Path output) {
        this.settings = settings;
        this.hooks = hooks;
        this.output = output;
    }

    OnlineRegression.Result start(Path source, InputStream stream) throws IOException {
        try (InputStream in = wholeLines(source, stream)) {
            RowReader reader = RowReader.open(source, in, settings.lead());
            reader.notes().forEach(hooks.notes());
            return run(reader.header(), new Feed(reader, null, false, hooks.notes()));
        } catch (InterruptedIOException e) {
            throw new SamplingException("it was stopped while it waited for the first rows of " + source);
        }
    }

    OnlineRegression.Result resume(Path run, Json manifest, Path source, InputStream stream, boolean mustRepeat)
            throws IOException {
        archive = OnlineArchive.reopen(run, settings, manifest);
        archive.requireLogged(manifest.get("rows").integer(), hooks.notes());
        RowReader.Header header = OnlineArchive.header(manifest);
        try (InputStream in = wholeLines(source, stream)) {
            RowReader given = unlessStopped(() -> RowReader.reopen(source, in, header));
            RowReader reader = given == null ? RowReader.reopen(source, InputStream.nullInputStream(), header) : given;
            // A stop before the header is heeded only once the logged rows are back.
            status = Status.RUNNING;
            try (Feed feed = new Feed(reader, archive.log, mustRepeat && given != null, hooks.notes())) {
                return run(reader.header(), feed);
            }
        }
    }

    private InputStream wholeLines(Path source, InputStream stream) {
        return new WholeLines(
                // A file is never silent, however slow its disk.
                OnlineRegression.isFile(source) ? stream : new PatientInput(stream, this::pause),
                () -> hooks.notes()
                        .accept("the last line of " + source
                                + " has no line end, so it may be half written, and is not taken."
                                + " If it is whole, end it with a line break and resume"));
    }

    private boolean pause() throws IOException {
        if (archive != null) {
            archive.log.flush();
            keepUp();
        }
        return mustStop();
    }

    private boolean mustStop() {
        if (hooks.stop().getAsBoolean() || Thread.currentThread().isInterrupted()) {
            status = Status.INTERRUPTED;
        } else if (System.nanoTime() - began >= hooks.limitNanos()) {
            status = Status.TIME_LIMIT;
        }
        return status != Status.RUNNING;
    }

    private OnlineRegression.Result run(RowReader.Header header, Feed feed) throws IOException {
        for (RowReader.Row row; lead.size() < settings.lead() && (row = read(feed)) != null; ) {
            lead.addLast(row);
        }
        RowEncoder encoder = encoderOfLead(header);
        OnlineSampler<double[]> sampler =
                OnlineSampler.ofRows(settings.options().family, encoder.prior, settings.seed());
        boolean settled = lead.size() == settings.lead();
        encoder.model.notes().forEach(note -> hooks.notes().accept(settled ? ofFirstRows(note) : note));
        TermSource terms = new TermSource(encoder, feed);
        if (archive != null) {
            archive.folder.readCheckpoint(in -> sampler.restore(in, terms));
        } else if (output != null) {
            archive = OnlineArchive.create(output, settings, header);
        }
        fitting = new Fitting(encoder, sampler, settled);
        writeManifest(Status.RUNNING, Map.of());
        try {
            takeAll(sampler, encoder, terms);
            return finish(fitting);
        } catch (IOException | ChainFile.WriteFailure e) {
            throw RunFolder.cannotWrite(Objects.requireNonNull(output), e);
        }
    }

    private void takeAll(OnlineSampler<double[]> sampler, RowEncoder encoder, TermSource terms) throws IOException {
        // The first rows have left the stream, so they are taken even after a stop.
        while ((!lead.isEmpty() || !mustStop()) && terms.hasNext()) {
            sampler.add(terms.next());
            if (lead.isEmpty()) {
                encoder.requireSoundNoise(sampler, terms.place());
            }
            terms.logTaken();
            if (sampler.size() % settings.every() == 0) {
                report(sampler);
            }
            keepUp();
        }
    }

    /** The next row; or null at the end, at a stop, or once a row has been bad. */
    private RowReader.@Nullable Row read(Feed feed) throws IOException {
        try {
            return badRow != null || status != Status.RUNNING ? null : unlessStopped(feed::next);
        } catch (InputException e) {
            badRow = e;
            return null;
        }
    }

    /** Null if a stop came while the input was silent. */
    private <T> @Nullable T unlessStopped(Reading<T> reading) throws IOException {
        try {
            return reading.get();
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof InterruptedIOException && mustStop()) {
                return null;
            }
            throw e;
        }
    }

    /** If one of the first rows is bad, it is the encoder of those before it. */
    private RowEncoder encoderOfLead(RowReader.Header header) {
        while (true) {
            if (lead.isEmpty() && badRow != null) {
                throw badRow;
            }
            try {
                return new RowEncoder(settings.options(), new Tabulator(header, settings.mark(), List.copyOf(lead)));
            } catch (InputException e) {
                if (e.line() == 0 || !lead.removeIf(row -> Feed.isNew(row) && row.line() >= e.line())) {
                    boolean alike = lead.size() == settings.lead()
                            && String.valueOf(e.getMessage()).contains("every row");
                    throw badRow != null
                            ? badRow
                            : alike ? new InputException(ofFirstRows(String.valueOf(e.getMessage())), e) : e;
                }
                badRow = e;
            }
        }
    }

    private String ofFirstRows(String message) {
        return "in the first " + settings.lead() + " rows, which --first-rows can raise: " + message;
    }

    /** The terms of the first rows and then of the rest. */
    private final class TermSource implements Iterator<double[]> {
        private final RowEncoder encoder;
        private final Feed feed;
        private double @Nullable [] waiting;
        private RowReader.Row latest = new RowReader.Row(0, List.of());

        TermSource(RowEncoder encoder, Feed feed) {
            this.encoder = encoder;
            this.feed = feed;
        }

        @Override
        public boolean hasNext() {
            try {
                for (RowReader.Row row;
                        waiting == null && (row = lead.isEmpty() ? read(feed) : lead.removeFirst()) != null; ) {
                    waiting = encoder.encode(row);
                    latest = row;
                    if (waiting == null) {
                        logTaken();
                    }
                }
            } catch (InputException e) {
                badRow = e;
                lead.clear();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return waiting != null;
        }

        /** A row is logged only once it has proved good. */
        void logTaken() throws IOException {
            if (archive != null && Feed.isNew(latest)) {
                archive.log.append(latest.cells(), feed.loggedBytes());
            }
        }

        String place() {
            return feed.source() + (Feed.isNew(latest) ? ", line " + latest.line() : "");
        }

        @Override
        public double[] next() {
            double[] term = hasNext() ? waiting : null;
            if (term == null) {
                throw new NoSuchElementException();
            }
            waiting = null;
            return term;
        }
    }

    private void report(OnlineSampler<double[]> sampler) throws IOException {
        if (archive != null) {
            archive.log.flush();
        }
        reported = sampler.size();
        hooks.listener().accept(sampler.snapshot());
    }

    private void keepUp() throws IOException {
        if (archive != null && fitting != null && fitting.settled && archive.isDue(fitting.sampler)) {
            archive.checkpoint(fitting.sampler);
            writeManifest(Status.RUNNING, Map.of());
        }
    }

    private void writeManifest(Status now, Map<String, Object> posterior) throws IOException {
        if (archive != null && fitting != null) {
            archive.writeManifest(now, fitting.sampler, fitting.encoder.prior.labels(), posterior);
        }
    }

    private OnlineRegression.Result finish(Fitting done) throws IOException {
        // Writing to a file would fail on an interrupted thread.
        boolean interrupted = Thread.interrupted();
        OnlineSampler<double[]> sampler = done.sampler;
        if (archive != null) {
            archive.log.sync();
            if (done.settled) {
                archive.checkpoint(sampler);
            }
        }
        if (reported != sampler.size()) {
            report(sampler);
        }
        if (done.encoder.incomplete > 0) {
            hooks.notes()
                    .accept("left out " + Words.count(done.encoder.incomplete, "row") + " in all for a missing value");
        }
        Status end = badRow != null ? Status.INTERRUPTED : status == Status.RUNNING ? Status.FINISHED : status;
        Sampler shape = archive == null ? Sampler.nuts() : Sampler.nuts().output(archive.folder.path());
        Fit fit = sampler.record(shape, COMMAND, facts -> writeManifest(end, facts));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (badRow != null) {
            throw archive == null
                    ? badRow
                    : new InputException(
                            badRow.getMessage() + ".\nThe " + Words.count(sampler.size(), "row")
                                    + " before it are kept." + " Once it is put right, continue with: "
                                    + RunFolder.resumeCommand(archive.folder.path()),
                            badRow);
        }
        return new OnlineRegression.Result(end, sampler.snapshot(), fit);
    }

    @Override
    public void close() throws IOException {
        if (archive != null) {
            archive.close();
        }
    }
}
