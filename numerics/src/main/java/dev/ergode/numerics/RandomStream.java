package dev.ergode.numerics;

import org.apache.commons.rng.core.RandomProviderDefaultState;
import org.apache.commons.rng.core.source64.L64X128Mix;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** A stream of random numbers that can be split, saved and restored. One thread at a time may use it. */
public final class RandomStream {
    private final L64X128Mix bits;
    private final ZigguratSampler.NormalizedGaussian gaussian;

    private RandomStream(L64X128Mix bits) {
        this.bits = bits;
        this.gaussian = ZigguratSampler.NormalizedGaussian.of(bits);
    }

    public static RandomStream of(long seed) {
        SplitMix64 mixer = new SplitMix64(seed);
        return new RandomStream(new L64X128Mix(mixer.nextLong(), mixer.nextLong(), mixer.nextLong(), mixer.nextLong()));
    }

    /** One of a seed's many independent streams, found without going through the others. */
    public static RandomStream of(long seed, long index) {
        return of(new SplitMix64(seed).nextLong() + index);
    }

    /** A new stream, independent of this one, which it advances. */
    public RandomStream split() {
        return new RandomStream((L64X128Mix) bits.split());
    }

    /** Uniform on [0, 1). */
    public double uniform() {
        return bits.nextDouble();
    }

    public double uniform(double low, double high) {
        return low + (high - low) * uniform();
    }

    /** Uniform on the integers from 0 to before the bound. */
    public int below(int bound) {
        return bits.nextInt(bound);
    }

    public double normal() {
        return gaussian.sample();
    }

    public void fillNormal(double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = gaussian.sample();
        }
    }

    /** A gamma variate of unit scale. */
    public double gamma(double shape) {
        return AhrensDieterMarsagliaTsangGammaSampler.of(bits, shape, 1).sample();
    }

    /** A Poisson count. Past a mean of 1e9, beyond the exact sampler's range, its normal limit. */
    public double poisson(double mean) {
        if (mean <= 1e9) {
            return mean == 0 ? 0 : PoissonSampler.of(bits, mean).sample();
        }
        return Math.rint(Math.sqrt(mean) * (Math.sqrt(mean) + normal()));
    }

    /** The whole state: a stream that is given it by {@link #restore} continues as this one does. */
    public byte[] save() {
        return ((RandomProviderDefaultState) bits.saveState()).getState();
    }

    public void restore(byte[] state) {
        bits.restoreState(new RandomProviderDefaultState(state));
    }
}
