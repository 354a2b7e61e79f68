package dev.ergode.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.glm.Family;
import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The default priors are weak, so draws hardly show a mistake in them. The density does. */
class DocumentedPriorsTest {
    private static final double[] X = {30, 10, 40, 10, 50, 90};
    private static final double[] COUNTS = {20, 7, 18, 2, 81, 82};
    private static final double[] LABELS = {0, 1, 0, 0, 1, 0};

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void theDensityIsThatOfTheManual(Family family) throws IOException {
        double[] y = family == Family.LOGISTIC ? LABELS : COUNTS;
        String rows = IntStream.range(0, y.length)
                .mapToObj(i -> y[i] + "," + X[i] + "\n")
                .collect(Collectors.joining());
        Potential model = Regression.of("y")
                .family(family)
                .on(Table.read(Files.writeString(folder.resolve("t.csv"), "y,x\n" + rows)));
        RandomStream random = RandomStream.of(1);
        double[] constants = new double[10];
        for (int i = 0; i < constants.length; i++) {
            double[] point = new double[model.dimension()];
            double[] values = new double[point.length];
            random.fillNormal(point);
            model.constrain(point, values);
            constants[i] = model.evaluate(point, new double[point.length]) - documented(family, y, values);
            assertThat(constants[i]).isCloseTo(constants[0], within(1e-8));
        }
    }

    /** Minus the log posterior of the intercept, the slope and the log of any sigma. */
    private static double documented(Family family, double[] y, double[] values) {
        double unit = family == Family.LINEAR ? Math.sqrt(Statistics.variance(y)) : 1;
        double centre = switch (family) {
            case LOGISTIC -> 0;
            case LINEAR -> Statistics.mean(y);
            case POISSON -> Math.log(Statistics.mean(y));
        };
        double f = halfSquare((values[0] + values[1] * Statistics.mean(X) - centre) / (2.5 * unit))
                + halfSquare(values[1] * Math.sqrt(Statistics.variance(X)) / (2.5 * unit))
                + (family == Family.LINEAR ? values[2] / unit - Math.log(values[2]) : 0);
        for (int i = 0; i < y.length; i++) {
            double eta = values[0] + values[1] * X[i];
            f += switch (family) {
                case LOGISTIC -> Math.log1p(Math.exp(eta)) - y[i] * eta;
                case LINEAR -> halfSquare((y[i] - eta) / values[2]) + Math.log(values[2]);
                case POISSON -> Math.exp(eta) - y[i] * eta;
            };
        }
        return f;
    }

    private static double halfSquare(double z) {
        return z * z / 2;
    }
}
