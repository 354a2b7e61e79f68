package dev.ergode.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.Potential;
import dev.ergode.regression.Regression;
import dev.ergode.regression.Smoothness;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepRuleTest {
    @Test
    void onANormalDensityItReachesTheAccuracyAskedFor() {
        int dimension = 256;
        Fit fit = new StepRule(dimension, 1, 1, 0).sampler(0.4).seed(1).sample(Targets.standardNormal(dimension));
        double sd = Math.sqrt(-2 * Targets.average(fit, "lp__") / dimension);
        assertThat(Math.sqrt(dimension) * (sd - 1)).isCloseTo(0.4, within(0.06));
    }

    @Test
    void coupledChainsContractAsLeapfrogDoesInTheSlowestDirection() {
        Potential quadratic = Targets.normal(1 / Math.sqrt(0.2), 1, 1 / Math.sqrt(20));
        double length = new StepRule(3, 0.2, 20, 0).length();
        assertThat(length).isCloseTo(0.6386, within(1e-4));
        double step = 0.5 / 10;
        double expected = Math.cos(10 * Math.acos(1 - step * step * 0.2 / 2));
        assertThat(new Coupling(step, 10, 1).contraction(quadratic, 400)).isCloseTo(expected, within(1e-9));
        assertThatThrownBy(() -> new Coupling(0.6, 10, 1).contraction(quadratic, 10))
                .hasMessageContaining("unstable");
    }

    @Test
    void orthogonalRowsHaveCoherenceOneAndKnownBounds(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.csv"), "a,b,c,d,y\n1,1,1,1,0\n1,-1,1,-1,1\n1,1,-1,-1,1\n1,-1,-1,1,0\n");
        Smoothness bounds = Regression.of("y").intercept(false).priorSd(0.5).smoothness(Table.read(file));
        // XᵀX is 4·I, and each row's squared length is 4.
        assertThat(bounds.coherence()).isCloseTo(1, within(1e-12));
        assertThat(bounds.rule().leastCurvature()).isCloseTo(4, within(1e-12));
        assertThat(bounds.rule().greatestCurvature()).isCloseTo(5, within(1e-12));
        assertThat(bounds.rule().hessianLipschitz()).isCloseTo(16 / (6 * Math.sqrt(3)), within(1e-12));
    }
}
