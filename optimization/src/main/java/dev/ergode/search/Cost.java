package dev.ergode.search;

import dev.ergode.numerics.Kernels;
import dev.ergode.space.Cube;
import dev.ergode.surrogate.Surrogate;
import java.util.Arrays;

/** A function on the cube, whose lowest point is the one to evaluate next. */
interface Cost {
    double[] at(double[][] positions);

    /** Adds the gradient along the ordered axes. */
    double at(double[] position, double[] gradient);

    default double of(double[] position) {
        return at(new double[][] {position})[0];
    }

    default Cost plus(Cost other) {
        Cost first = this;
        return new Cost() {
            @Override
            public double[] at(double[][] positions) {
                double[] sums = first.at(positions);
                Kernels.best().axpy(1, other.at(positions), sums);
                return sums;
            }

            @Override
            public double at(double[] position, double[] gradient) {
                return first.at(position, gradient) + other.at(position, gradient);
            }
        };
    }

    static Cost of(Cube cube, Surrogate surrogate, Surrogate.Link link, boolean withSd) {
        return new Cost() {
            @Override
            public double[] at(double[][] positions) {
                double[][] features = new double[positions.length][];
                Arrays.setAll(features, i -> cube.features(positions[i]));
                return surrogate.scores(features, link, withSd);
            }

            @Override
            public double at(double[] position, double[] gradient) {
                double[] byFeature = new double[cube.features()];
                double cost = surrogate.score(cube.features(position), link, withSd, byFeature);
                for (int axis = 0; axis < gradient.length; axis++) {
                    gradient[axis] += cube.isOrdered(axis) ? byFeature[cube.feature(axis)] : 0;
                }
                return cost;
            }
        };
    }
}
