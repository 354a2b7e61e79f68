package dev.ergode.surrogate;

import dev.ergode.numerics.RandomStream;

/**
 * A model fitted to a {@link Sample}. It predicts on a scale of its own, on which the sample's values keep their order
 * and have unit variance. One thread at a time may use it.
 */
public interface Surrogate {
    /** Turns a prediction into a score. */
    @FunctionalInterface
    interface Link {
        /** Also sets the score's derivatives by the mean and by the sd. */
        double score(double mean, double sd, double[] slopes);
    }

    @FunctionalInterface
    interface Fitter {
        /** Starts from an earlier {@link Surrogate#state}, which may be empty or another kind's. */
        Surrogate fit(Sample sample, Form form, double[] earlier);
    }

    /** How much a model may assume and adapt. */
    enum Form {
        /** As published: a Matérn kernel, or a layer of tanh units. */
        BARE,
        /** With terms for bowls, and for each input alone. */
        RICH,
        /** The same, on values that a fitted {@link Warp} has mapped. */
        WARPED
    }

    /** The sample's values on this model's scale. */
    double[] targets();

    /** What it predicts at the sample's own points: their values without the noise. */
    double[] fitted();

    /** The sd of what it cannot explain: noise, or detail too fine for it. */
    double noise();

    /** A prediction on the scale of the sample's values. */
    double original(double prediction);

    /** The score at each point. Unless it is wanted, the sd is given as 0. */
    double[] scores(double[][] points, Link link, boolean withSd);

    /** The score at one point, and its gradient. */
    double score(double[] point, Link link, boolean withSd, double[] gradient);

    /** The model once each of the points has turned out as predicted, and so is no longer uncertain. */
    Surrogate believing(double[][] points);

    /** One joint draw of the function at the points. */
    double[] draw(double[][] points, RandomStream random);

    /** For each input, the distance over which the model changes, relative to the other inputs. */
    double[] lengths();

    /** From 0 to 1, how much of its fine structure lies along single inputs, which then have low points of their own. */
    default double ripples() {
        return 0;
    }

    /** What the next fit should start from. */
    double[] state();

    default double[] means(double[][] points) {
        return scores(points, (mean, _, _) -> mean, false);
    }

    default double[] sds(double[][] points) {
        return scores(points, (_, sd, _) -> sd, true);
    }
}
