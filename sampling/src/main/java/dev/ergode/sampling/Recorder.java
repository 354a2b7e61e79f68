package dev.ergode.sampling;

import dev.ergode.draws.ChainFile;
import dev.ergode.draws.CsvRows;
import dev.ergode.draws.MemoryRows;
import dev.ergode.draws.Rows;
import dev.ergode.draws.StanCsv;
import dev.ergode.dynamics.Metric;
import dev.ergode.dynamics.Transition;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where one chain's draws go: to its file if it has one, and to memory if they fit or there is no file. */
final class Recorder {
    private final Potential potential;
    private final Selection selection;
    private final double[] values;
    private final int width;
    private @Nullable MemoryRows memory = new MemoryRows();
    private @Nullable ChainFile file;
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

    void endWarmup(double stepSize, Metric metric) {
        if (file != null) {
            file.write(StanCsv.adaptation(stepSize, metric.variances()));
        }
    }

    void record(Point point, Transition transition) {
        double[] row = new double[width];
        row[0] = -point.value;
        row[1] = transition.acceptance();
        row[2] = transition.stepSize();
        row[3] = transition.depth();
        row[4] = transition.steps();
        row[5] = transition.divergent() ? 1 : 0;
        row[6] = transition.energy();
        potential.constrain(point.position, values);
        selection.copy(values, row, StanCsv.SAMPLER_COLUMNS.size());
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

    void flush() {
        if (file != null) {
            file.flush();
        }
    }

    /** The draws so far. Those in a file must have been flushed. */
    Rows rows() {
        return memory != null
                ? memory
                : CsvRows.open(Objects.requireNonNull(file).path());
    }
}
