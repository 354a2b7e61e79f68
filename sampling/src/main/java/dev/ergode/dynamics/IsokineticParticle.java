package dev.ergode.dynamics;

import dev.ergode.numerics.RandomStream;

/**
 * A particle of unit speed, which the gradient only turns (Robnik, De Luca, Silverstein and Seljak, arXiv:2212.08549).
 * It needs two dimensions or more, and a metric that is not marked as fitted.
 */
final class IsokineticParticle extends Particle {
    /** What the turns since the last refreshment count as. */
    private double kineticEnergy;

    IsokineticParticle(int dimension) {
        super(dimension);
    }

    @Override
    void redraw(RandomStream random) {
        super.redraw(random);
        normalise();
        kineticEnergy = 0;
    }

    @Override
    void refresh(double kept, RandomStream random) {
        super.refresh(kept, random);
        normalise();
        kineticEnergy = 0;
    }

    @Override
    double speed() {
        return 1;
    }

    /** The exact turn towards the downhill direction, written in exp(−δ) so that nothing overflows. */
    @Override
    void kick(double time) {
        double steepness = Math.sqrt(KERNELS.dot(slope, slope));
        if (steepness == 0) {
            return;
        }
        int freedom = momentum.length - 1;
        double delta = time * steepness / freedom;
        double decay = Math.exp(-delta);
        double cosine = -KERNELS.dot(momentum, slope) / steepness;
        double scale = 1 + cosine + (1 - cosine) * decay * decay;
        double kept = 2 * decay / scale;
        double downhill = (1 - decay) * (1 + decay + cosine * (1 - decay)) / scale / steepness;
        for (int i = 0; i < momentum.length; i++) {
            momentum[i] = kept * momentum[i] - downhill * slope[i];
        }
        kineticEnergy += freedom * (delta + Math.log(scale / 2));
    }

    @Override
    double kineticEnergy() {
        return Double.isFinite(momentum[0]) ? kineticEnergy : Double.NaN;
    }

    private void normalise() {
        double factor = 1 / Math.sqrt(KERNELS.dot(momentum, momentum));
        for (int i = 0; i < momentum.length; i++) {
            momentum[i] *= factor;
        }
    }
}
