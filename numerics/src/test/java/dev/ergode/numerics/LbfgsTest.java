package dev.ergode.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LbfgsTest {
    @Test
    void findsTheBottomOfRosenbrocksValley() {
        Lbfgs path = minimise(100, new double[] {-1.2, 1}, (x, gradient) -> {
            double gap = x[1] - x[0] * x[0];
            gradient[0] = -400 * x[0] * gap - 2 * (1 - x[0]);
            gradient[1] = 200 * gap;
            return 100 * gap * gap + (1 - x[0]) * (1 - x[0]);
        });
        assertThat(path.position()).containsExactly(new double[] {1, 1}, within(1e-6));
    }

    @Test
    void backsAwayFromWhereTheFunctionIsUndefinedAndLearnsTheCurvature() {
        Lbfgs path = minimise(12, new double[] {0.3}, (x, gradient) -> {
            gradient[0] = 10 - 1 / x[0];
            return 10 * x[0] - Math.log(x[0]);
        });
        assertThat(path.position()[0]).isCloseTo(0.1, within(1e-8));
        assertThat(path.diagonal()[0]).isCloseTo(0.01, within(1e-3));
    }

    private static Lbfgs minimise(int steps, double[] start, Lbfgs.Objective objective) {
        double[] gradient = new double[start.length];
        Lbfgs path = new Lbfgs(objective, start, gradient, objective.evaluate(start, gradient));
        int taken = 0;
        while (taken < steps && path.step()) {
            taken++;
        }
        return path;
    }
}
