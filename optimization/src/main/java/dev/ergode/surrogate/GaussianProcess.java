package dev.ergode.surrogate;

import static dev.ergode.surrogate.Hyperparameters.ADDITIVE;
import static dev.ergode.surrogate.Hyperparameters.ADDITIVE_RATE;
import static dev.ergode.surrogate.Hyperparameters.MATERN;
import static dev.ergode.surrogate.Hyperparameters.NOISE;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.surrogate.Evidence.Posterior;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Gaussian-process regression, with its hyperparameters at the mode of their posterior. */
public final class GaussianProcess implements Surrogate {
    /** A fit costs the cube of its points. */
    public static final int MOST_POINTS = 600;

    private static final Kernels KERNELS = Kernels.best();
    private static final int BATCH = 32;
    private static final int WARM_EVALUATIONS = 14;
    private static final int LEAST_EVALUATIONS = 5;
    private static final int FRESH_EVALUATIONS = 45;
    private static final int FITS_BETWEEN_RESTARTS = 7;
    private static final double TOLERANCE = 0.01;

    // Past this many points each one changes the fit less, and costs more: tuning gets shorter, and then rarer.
    private static final int FEW_POINTS = 130;

    // Above this, an input's own term dies away within the sample's spread along it.
    private static final double RIPPLE_RATE = -0.5;

    private final Hyperparameters layout;
    private final Sample sample;
    private final double[] hyperparameters;
    private final double[] state;
    private final Cholesky cholesky;
    private final Posterior posterior;
    private final double[] targets;
    private final Covariances covariances;
    private final Matrix whitened;
    private final Matrix weights;

    private GaussianProcess(
            Hyperparameters layout,
            Sample sample,
            double[] state,
            Cholesky cholesky,
            Posterior posterior,
            double[] targets) {
        this.layout = layout;
        this.sample = sample;
        this.state = state;
        this.hyperparameters = Arrays.copyOf(state, layout.size());
        this.cholesky = cholesky;
        this.posterior = posterior;
        this.targets = targets;
        covariances = new Covariances(BATCH, targets.length);
        whitened = Matrix.byRows(BATCH, targets.length);
        weights = Matrix.byRows(1, targets.length);
    }

    /** Fits from an earlier {@link #state}; or from scratch, if that is empty. */
    public static GaussianProcess fit(Sample sample, Form form, double[] earlier) {
        Hyperparameters layout = new Hyperparameters(sample.dimension(), form, sample.noisy());
        Evidence evidence = new Evidence(layout, sample, sample.reach());
        double thrift = Math.min(1, Math.pow(FEW_POINTS / (double) sample.size(), 2));
        int between = (int) Math.ceil(LEAST_EVALUATIONS / (WARM_EVALUATIONS * thrift));
        double[] state = earlier.length == 2 * layout.size() + 1 ? earlier.clone() : new double[0];
        int fits = state.length == 0 ? 0 : (int) state[state.length - 1];
        if (state.length == 0 && between > 1) {
            state = fit(sample.thinned(FEW_POINTS), form, state).state;
            fits = between;
        }
        Posterior posterior = fits % between == 0 ? null : evidence.posterior(state);
        if (posterior == null) {
            state = tuned(evidence, layout, state, fits / between, thrift * between);
            posterior = evidence.posterior(state);
        }
        if (posterior == null) {
            throw new ArithmeticException("the Gaussian process could not be fitted");
        }
        state[state.length - 1] = fits + 1;
        return new GaussianProcess(layout, sample, state, evidence.cholesky, posterior, posterior.warp().targets);
    }

    /** A state: the hyperparameters, an estimate of their variances, and room for the count of fits. */
    private static double[] tuned(
            Evidence evidence, Hyperparameters layout, double[] earlier, int turn, double thrift) {
        int size = layout.size();
        boolean warm = earlier.length > 0;
        double[] typical = layout.typicalVariances();
        List<Lbfgs> descents = new ArrayList<>();
        if (warm) {
            double[] variances = Arrays.copyOfRange(earlier, size, 2 * size);
            int evaluations = (int) (WARM_EVALUATIONS * thrift);
            descents.add(Lbfgs.descend(evidence, Arrays.copyOf(earlier, size), variances, evaluations, TOLERANCE));
        }
        int period = (int) (FITS_BETWEEN_RESTARTS / thrift);
        if (turn % period == 0 || !Double.isFinite(descents.getFirst().value())) {
            descents.add(Lbfgs.descend(evidence, layout.start(turn / period), typical, FRESH_EVALUATIONS, TOLERANCE));
        }
        if (!warm || descents.stream().noneMatch(descent -> Double.isFinite(descent.value()))) {
            descents.add(Lbfgs.descend(evidence, layout.start(warm ? 0 : 1), typical, FRESH_EVALUATIONS, TOLERANCE));
        }
        Lbfgs best = Collections.min(descents, Comparator.comparingDouble(Lbfgs::value));
        double[] state = Arrays.copyOf(best.position(), 2 * size + 1);
        for (int i = 0; i < size; i++) {
            double learnt = Math.clamp(best.diagonal()[i], 1e-6, 1e-6 + layout.sds[i] * layout.sds[i]);
            state[size + i] = Math.pow(learnt, 0.8) * Math.pow(typical[i], 0.2);
        }
        return state;
    }

