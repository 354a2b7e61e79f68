package dev.ergode.posterior;

import dev.ergode.approximation.Psis;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Fresh evaluations of a proposal's draws. Weighed by the true density, they are an importance sample. Weighed by the
 * surface too, they show its error: the two estimates share their luck, so their difference is far more precise than either.
 */
public final class Check {
    // A weight that is at most this many times the mean leaves no tail to worry about.
    private static final double MODEST_WEIGHT = 4;

    private final List<Evaluation> evaluations;
    private final List<double[]> values;
    private final double[] trueRatios;
    private final double[] surfaceRatios;
    private final Psis smoothed;

    /** The energies are as in {@link Evaluation}. A failure has no weight under either density. */
    public Check(Prior prior, List<Proposal.Draw> draws, double[] energies) {
        evaluations = IntStream.range(0, energies.length)
                .mapToObj(i -> new Evaluation(draws.get(i).position(), energies[i]))
                .toList();
        values = draws.stream().map(draw -> prior.values(draw.position())).toList();
        trueRatios = new double[draws.size()];
        surfaceRatios = new double[draws.size()];
        for (int i = 0; i < energies.length; i++) {
            boolean failed = Double.isNaN(energies[i]);
            trueRatios[i] = failed
                    ? Double.NEGATIVE_INFINITY
                    : -energies[i] - draws.get(i).logDensity();
            surfaceRatios[i] = failed
                    ? Double.NEGATIVE_INFINITY
                    : -draws.get(i).energy() - draws.get(i).logDensity();
        }
        smoothed = Psis.of(trueRatios);
    }

    int size() {
        return evaluations.size();
    }

    /** Whether any draw has weight under both densities. */
    boolean isUsable() {
        return Double.isFinite(Weights.logSum(trueRatios) + Weights.logSum(surfaceRatios));
    }

    double effectiveSize() {
        return smoothed.effectiveSize();
    }

    /** Pareto's k of the weights; infinite with too few to tell. */
    double shape() {
        return smoothed.shape();
    }

    boolean hasHeavyTail() {
        return shape() > Psis.WORST_SHAPE
                && Arrays.stream(Weights.normalised(trueRatios)).max().orElseThrow() * size() > MODEST_WEIGHT;
    }

    /** Drawn by the smoothed weights. */
    public List<Evaluation> resample(int count, RandomStream random) {
        return Weights.resample(evaluations, smoothed.weights(), count, random);
    }

    /** What to add to the log of the surface's mass, for that of the posterior. */
    Estimated logMassRatio() {
        return new Estimated(
                Weights.logSum(trueRatios) - Weights.logSum(surfaceRatios),
                difference(_ -> 1, false).error());
    }

    /** For each parameter, how far the surface's mean and sd may be from the truth, in the sds of a frame of its values. */
    Errors errors(Frame frame) {
        int d = frame.centre().length;
        Errors errors = new Errors(new double[d], new double[d]);
        for (int j = 0; j < d; j++) {
            int axis = j;
            ToDoubleFunction<double[]> standard = point -> frame.standard(point)[axis];
            errors.ofMeans()[j] = difference(standard, true).size();
            errors.ofSds()[j] = difference(point -> Math.pow(standard.applyAsDouble(point), 2) / 2, true)
                    .size();
        }
        return errors;
    }

    /** Of a function's mean under the two densities, with the standard error of the delta method. */
    private Estimated difference(ToDoubleFunction<double[]> function, boolean centred) {
        double[] truly = Weights.normalised(trueRatios);
        double[] seemingly = Weights.normalised(surfaceRatios);
        double[] terms = values.stream().mapToDouble(function).toArray();
        double trueMean = Kernels.best().dot(truly, terms);
        double surfaceMean = Kernels.best().dot(seemingly, terms);
        double variance = 0;
        for (int i = 0; i < terms.length; i++) {
            variance += Math.pow(
                    centred
                            ? truly[i] * (terms[i] - trueMean) - seemingly[i] * (terms[i] - surfaceMean)
                            : truly[i] - seemingly[i],
                    2);
        }
        return new Estimated(trueMean - surfaceMean, Math.sqrt(variance));
    }
}
