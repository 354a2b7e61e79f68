package dev.ergode.regression;

import dev.ergode.model.InputException;
import dev.ergode.online.Snapshot;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Status;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import dev.ergode.table.DecimalMark;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A regression that takes its rows one at a time, and has a fresh draw after each. It is immutable: each setter returns a copy.
 *
 * {@snippet :
 * Regression.of("label").online().every(100).onSnapshot(now -> plot(now.mean())).run(file);
 * }
 */
public final class OnlineRegression implements Cloneable {
    private static final Path STREAM = Path.of("the input");

    /**
     * How a stream ended.
     *
     * @param fit draws from the last posterior, with their diagnostics
     */
    public record Result(Status status, Snapshot last, Fit fit) {}

    record Hooks(Consumer<Snapshot> listener, Consumer<String> notes, BooleanSupplier stop, long limitNanos) {}

    private Options options;
    private @Nullable Long seed;
    private int every;
    private int lead = 100;
    private @Nullable DecimalMark mark;
    private @Nullable Path output;
    private Consumer<Snapshot> listener = _ -> {};
    private Consumer<String> notes = _ -> {};
    private BooleanSupplier stop = () -> false;
    private long limitNanos = Long.MAX_VALUE;

    OnlineRegression(Options options) {
        this.options = options;
    }

    /** One with no settings of its own, for {@link #resume}. */
    public static OnlineRegression resuming() {
        return new OnlineRegression(new Options(""));
    }

    /** Whether a folder holds an online run. */
    public static boolean isIn(Path run) {
        return RunFolder.kind(run).equals(OnlineArchive.KIND);
    }

    /** Whether a stored run read a file, which {@link #resume(Path)} can read again. */
    public static boolean readsFile(Path run) {
        return !storedFile(RunFolder.manifest(run, OnlineArchive.KIND))
                .toString()
                .isEmpty();
    }

    public OnlineRegression seed(long seed) {
        return with(changed -> changed.seed = seed);
    }

    /** The rows between snapshots: 100 unless given. The draws do not depend on it. */
    public OnlineRegression every(int rows) {
        return with(changed -> changed.every = OnlineSettings.checkedEvery(rows));
    }

    /** The rows that fix the levels of text and the scale of the default prior: 100 unless given. Nothing comes before them. */
    public OnlineRegression firstRows(int rows) {
        return with(changed -> changed.lead = OnlineSettings.checkedLead(rows));
    }

    /** From now on leaves out rows that have a missing value, which a resumed run may not have done before. */
    public OnlineRegression droppingIncomplete() {
        return with(changed -> {
            changed.options = options.clone();
            changed.options.dropIncomplete = true;
        });
    }

    public OnlineRegression decimalMark(DecimalMark given) {
        return with(changed -> changed.mark = given);
    }

    /** Keeps the rows, a checkpoint and the last posterior in a folder that is absent or empty. */
    public OnlineRegression output(Path folder) {
        return with(changed -> changed.output = folder);
    }

    /** Calls the listener {@link #every} so many rows, and at the end. */
    public OnlineRegression onSnapshot(Consumer<Snapshot> given) {
        return with(changed -> changed.listener = given);
    }

    /** Tells what was passed over in reading. */
    public OnlineRegression onNote(Consumer<String> given) {
        return with(changed -> changed.notes = given);
    }

    /** Stops when the condition holds, even while no row arrives. It is tested after each row, so it should be quick. */
    public OnlineRegression stopWhen(BooleanSupplier condition) {
        return with(changed -> changed.stop = condition);
    }

    public OnlineRegression timeLimit(Duration limit) {
        InputException.require(limit.isPositive(), "the time limit must be positive");
        return with(changed -> changed.limitNanos = TimeUnit.NANOSECONDS.convert(limit));
    }

    /**
     * Reads a table to its end.
     *
     * @throws InputException at a bad row, after the rows before it have been reported and saved
     */
    public Result run(Path file) {
        return reading(file, in -> start(file, in));
    }

    /** The same for a stream, which it leaves open. */
    public Result run(InputStream in) {
        return start(STREAM, in);
    }

    /** Continues a stored run from its own file, which may have grown or been put right. The settings are the run's. */
    public Result resume(Path run) {
        Path file = storedFile(RunFolder.manifest(run, OnlineArchive.KIND));
        InputException.require(
                Files.isRegularFile(file),
                "the rows of " + run + " are not in a file that is still there; give them with --data");
        return reading(file, in -> resume(run, file, in, true));
    }

    /** The same from another file: the header, and then either the whole table again or only new rows. */
    public Result resume(Path run, Path file) {
        return reading(file, in -> resume(run, file, in, false));
    }

    /** The same from a stream. */
    public Result resume(Path run, InputStream in) {
        return resume(run, STREAM, in, false);
    }

    static boolean isFile(Path source) {
        return !source.equals(STREAM) && Files.isRegularFile(source);
    }

    private static Path storedFile(Json manifest) {
        return OnlineArchive.header(manifest).source();
    }

    private Result start(Path source, InputStream in) {
        long chosen = seed == null ? ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE) : seed;
        if (output != null) {
            RunFolder.requireUnused(output);
        }
        OnlineSettings settings = new OnlineSettings(options, chosen, every == 0 ? 100 : every, lead, mark);
        try (OnlineRun run = new OnlineRun(settings, hooks(), output)) {
            return run.start(source, in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Result resume(Path folder, Path source, InputStream in, boolean mustRepeat) {
        Json manifest = RunFolder.manifest(folder, OnlineArchive.KIND);
        OnlineSettings stored = OnlineSettings.fromJson(manifest);
        stored.options().dropIncomplete |= options.dropIncomplete;
        OnlineSettings settings = new OnlineSettings(
                stored.options(), stored.seed(), every == 0 ? stored.every() : every, stored.lead(), stored.mark());
        try (OnlineRun run = new OnlineRun(settings, hooks(), folder)) {
            return run.resume(folder, manifest, source, in, mustRepeat);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Result reading(Path file, Function<InputStream, Result> job) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return job.apply(in);
        } catch (FileNotFoundException e) {
            throw new InputException("cannot read " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Hooks hooks() {
        return new Hooks(listener, notes, stop, limitNanos);
    }

    private OnlineRegression with(Consumer<OnlineRegression> change) {
        try {
            OnlineRegression changed = (OnlineRegression) super.clone();
            change.accept(changed);
            return changed;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
