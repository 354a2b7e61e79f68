package dev.ergode.regression;

import dev.ergode.glm.Design;
import dev.ergode.glm.Family;
import dev.ergode.glm.Likelihood;
import dev.ergode.model.InputException;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Team;
import dev.ergode.store.RunFolder;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import dev.ergode.table.RowReader;
import dev.ergode.table.Table;
import dev.ergode.table.Tabulator;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A regression whose rows are spread over machines. A sample of them fixes the levels and the scale of the default prior, as the
 * first rows of a stream do.
 */
@SuppressWarnings("serial") // The lists are unmodifiable ones, which are serializable.
public final class ShardedRegression implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int ROWS_IN_DESIGN = 1 << 18;

    private final Options options;
    private final String source;
    private final List<String> header;
    private final List<List<String>> sample;

    /** That of a stored run's posterior, or nothing. */
    private byte[] frame = new byte[0];

    /** Evaluates every shard at some points, and returns their results in a fixed order. */
    @FunctionalInterface
    public interface Round {
        List<double[][]> evaluate(double[][] points);
    }

    /** Some of the rows, ready for the kernel. */
    public static final class Shard {
        private final List<Likelihood> parts = new ArrayList<>();
        private int columns;
        private long rows;

        private Shard() {}

        /** For each point: the gradient of the rows' loss by the coefficients, then the loss, then the number of rows. */
        public synchronized double[][] evaluate(double[][] points) {
            double[][] sums = new double[points.length][columns + 2];
            double[] gradient = new double[columns];
            for (Likelihood part : parts) {
                for (int first = 0; first < points.length; first += Likelihood.CAPACITY) {
                    int count = Math.min(Likelihood.CAPACITY, points.length - first);
                    for (int slot = 0; slot < count; slot++) {
                        part.set(slot, points[first + slot]);
                    }
                    part.run(count);
                    for (int slot = 0; slot < count; slot++) {
                        sums[first + slot][columns] += part.get(slot, gradient);
                        Kernels.best().axpy(1, gradient, 0, sums[first + slot], 0, columns);
                    }
                }
            }
            Arrays.stream(sums).forEach(sum -> sum[columns + 1] = (double) rows);
            return sums;
        }

        private void add(Family family, List<double[]> encoded) {
            Design design = new Design(
                    family, encoded.stream().mapToDouble(row -> row[columns]).toArray(), columns);
            for (int row = 0; row < encoded.size(); row++) {
                design.setRow(row, encoded.get(row));
            }
            parts.add(new Likelihood(design, Team.ALONE));
            rows += encoded.size();
        }
    }

    ShardedRegression(Options options, String source, List<String> header, List<List<String>> sample) {
        this.options = options;
        this.source = source;
        this.header = List.copyOf(header);
        this.sample = sample.stream().map(List::copyOf).toList();
        encoder("a sample of " + source);
    }

    /** Whether a folder holds the draws of a sharded regression. */
    public static boolean isIn(Path run) {
        return Regression.isIn(run) && Files.exists(RunFolder.checkpoints(run).resolve(RunFolder.ATTACHMENT));
    }

    /** That of a stored run. Its {@link #posterior} takes no round to make, and can resume the run. */
    public static ShardedRegression reopen(Path run) {
        InputException.require(isIn(run), run + " holds no sharded regression");
        Options options = Options.fromJson(Provenance.storedModel(run));
        List<ShardedRegression> read = new ArrayList<>();
        try {
            RunFolder.readCheckpoint(run, RunFolder.ATTACHMENT, in -> read.add(read(options, in)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return read.getFirst();
    }

    private static ShardedRegression read(Options options, StateReader in) throws IOException {
        String source = in.readUTF();
        List<String> header = in.readTexts();
        List<List<String>> sample = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            sample.add(in.readTexts());
        }
        ShardedRegression plan = new ShardedRegression(options, source, header, sample);
        plan.frame = in.readAllBytes();
        return plan;
    }

    void write(StateWriter out) throws IOException {
        out.writeUTF(source);
        out.writeTexts(header);
        out.writeInt(sample.size());
        for (List<String> row : sample) {
            out.writeTexts(row);
        }
    }

    /** What its table is called. */
    public String source() {
        return source;
    }

    /** The columns that a shard's rows must have. */
    public List<String> header() {
        return header;
    }

    /** The response's place in the header, if its spread sets the priors, as in the linear family. */
    public OptionalInt scalingColumn() {
        return IntStream.range(0, header.size())
                .filter(i -> options.family == Family.LINEAR
                        && Table.loosely(header.get(i)).equals(Table.loosely(options.response)))
                .findFirst();
    }

    private RowEncoder encoder(String place) {
        List<RowReader.Row> rows = IntStream.range(0, sample.size())
                .mapToObj(i -> new RowReader.Row(i + 2L, sample.get(i)))
                .toList();
        RowEncoder encoder = new RowEncoder(
                options,
                new Tabulator(new RowReader.Header(Path.of(place), ',', new RowReader.Row(1, header)), null, rows));
        rows.forEach(encoder::encode);
        return encoder;
    }

    /** A bad row is refused by its line, as if the shard were a file with a header. */
    public Shard shard(String place, Iterator<List<String>> rows) {
        RowEncoder encoder = encoder(place);
        Shard shard = new Shard();
        shard.columns = encoder.prior.dimension() - (options.family == Family.LINEAR ? 1 : 0);
        List<double[]> encoded = new ArrayList<>();
        for (long line = 2; rows.hasNext(); line++) {
            double[] row = encoder.encode(new RowReader.Row(line, rows.next()));
            if (row != null) {
                encoded.add(row);
            }
            if (encoded.size() == ROWS_IN_DESIGN || (!rows.hasNext() && !encoded.isEmpty())) {
                shard.add(options.family, encoded);
                encoded.clear();
            }
        }
        return shard;
    }

    /** Finds the mode and the curvature there, in a few rounds. */
    public ShardedPosterior posterior(Round round) {
        return new ShardedPosterior(this, encoder(source), round, frame);
    }

    Round roundOfSample() {
        Shard own = shard(source, sample.iterator());
        return points -> List.<double[][]>of(own.evaluate(points));
    }
}
