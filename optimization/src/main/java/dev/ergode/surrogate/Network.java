package dev.ergode.surrogate;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/**
 * A neural network with one hidden layer, whose cost grows only linearly with the points. The output layer is solved
 * exactly, as a Bayesian linear regression, which also gives an sd (Snoek et al. 2015, arXiv:1502.05700).
 */
public final class Network implements Surrogate {
    public static final int MOST_POINTS = 3000;

    private static final Kernels KERNELS = Kernels.best();
    private static final int BATCH = 64;
    private static final int COLD_ROUNDS = 6;
    private static final int STEPS = 4;
    private static final double POWER_STEP = 0.07;

    private static final double LARGEST_POWER = 1.5;

    // The root of a point's weight falls as this power of its squared distance, from that of the nearest few for each
    // input on.
    private static final double FALL = 2;
    private static final double NEAR_PER_INPUT = 1.5;

    private final Sample sample;
    private final HiddenLayer layer;
    private final OutputLayer output;
    private final Warp warp;
    private final double[] state;

    private Network(Sample sample, HiddenLayer layer, OutputLayer output, Warp warp, double[] state) {
        this.sample = sample;
        this.layer = layer;
        this.output = output;
        this.warp = warp;
        this.state = state;
    }

    /** Fits from an earlier {@link #state}; or from scratch, if that is not a network's for these inputs. */
    public static Network fit(Sample sample, Form form, double[] earlier) {
        HiddenLayer layer = new HiddenLayer(sample, form != Form.BARE);
        int[] groups = layer.groups();
        double[] precisions = OutputLayer.firstPrecisions(groups);
        int weights = layer.weights().length;
        boolean warm = earlier.length == weights + precisions.length + 1;
        double power = warm ? earlier[earlier.length - 1] : 0;
        if (warm) {
            layer.setWeights(Arrays.copyOf(earlier, weights));
            precisions = Arrays.copyOfRange(earlier, weights, earlier.length - 1);
        }
        Warp.Gaps gaps = Warp.Gaps.of(sample.values());
        double[] trust = trust(sample, form);
        for (int round = warm ? COLD_ROUNDS : 1; ; round++) {
            Matrix units = layer.outputs(sample.points());
            OutputLayer output = new OutputLayer(units, trust, groups, precisions);
            power = form == Form.WARPED ? betterPower(power, gaps, output) : 0;
            Warp warp = Warp.ofPower(gaps, power);
            output.solve(warp.targets);
            precisions = layer.withRoomToMove(output.likelierPrecisions());
            double[] trained = layer.trained(sample.points(), trust, output, warp.targets, STEPS);
            if (round == COLD_ROUNDS) {
                double[] state = Arrays.copyOf(trained, weights + precisions.length + 1);
                System.arraycopy(precisions, 0, state, weights, precisions.length);
                state[state.length - 1] = power;
                return new Network(sample, layer, output, warp, state);
            }
            layer.setWeights(trained);
        }
    }

    /** The root of each point's weight. A network cannot fit all points, so it fits those near the centre best. */
    private static double[] trust(Sample sample, Form form) {
        double[] distances = sample.squaredDistances();
        double near = Statistics.quantile(
                distances.clone(), Math.min(0.5, NEAR_PER_INPUT * sample.dimension() / sample.size()));
        boolean even = form == Form.BARE || sample.noisy() || near == 0;
        return Arrays.stream(distances)
                .map(distance -> even ? 1 : Math.pow(1 + distance / near, -FALL))
                .toArray();
    }

    /** One step towards the Box-Cox power under which the values are likeliest. */
    private static double betterPower(double power, Warp.Gaps gaps, OutputLayer output) {
        double best = power;
        double lowest = Double.POSITIVE_INFINITY;
        for (int step = -1; step <= 1; step++) {
            double tried = Math.clamp(power + step * POWER_STEP, -LARGEST_POWER, LARGEST_POWER);
            Warp warp = Warp.ofPower(gaps, tried);
            double cost = warp.targets.length * Math.log(output.solve(warp.targets)) / 2 - warp.logJacobian;
            best = cost < lowest ? tried : best;
            lowest = Math.min(cost, lowest);
        }
        return best;
    }

    @Override
    public double[] targets() {
        return warp.targets;
    }

    @Override
    public double[] fitted() {
        return output.fitted();
    }

    @Override
    public double noise() {
        return output.noise();
    }

    @Override
    public double original(double prediction) {
        return warp.original(prediction);
    }

    @Override
    public double[] scores(double[][] points, Link link, boolean withSd) {
        double[] scores = new double[points.length];
        double[] unused = new double[2];
        for (int first = 0; first < points.length; first += BATCH) {
            Matrix units = layer.outputs(Arrays.copyOfRange(points, first, Math.min(first + BATCH, points.length)));
            double[] means = output.means(units);
            double[] sds = withSd ? output.sds(units) : new double[means.length];
            for (int row = 0; row < means.length; row++) {
                scores[first + row] = link.score(means[row], sds[row], unused);
            }
        }
        return scores;
    }

    @Override
    public double score(double[] point, Link link, boolean withSd, double[] gradient) {
        Matrix units = layer.outputs(new double[][] {point});
        double sd = withSd ? output.sds(units)[0] : 0;
        double[] slopes = new double[2];
        double score = link.score(output.means(units)[0], sd, slopes);
        double[] byUnit = new double[units.columns()];
        KERNELS.axpy(slopes[0], output.weights(), byUnit);
        if (withSd) {
            KERNELS.axpy(slopes[1] / sd, output.covarianceTimes(units), byUnit);
        }
        layer.pullBack(point, units.row(0), byUnit, gradient);
        return score;
    }

    @Override
    public Network believing(double[][] points) {
        return new Network(sample, layer, output.believing(layer.outputs(points)), warp, state);
    }

    @Override
    public double[] draw(double[][] points, RandomStream random) {
        return output.draw(layer.outputs(points), random);
    }

    @Override
    public double[] lengths() {
        double[] lengths = new double[sample.dimension()];
        Arrays.fill(lengths, 1);
        return lengths;
    }

    @Override
    public double[] state() {
        return state;
    }
}
