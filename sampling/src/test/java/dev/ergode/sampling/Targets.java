package dev.ergode.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.model.Potential;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Densities with known moments, and what the tests of runs share. */
public final class Targets {
    private Targets() {}

    public static Potential normal(double... sds) {
        return Potential.of(sds.length, (x, gradient) -> {
            double f = 0;
            for (int i = 0; i < sds.length; i++) {
                gradient[i] = x[i] / (sds[i] * sds[i]);
                f += x[i] * gradient[i] / 2;
            }
            return f;
        });
    }

    public static Potential standardNormal(int dimension) {
        return normal(filled(dimension, 1));
    }

    /** Unit variances, and correlation ρ to the power of the distance. */
    public static Potential autoregressive(int dimension, double rho) {
        return Potential.of(dimension, (x, gradient) -> {
            double f = x[0] * x[0] / 2;
            gradient[0] = x[0];
            for (int i = 1; i < dimension; i++) {
                double pull = (x[i] - rho * x[i - 1]) / (1 - rho * rho);
                f += pull * (x[i] - rho * x[i - 1]) / 2;
                gradient[i] += pull;
                gradient[i - 1] -= rho * pull;
            }
            return f;
        });
    }

    public static double[] filled(int length, double value) {
        double[] values = new double[length];
        Arrays.fill(values, value);
        return values;
    }

    /** Within 4.5 standard errors, which must themselves be small. */
    public static void assertMoments(Estimate estimate, double mean, double sd) {
        assertThat(estimate.essBulk()).as("ESS of %s", estimate.name()).isGreaterThan(400);
        assertThat(estimate.mean())
                .as("mean of %s", estimate.name())
                .isCloseTo(mean, within(4.5 * estimate.mcseMean()));
        assertThat(estimate.sd()).as("sd of %s", estimate.name()).isCloseTo(sd, within(4.5 * estimate.mcseSd()));
    }

    public static double average(Fit fit, String column) {
        return Arrays.stream(fit.draws(column))
                .flatMapToDouble(Arrays::stream)
                .average()
                .orElseThrow();
    }

    public static double[][][] everything(Fit fit) {
        return fit.draws().read(0, fit.draws().columns().size());
    }

    /** A condition that holds from its n-th test on. */
    public static BooleanSupplier after(long tests) {
        AtomicLong left = new AtomicLong(tests);
        return () -> left.decrementAndGet() < 0;
    }

    /** The lines of each chain's file, but for the timings. */
    public static List<String> chainLines(Path folder, int chains) throws IOException {
        List<String> lines = new ArrayList<>();
        for (int chain = 1; chain <= chains; chain++) {
            lines.addAll(Files.readAllLines(folder.resolve("chain-" + chain + ".csv")));
        }
        lines.removeIf(line -> line.contains(" seconds ("));
        return lines;
    }

    /** The content of every file under the folder. */
    public static Map<Path, String> snapshot(Path folder) {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file), HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    public static Path copy(Path folder, Path to) {
        try {
            for (Path file : snapshot(folder).keySet()) {
                Files.createDirectories(to.resolve(file).getParent());
                Files.copy(folder.resolve(file), to.resolve(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return to;
    }
}
