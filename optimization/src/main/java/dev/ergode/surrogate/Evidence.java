package dev.ergode.surrogate;

import static dev.ergode.surrogate.Hyperparameters.NOISE;
import static dev.ergode.surrogate.Hyperparameters.RELEVANCE;
import static dev.ergode.surrogate.Hyperparameters.WARP;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Matrix;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The negative log posterior of a Gaussian process's hyperparameters: the marginal likelihood, with the priors. */
final class Evidence implements Lbfgs.Objective {
    private static final Kernels KERNELS = Kernels.best();

    // A share of each variance. Any more, and an exact quadratic is not recognised as one.
    private static final double JITTER = 1e-12;

    private static final double WARP_STEP = 1e-7;

    final Cholesky cholesky;

    private final Hyperparameters layout;
    private final Sample sample;
    private final double reach;
    private final Warp.Gaps gaps;
    private final Covariances covariances;
    private final Matrix weights;

    /**
     * The process given the sample. It rests on {@link #cholesky}, until the next evaluation.
     *
     * @param coefficients K⁻¹ times the targets, as one row
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Posterior(SumKernel kernel, Warp warp, Matrix coefficients, double[] noises) {}

    Evidence(Hyperparameters layout, Sample sample, double reach) {
        this.layout = layout;
        this.sample = sample;
        this.reach = reach;
        int n = sample.size();
        gaps = Warp.Gaps.of(sample.values());

        covariances = new Covariances(n, n);
        cholesky = new Cholesky(n);
        weights = Matrix.byRows(n, n);
    }

    /** Null if the covariance matrix is not positive definite in floating point. */
    @Nullable
    Posterior posterior(double[] hyperparameters) {
        return posterior(hyperparameters, new Warp(gaps, hyperparameters, WARP), null);
    }

    /** The same with the targets given, for a sample that holds imagined results. */
    @Nullable
    Posterior posterior(double[] hyperparameters, Warp warp, double @Nullable [] targets) {
        int n = sample.size();
        SumKernel kernel = new SumKernel(layout, hyperparameters, sample.centre(), reach, sample.points());
        covariances.compute(kernel, kernel.anchors);
        double noise = Math.exp(hyperparameters[NOISE]);

        double[] noises = new double[n];
        double[] matrix = covariances.values.array();
        for (int i = 0; i < n; i++) {
            int diagonal = covariances.values.start(i) + i;
            noises[i] = noise + JITTER * matrix[diagonal];
            matrix[diagonal] += noises[i];
        }
        if (!cholesky.factor(covariances.values)) {
            return null;
        }
        Matrix coefficients = Matrix.of(targets == null ? warp.targets : targets);
        Matrix whitened = Matrix.byRows(1, n);
        cholesky.whiten(coefficients, 1, whitened);
        cholesky.finishSolving(whitened, 1, coefficients);
        return new Posterior(kernel, warp, coefficients, noises);
    }

    @Override
    public double evaluate(double[] hyperparameters, double[] gradient) {
        Posterior posterior = posterior(hyperparameters);
        Arrays.fill(gradient, 0);
        if (posterior == null) {
            return Double.NaN;
        }
        int n = sample.size();
        double[] alpha = posterior.coefficients.row(0);
        // The gradient is half the sum of (K⁻¹ − ααᵀ) ∘ ∂K.
        weights.clearRows(n);
        Matrix negated = posterior.coefficients.transposed();
        for (int i = 0; i < n; i++) {
            negated.array()[negated.start(i)] = -alpha[i];
        }
        KERNELS.addProduct(negated, n, posterior.coefficients, weights);
        cholesky.addInverse(weights);
        addKernelGradient(posterior.kernel, gradient);
        double noise = Math.exp(hyperparameters[NOISE]);

        for (int i = 0; i < n; i++) {
            gradient[NOISE] += weights.array()[weights.start(i) + i] * noise / 2;
        }
        addWarpGradient(hyperparameters, posterior.warp, alpha, gradient);
        return KERNELS.dot(alpha, posterior.warp.targets) / 2
                + cholesky.logDeterminantOfLower()
                - posterior.warp.logJacobian
                + layout.penalty(hyperparameters, gradient);
    }

    private void addKernelGradient(SumKernel kernel, double[] gradient) {
        Covariances.Slopes slopes = covariances.slopes(kernel, kernel.anchors, weights);
        for (int i = 0; i < WARP; i++) {
            gradient[i] += slopes.byHyperparameter()[i] / 2;
        }
        // Each point is also an anchor, which doubles these slopes and cancels the half.
        Matrix u = kernel.anchors;
        Matrix byU = slopes.byOffset();
        for (int i = 0; i < u.rows(); i++) {
            for (int j = 0, at = u.start(i), in = byU.start(i); j < layout.dimension; j++) {
                gradient[RELEVANCE + j] += u.array()[at + j] * byU.array()[in + j];
            }
        }
    }

    /** By differences: the warp costs little, and the likelihood's slope by each target is known to be α. */
    private void addWarpGradient(double[] hyperparameters, Warp warp, double[] alpha, double[] gradient) {
        for (int k = 0; k < Warp.PARAMETERS; k++) {
            if (layout.has(WARP + k)) {
                double[] shape = Arrays.copyOfRange(hyperparameters, WARP, RELEVANCE);
                shape[k] += WARP_STEP;
                Warp moved = new Warp(gaps, shape, 0);
                double change = warp.logJacobian - moved.logJacobian;
                for (int i = 0; i < alpha.length; i++) {
                    change += alpha[i] * (moved.targets[i] - warp.targets[i]);
                }
                gradient[WARP + k] = change / WARP_STEP;
            }
        }
    }
}
