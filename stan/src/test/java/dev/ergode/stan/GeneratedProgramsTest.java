package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random programs: the compiled code against the plain evaluator, and its gradient against finite differences. */
class GeneratedProgramsTest {
    @Property(tries = 150, seed = "1")
    void compiledCodeAgreesWithThePlainEvaluator(@ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        String text = new ProgramWriter(random, true).program();
        StanPosterior posterior = Programs.posterior(text);
        for (int trial = 0; trial < 3; trial++) {
            double[] x = point(posterior, random);
            double[] expected = Programs.plain(posterior, x);
            double scale = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
            assertThat(expected[0]).as(text).isFinite();
            assertThat(Programs.compiled(posterior, x)).as(text).containsExactly(expected, within(1e-10 * (1 + scale)));
        }
    }

    @Property(tries = 80, seed = "2")
    void gradientsAgreeWithFiniteDifferences(@ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        String text = new ProgramWriter(random, false).program();
        StanPosterior posterior = Programs.posterior(text);
        double[] x = point(posterior, random);
        double[] direction = point(posterior, random);
        double[] found = Programs.compiled(posterior, x);
        DoubleUnaryOperator along = t -> Programs.compiled(
                posterior,
                IntStream.range(0, x.length)
                        .mapToDouble(i -> x[i] + t * direction[i])
                        .toArray())[0];
        double slope = IntStream.range(0, x.length)
                .mapToDouble(i -> direction[i] * found[i + 1])
                .sum();
        double step = 1e-6;
        assertThat((along.applyAsDouble(step) - along.applyAsDouble(-step)) / (2 * step))
                .as(text)
                .isCloseTo(slope, within(1e-6 * (1 + Math.abs(slope) + Math.abs(found[0]))));
    }

    @Property(tries = 20, seed = "3")
    void aPointDoesNotDependOnThoseBesideIt(@ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        StanPosterior posterior = Programs.posterior("""
                transformed data {
                  matrix[%d, %d] X;
                  for (n in 1 : rows(X)) X[n] = to_row_vector(normal_rng(zeros_vector(cols(X)), 1));
                }
                parameters { vector[cols(X)] b; }
                model { 1 ~ poisson_log(X * b / 10); }
                """.formatted(150 + random.below(900), 30 + random.below(300)));
        Point[] points = Stream.generate(() -> new Point(posterior.dimension()))
                .limit(1 + random.below(11))
                .toArray(Point[]::new);
        Arrays.stream(points).forEach(point -> random.fillNormal(point.position));
        points[0].position[0] = 1e6;
        Batch batch = posterior.batch(Team.ALONE);
        batch.evaluate(points, points.length);
        points[0].position[0] = 0;
        batch.evaluate(points, points.length);
        for (Point point : points) {
            double[] gradient = new double[point.dimension()];
            assertThat(point.value).isFinite().isEqualTo(posterior.evaluate(point.position, gradient));
            assertThat(point.gradient).isEqualTo(gradient);
        }
    }

    private static double[] point(StanPosterior posterior, RandomStream random) {
        return IntStream.range(0, posterior.dimension())
                .mapToDouble(_ -> random.uniform(-1, 1))
                .toArray();
    }
}
