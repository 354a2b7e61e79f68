package dev.ergode.sampling;

import dev.ergode.draws.ChainFile;
import dev.ergode.draws.CsvRows;
import dev.ergode.draws.MemoryRows;
import dev.ergode.draws.Rows;
import dev.ergode.draws.StanCsv;
import dev.ergode.dynamics.Transition;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where one chain's draws go: to its file if it has one, and to memory if they fit or there is no file. */
final class Recorder {
    private final Potential potential;
    private final Selection selection;
    private final double[] values;
    private final int width;
    private @Nullable MemoryRows memory = new MemoryRows();
    private @Nullable ChainFile file;
    private @Nullable ChainListener listener;
    Gaps gaps = Gaps.NONE;
    private long memoryRows = Long.MAX_VALUE;

    Recorder(Potential potential, Selection selection) {
        this.potential = potential;
        this.selection = selection;
        this.values = new double[selection.available];
        this.width = StanCsv.SAMPLER_COLUMNS.size() + selection.names.size();
    }

    /** Goes on from the draws in an open file, and from now on holds at most so many values in memory. */
    void attach(ChainFile open, int drawsInFile, long memoryBudget) {
        file = open;
        memoryRows = memoryBudget / width;
        if (drawsInFile > 0) {
            memory = drawsInFile < memoryRows ? MemoryRows.copyOf(CsvRows.open(open.path()), width) : null;
        }
    }

    /** From now on keeps nothing, and passes it all on. */
    void divert(ChainListener to) {
        listener = to;
        memory = null;
    }

    void warmup(Point point, Transition transition, long seed) {
        if (listener != null) {
            listener.warmup(
                    listener.wantsWarmup()
                            ? row(-point.value, transition, all -> potential.generate(point.position, seed, all))
                            : new double[0]);
        }
    }

    void endWarmup(double stepSize, double[] variances) {
        if (file != null) {
            file.write(StanCsv.adaptation(stepSize, variances));
        }
        if (listener != null) {
            listener.adapted(stepSize, variances);
        }
    }

    void record(Point point, Transition transition, long seed) {
        record(-point.value, transition, all -> potential.generate(point.position, seed, all));
    }

    /** The source writes all the potential's values, and tells why if some are missing. */
    void record(double logDensity, Transition transition, Function<double[], Optional<String>> source) {
        add(row(logDensity, transition, source));
    }

    private double[] row(double logDensity, Transition transition, Function<double[], Optional<String>> source) {
        double[] row = new double[width];
        row[0] = logDensity;
        row[1] = transition.acceptance();
        row[2] = transition.stepSize();
        row[3] = transition.depth();
        row[4] = transition.steps();
        row[5] = transition.divergent() ? 1 : 0;
        row[6] = transition.energy();
        Optional<String> gap = source.apply(values);
        if (gap.isPresent()) {
            gaps = gaps.plus(new Gaps(1, gap.get()));
        }
        selection.copy(values, row, StanCsv.SAMPLER_COLUMNS.size());
        return row;
    }

    void add(double[] row) {
        if (listener != null) {
            listener.draw(row);
        }
        if (file != null) {
            file.writeRow(row);
        }
        if (memory != null && memory.count() >= memoryRows) {
            memory = null;
        }
        if (memory != null) {
            memory.add(row);
        }
    }

    void write(StateWriter out) throws IOException {
        if (potential.generated() > 0) {
            out.writeLong(gaps.draws());
            out.writeBlob(gaps.first().getBytes(StandardCharsets.UTF_8));
        }
    }

    void read(StateReader in) throws IOException {
        if (potential.generated() > 0) {
            gaps = new Gaps(in.readLong(), new String(in.readBlob(), StandardCharsets.UTF_8));
        }
    }

    void flush() {
        if (file != null) {
            file.flush();
        }
    }

    /** Once the file is closed. */
    void moveFile(Path to) throws IOException {
        Files.move(Objects.requireNonNull(file).path(), to, StandardCopyOption.ATOMIC_MOVE);
        file = new ChainFile(to);
    }

    /** The draws so far. Those in a file must have been flushed. */
    Rows rows() {
        return memory != null
                ? memory
                : CsvRows.open(Objects.requireNonNull(file).path());
    }
}
