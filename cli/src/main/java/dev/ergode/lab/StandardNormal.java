package dev.ergode.lab;

import dev.ergode.model.Potential;
import dev.ergode.numerics.Kernels;

/** The potential |x|² / 2. */
final class StandardNormal {
    private StandardNormal() {}

    static Potential of(int dimension) {
        return Potential.of(dimension, (x, gradient) -> {
            System.arraycopy(x, 0, gradient, 0, dimension);
            return Kernels.best().dot(x, x) / 2;
        });
    }
}
