package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.stan.code.Evaluation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Shortcuts for the tests. */
final class Programs {
    static final Path RESOURCES = Path.of("src/test/resources");

    private Programs() {}

    static StanPosterior posterior(String text) {
        return StanModel.compile(text).with(StanData.none());
    }

    static StanPosterior posterior(String text, String json) {
        return StanModel.compile(text).with(StanData.parse(json));
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Path> files(String folder, String ending) {
        try (Stream<Path> files = Files.list(RESOURCES.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The log density, and then its gradient, from the compiled code. */
    static double[] compiled(StanPosterior posterior, double... x) {
        double[] gradient = new double[x.length];
        double value = posterior.logDensity(x, gradient);
        return DoubleStream.concat(DoubleStream.of(value), Arrays.stream(gradient))
                .toArray();
    }

    /** The same from the plain evaluator, which has no masks, no passes and no bytecode. */
    static double[] plain(StanPosterior posterior, double... x) {
        Evaluation evaluation = new Evaluation(posterior.plain(), 1);
        double[] gradient = new double[x.length];
        evaluation.set(0, x);
        evaluation.forward(1);
        evaluation.gradient(0, 0, gradient);
        return DoubleStream.concat(DoubleStream.of(evaluation.value(0, 0)), Arrays.stream(gradient))
                .map(number -> -number)
                .toArray();
    }

    /** Each difference is judged against the largest of the numbers, or 1. */
    static void assertClose(double[] found, double[] expected, double tolerance) {
        double scale = Math.max(1, Arrays.stream(expected).map(Math::abs).max().orElse(0));
        assertThat(found).containsExactly(expected, within(tolerance * scale));
    }
}
