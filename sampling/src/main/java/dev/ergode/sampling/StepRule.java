package dev.ergode.sampling;

import dev.ergode.dynamics.Method;
import dev.ergode.model.InputException;

/**
 * The step and the length of unadjusted HMC from bounds on f alone (Mangoubi and Vishnoi 2018, arXiv:1802.08898). The
 * theorem has no constants, and these come from the normal case: so they are a guide, and no certificate.
 *
 * @param leastCurvature m, below every eigenvalue of the Hessian
 * @param greatestCurvature M, above them
 * @param hessianLipschitz L, in |(∇²f(a) − ∇²f(b))v| ≤ L·|Xᵀ(a − b)|∞·|Xᵀv|∞ for some unit vectors X
 */
public record StepRule(int dimension, double leastCurvature, double greatestCurvature, double hessianLipschitz) {
    public StepRule {
        InputException.require(
                dimension >= 1
                        && leastCurvature > 0
                        && greatestCurvature >= leastCurvature
                        && hessianLipschitz >= 0
                        && Double.isFinite(greatestCurvature + hessianLipschitz),
                "the step rule needs a dimension, finite curvatures with 0 < m ≤ M, and a Lipschitz constant of 0 or more");
    }

    /** For draws within this Wasserstein distance of the density. */
    public double stepSize(double accuracy) {
        InputException.require(accuracy > 0 && Double.isFinite(accuracy), "the accuracy must be a positive number");
        double roughness = Math.max(Math.sqrt(dimension * greatestCurvature), hessianLipschitz / leastCurvature);
        return Math.min(1 / Math.sqrt(greatestCurvature), Math.sqrt(8 * accuracy / roughness));
    }

    /** The length at which the slowest and the fastest direction of a quadratic contract alike. */
    public double length() {
        return Math.PI / (Math.sqrt(leastCurvature) + Math.sqrt(greatestCurvature));
    }

    /** The gradients in which two coupled chains, from the density's own width apart, come within the accuracy. */
    public long gradients(double accuracy) {
        double contraction = Math.cos(Math.sqrt(leastCurvature) * length());
        double trajectories = Math.log(Math.sqrt(dimension / leastCurvature) / accuracy) / -Math.log(contraction);
        return (long) (Math.max(1, Math.ceil(trajectories)) * Math.ceil(length() / stepSize(accuracy)));
    }

    public Sampler sampler(double accuracy) {
        return applyTo(Sampler.of(Method.UHMC), accuracy);
    }

    /** The bounds hold in the potential's own coordinates, so the metric is not adapted. */
    public Sampler applyTo(Sampler unadjustedHmc, double accuracy) {
        return unadjustedHmc.adaptMetric(false).stepSize(stepSize(accuracy)).length(length());
    }
}