    @Override
    public GaussianProcess believing(double[][] points) {
        int n = sample.size();
        double[][] all = Arrays.copyOf(sample.points(), n + points.length);
        System.arraycopy(points, 0, all, n, points.length);
        double[] more = Arrays.copyOf(targets, all.length);
        System.arraycopy(means(points), 0, more, n, points.length);
        Sample wider = new Sample(all, more, sample.centre(), sample.noisy());
        Evidence evidence = new Evidence(layout, wider, sample.reach());
        Posterior believed = evidence.posterior(hyperparameters, posterior.warp(), more);
        return believed == null ? this : new GaussianProcess(layout, wider, state, evidence.cholesky, believed, more);
    }

    @Override
    public double[] targets() {
        return targets;
    }

    @Override
    public double[] fitted() {
        double[] fitted = new double[targets.length];
        Arrays.setAll(
                fitted,
                i -> targets[i]
                        - posterior.noises()[i] * posterior.coefficients().get(0, i));
        return fitted;
    }

    @Override
    public double noise() {
        return Math.exp(hyperparameters[NOISE] / 2);
    }

    @Override
    public double original(double prediction) {
        return posterior.warp().original(prediction);
    }

    @Override
    public double[] scores(double[][] points, Link link, boolean withSd) {
        double[] scores = new double[points.length];
        double[] unused = new double[2];
        for (int first = 0; first < points.length; first += BATCH) {
            Matrix batch = prepare(Arrays.copyOfRange(points, first, Math.min(first + BATCH, points.length)), withSd);
            for (int row = 0; row < batch.rows(); row++) {
                scores[first + row] = link.score(mean(row), withSd ? sd(batch, row) : 0, unused);
            }
        }
        return scores;
    }

    @Override
    public double score(double[] point, Link link, boolean withSd, double[] gradient) {
        SumKernel kernel = posterior.kernel();
        Matrix embedded = prepare(new double[][] {point}, withSd);
        double sd = withSd ? sd(embedded, 0) : 0;
        double[] slopes = new double[2];
        double score = link.score(mean(0), sd, slopes);
        double byVariance = withSd ? slopes[1] / (2 * sd) : 0;
        weights.clearRows(1);
        if (withSd) {
            cholesky.finishSolving(whitened, 1, weights);
            weights.scaleRow(0, -2 * byVariance);
        }
        int from = weights.start(0);
        KERNELS.axpy(slopes[0], posterior.coefficients().array(), from, weights.array(), from, targets.length);
        Covariances.Slopes parts = covariances.slopes(kernel, embedded, weights);
        Arrays.setAll(
                gradient,
                j -> (parts.byOffset().get(0, j) + byVariance * kernel.varianceSlope(embedded, j))
                        * kernel.weights()[j]);
        return score;
    }

    @Override
    public double[] draw(double[][] points, RandomStream random) {
        int count = points.length;
        SumKernel among = new SumKernel(layout, hyperparameters, sample.centre(), sample.reach(), points);
        Covariances prior = new Covariances(count, count);
        prior.compute(among, among.anchors);
        Covariances cross = new Covariances(count, targets.length);
        cross.compute(posterior.kernel(), posterior.kernel().embed(points));
        Matrix explained = Matrix.byRows(count, targets.length);
        cholesky.whiten(cross.values, count, explained);
        Matrix covariance = explained.timesTransposed(explained);
        for (int i = covariance.start(0); i < covariance.start(count); i++) {
            covariance.array()[i] = prior.values.array()[i] - covariance.array()[i];
        }
        Cholesky root = new Cholesky(count);
        for (double jitter = 1e-12; !root.factor(covariance) && jitter < 1; jitter *= 100) {
            for (int i = 0; i < count; i++) {
                covariance.set(i, i, covariance.get(i, i) + jitter * prior.values.get(i, i));
            }
        }
        double[] normals = new double[count];
        random.fillNormal(normals);
        double[] draw = means(points);
        KERNELS.axpy(1, Matrix.of(normals).timesTransposed(root.lower()).row(0), draw);
        return draw;
    }

    @Override
    public double[] lengths() {
        return Arrays.stream(posterior.kernel().weights())
                .map(weight -> 1 / weight)
                .toArray();
    }

    @Override
    public double ripples() {
        double additive = Math.exp(hyperparameters[ADDITIVE]);
        double rest = Math.exp(hyperparameters[MATERN]) + noise() * noise();
        return hyperparameters[ADDITIVE_RATE] > RIPPLE_RATE ? additive / (additive + rest) : 0;
    }

    @Override
    public double[] state() {
        return state;
    }

    private Matrix prepare(double[][] points, boolean withSd) {
        Matrix embedded = posterior.kernel().embed(points);
        covariances.compute(posterior.kernel(), embedded);
        if (withSd) {
            cholesky.whiten(covariances.values, points.length, whitened);
        }
        return embedded;
    }

    private double mean(int row) {
        Matrix coefficients = posterior.coefficients();
        return KERNELS.dot(
                covariances.values.array(),
                covariances.values.start(row),
                coefficients.array(),
                coefficients.start(0),
                targets.length);
    }

    private double sd(Matrix points, int row) {
        int from = whitened.start(row);
        double prior = posterior.kernel().variance(points, row);
        double explained = KERNELS.dot(whitened.array(), from, whitened.array(), from, targets.length);
        return Math.sqrt(Math.max(prior - explained, 1e-15 * prior));
    }
}
