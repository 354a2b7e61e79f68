package dev.ergode.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.ergode.numerics.Team;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LikelihoodTest {
    private double[][] columns;
    private double[] response;
    private double[] coefficients;

    @Property(seed = "1", tries = 60)
    void lossAndGradientMatchThePlainLoops(
            @ForAll Family family,
            @ForAll @IntRange(min = 1, max = 1500) int rows,
            @ForAll @IntRange(min = 1, max = 400) int width) {
        Likelihood likelihood = new Likelihood(design(family, rows, width), Team.ALONE);
        double expectedLoss = 0;
        double[] expectedGradient = new double[width];
        for (int i = 0; i < rows; i++) {
            double eta = 0;
            for (int j = 0; j < width; j++) {
                eta += columns[j][i] * coefficients[j];
            }
            expectedLoss += term(family, eta, response[i]);
            double slope = (term(family, eta + 1e-5, response[i]) - term(family, eta - 1e-5, response[i])) / 2e-5;
            for (int j = 0; j < width; j++) {
                expectedGradient[j] += slope * columns[j][i];
            }
        }
        double[] result = evaluate(likelihood, 0, 1);
        assertThat(result[width]).isCloseTo(expectedLoss, within(1e-9));
        assertThat(Arrays.copyOf(result, width)).containsExactly(expectedGradient, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"5003, 41", "901, 301"})
    void aResultDependsNeitherOnThreadsNorOnItsCompany(int rows, int width) {
        Design design = design(Family.LOGISTIC, rows, width);
        assertThat(design.blocks()).isGreaterThan(2);
        double[] alone = evaluate(new Likelihood(design, Team.ALONE), 0, 1);
        try (Team team = new Team(3)) {
            Likelihood shared = new Likelihood(design, team);
            double[] poison = new double[width];
            Arrays.fill(poison, Double.NaN);
            for (int count = 1; count <= Likelihood.CAPACITY; count++) {
                assertThat(evaluate(shared, count - 1, count)).containsExactly(alone);
                shared.set(count - 1, poison);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCompiledPassAllocatesNothing(Family family) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Likelihood likelihood = new Likelihood(design(family, 200, 10), Team.ALONE);
        long allocated = Long.MAX_VALUE;
        for (int attempt = 0; attempt < 1000 && allocated > 0; attempt++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int pass = 0; pass < 100; pass++) {
                likelihood.run(1 + pass % 4);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isZero();
    }

    private static double term(Family family, double eta, double y) {
        return switch (family) {
            case LOGISTIC -> Math.log(1 + Math.exp(eta)) - y * eta;
            case LINEAR -> (eta - y) * (eta - y) / 2;
            case POISSON -> Math.exp(eta) - y * eta - y; // With counts of 0 and 1, y·log y is 0.
        };
    }

    /** The gradient, then the loss. */
    private double[] evaluate(Likelihood likelihood, int slot, int count) {
        double[] result = new double[coefficients.length + 1];
        likelihood.set(slot, coefficients);
        likelihood.run(count);
        result[coefficients.length] = likelihood.get(slot, result);
        return result;
    }

    private Design design(Family family, int rows, int width) {
        Random random = new Random(rows);
        response = random.ints(rows, 0, 2).asDoubleStream().toArray();
        coefficients = random.doubles(width, -2 / Math.sqrt(width), 2 / Math.sqrt(width))
                .toArray();
        columns = new double[width][];
        Design design = new Design(family, response, width);
        for (int j = 0; j < width; j++) {
            columns[j] = random.doubles(rows, -1, 1).toArray();
            design.setColumn(j, columns[j]);
        }
        return design;
    }
}
