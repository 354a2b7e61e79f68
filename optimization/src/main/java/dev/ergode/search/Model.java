package dev.ergode.search;

import dev.ergode.surrogate.GaussianProcess;
import dev.ergode.surrogate.Network;
import dev.ergode.surrogate.Sample;
import dev.ergode.surrogate.Surrogate;
import dev.ergode.surrogate.Surrogate.Form;

/** The kinds of surrogate. To add one, implement {@link Surrogate} and give it a line here. */
public enum Model {
    /** The Gaussian process, or the network where that would be slow. */
    AUTO(Model::fitEither, Network.MOST_POINTS),
    GP(GaussianProcess::fit, GaussianProcess.MOST_POINTS),
    NETWORK(Network::fit, Network.MOST_POINTS);

    @SuppressWarnings("ImmutableEnumChecker") // A static method.
    private final Surrogate.Fitter fitter;

    final int mostPoints;

    Model(Surrogate.Fitter fitter, int mostPoints) {
        this.fitter = fitter;
        this.mostPoints = mostPoints;
    }

    public Surrogate fit(Sample sample, Form form, double[] earlier) {
        return fitter.fit(sample, form, earlier);
    }

    private static Surrogate fitEither(Sample sample, Form form, double[] earlier) {
        return (sample.size() > GP.mostPoints ? NETWORK : GP).fit(sample, form, earlier);
    }
}
