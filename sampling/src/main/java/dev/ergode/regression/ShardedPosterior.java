package dev.ergode.regression;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Sampler;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;

/**
 * The posterior of a {@link ShardedRegression}, in coordinates in which it is nearly a standard normal. Each evaluation is a round
 * trip to all shards, so one serves all the chains.
 */
public final class ShardedPosterior implements Potential {
    private static final int MOST_NEWTON_STEPS = 100;
    private static final int STEP_LENGTHS = 8;
    private static final double DIFFERENCE = 1e-6;
    private static final double AT_MODE = 0.1;

    private final RegressionModel model;
    private final StandardPrior prior;
    private final ShardedRegression plan;
    private final ShardedRegression.Round round;
    private final double[] mode;
    private final Matrix spread;
    private long rows = -1;
    private long rounds;

    /** @param saved the frame that an earlier one {@linkplain #attachment kept}, or nothing to find one */
    ShardedPosterior(ShardedRegression plan, RowEncoder encoder, ShardedRegression.Round round, byte[] saved) {
        this.plan = plan;
        this.model = encoder.model;
        this.prior = encoder.prior;
        this.round = round;
        mode = new double[prior.dimension()];
        if (saved.length > 0) {
            spread = Matrix.byRows(mode.length, mode.length);
            StateReader.fromBytes(saved, in -> {
                rows = in.readLong();
                in.readDoubles(mode);
                in.readMatrix(spread);
            });
            return;
        }
        Cholesky curvature = new Cholesky(mode.length);
        // The sample's mode costs no round, and leaves only a few steps.
        descend(plan.roundOfSample(), curvature);
        rows = -1;
        rounds = 0;
        descend(round, curvature);
        spread = curvature.inverseOfLower();
    }

    /** Newton's method. One round gives the Hessian by differences, and one more tries several lengths of the step. */
    private void descend(ShardedRegression.Round source, Cholesky curvature) {
        int dimension = mode.length;
        for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
            Point[] near =
                    evaluate(source, dimension + 1, (x, i) -> x[i % dimension] += i < dimension ? DIFFERENCE : 0);
            Point here = near[dimension];
            Matrix hessian = Matrix.byRows(dimension, dimension);
            for (int i = 0; i < dimension; i++) {
                Kernels.best().axpy(-1, here.gradient, near[i].gradient);
                hessian.setRow(i, near[i].gradient);
                hessian.scaleRow(i, 1 / DIFFERENCE);
            }
            if (!curvature.factorWithRidge(hessian)) {
                throw new SamplingException("the curvature of the posterior is not finite; look for a wild outlier");
            }
            double[] newton = curvature.solve(here.gradient);
            if (Kernels.best().dot(newton, here.gradient) < AT_MODE) {
                return;
            }
            Point best = here;
            for (Point tried :
                    evaluate(source, STEP_LENGTHS, (x, i) -> Kernels.best().axpy(-Math.pow(0.25, i), newton, x))) {
                best = tried.value < best.value ? tried : best;
            }
            if (best.value == here.value) {
                return;
            }
            System.arraycopy(best.position, 0, mode, 0, dimension);
        }
    }

    /** At points that the action makes from copies of the mode. */
    private synchronized Point[] evaluate(ShardedRegression.Round source, int count, ObjIntConsumer<double[]> move) {
        Point[] points = new Point[count];
        for (int i = 0; i < count; i++) {
            points[i] = new Point(mode.length);
            System.arraycopy(mode, 0, points[i].position, 0, mode.length);
            move.accept(points[i].position, i);
        }
        List<double[][]> shards = source.evaluate(
                Arrays.stream(points).map(point -> point.position).toArray(double[][]::new));
        rounds++;
        for (int i = 0; i < count; i++) {
            double[] sum = new double[shards.getFirst()[i].length];
            for (double[][] shard : shards) {
                Kernels.best().axpy(1, shard[i], sum);
            }
            requireRows((long) sum[sum.length - 1]);
            System.arraycopy(sum, 0, points[i].gradient, 0, sum.length - 2);
            points[i].value = prior.normal.posterior(sum[sum.length - 2], rows, points[i].position, points[i].gradient);
        }
        return points;
    }

    private void requireRows(long count) {
        if (rows >= 0 && count != rows) {
            throw new SamplingException(
                    "the table had " + rows + " rows, and now has " + count + "; it must not change");
        }
        rows = count;
    }

    /** The sampler with the starts, metric and step that suit a standard normal, which it would spend rounds to find. */
    public Sampler prepare(Sampler sampler) {
        double[][] starts = new double[sampler.chains()][mode.length];
        RandomStream random = RandomStream.of(0);
        Arrays.stream(starts).forEach(random::fillNormal);
        return sampler.start(starts)
                .inverseMetric(DoubleStream.generate(() -> 1).limit(mode.length).toArray())
                .stepSize(Math.pow(mode.length, -0.25));
    }

    public synchronized long rows() {
        return rows;
    }

    /** The round trips so far. */
    public synchronized long rounds() {
        return rounds;
    }

    @Override
    public Batch batch(Team team) {
        return (points, count) -> {
            Point[] standard = evaluate(round, count, (x, i) -> spread.addRows(points[i].position, x));
            for (int i = 0; i < count; i++) {
                points[i].value = standard[i].value;
                System.arraycopy(spread.times(standard[i].gradient), 0, points[i].gradient, 0, mode.length);
            }
        };
    }

    @Override
    public double evaluate(double[] x, double[] gradient) {
        return batch(Team.ALONE).evaluate(x, gradient);
    }

    @Override
    public int parallelism() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int dimension() {
        return mode.length;
    }

    @Override
    public void constrain(double[] x, double[] values) {
        prior.constrain(standard(x), values);
    }

    @Override
    public void check(double[] x) {
        model.check(standard(x));
    }

    private double[] standard(double[] x) {
        double[] standard = mode.clone();
        spread.addRows(x, standard);
        return standard;
    }

    @Override
    public List<String> names() {
        return prior.names();
    }

    @Override
    public List<String> labels() {
        return prior.labels();
    }

    @Override
    public List<String> notes() {
        return prior.notes().stream()
                .map(note -> "in a sample of the rows: " + note)
                .toList();
    }

    @Override
    public Map<String, Object> description() {
        return prior.description();
    }

    /** With this a run can go on however the table is then partitioned, which changes the sample that would be drawn. */
    @Override
    public byte[] attachment() {
        return StateWriter.toBytes(out -> {
            plan.write(out);
            out.writeLong(rows());
            out.writeDoubles(mode);
            out.writeMatrix(spread);
        });
    }

    @Override
    public String fingerprint() {
        return rows() + " rows about " + Integer.toHexString(Arrays.hashCode(mode));
    }
}
