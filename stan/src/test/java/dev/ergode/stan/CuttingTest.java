package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long sums that are compiled in parts, against the plain evaluator. */
class CuttingTest {
    private static final int SMALL_PART = 1000;
    private static final String OPENING = """
            transformed data {
              int N = 1500;
              matrix[N, 6] X;
              array[N] int g;
              array[N] int y;
              vector[N] z;
              for (n in 1 : N) {
                X[n] = to_row_vector(normal_rng(zeros_vector(6), 1));
                g[n] = discrete_range_rng(1, 20);
                y[n] = bernoulli_rng(0.4);
                z[n] = normal_rng(0, 1);
              }
            }
            parameters { vector[6] b; vector[20] a; real<lower=0> s; }
            model { b ~ std_normal(); a ~ normal(0, s); target += 3;
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "y ~ bernoulli_logit(X * b + s * a[g]);",
                "real sum = 0; for (n in 1 : N) sum += poisson_log_lpmf(y[n] | X[n] * b + a[g[n]]); target += sum;",
                "z ~ student_t(4, X * b, exp(a[g] + z / 9));",
                "y ~ bernoulli_logit(X * b); z ~ normal(a[g] + b[1] * X[ : , 1], s);",
                "for (n in 1 : N) if (X[n] * b > a[g[n]]) target += -log(X[n] * b - a[g[n]] + 1); else z[n] ~ cauchy(b[1], s);",
                // A guard, and then a product of 0 and infinity.
                "int k = 0; while (k < b[1]) k += 1; y ~ bernoulli_logit(X * b + k);",
                "y ~ bernoulli_logit(X * b); target += inv(1 + exp(800 + b[1]));"
            })
    void partsAddUpToTheWhole(String statements) {
        StanPosterior posterior = cut(statements);
        assertThat(posterior.parallelism()).isGreaterThan(1);
        assertAgrees(posterior);
    }

    @Test
    void aSumOfSquaresShrinksAsIfItWereWhole() {
        StanPosterior posterior = cut("z ~ normal(X * b + a[g], s);");
        assertThat(posterior.parallelism()).isOne();
        assertThat(posterior.routine().loops()).doesNotContainPattern("(?m)^\\d{3,} at");
        assertAgrees(posterior);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "real level = b[1]; for (n in 1 : N) { level = tanh(level * s + z[n]); y[n] ~ bernoulli_logit(level); }",
                "y ~ bernoulli_logit(X * b + matrix_exp([[s, 1], [0, b[1]]])[1, 2]);"
            })
    void partsThatWouldRepeatMuchWorkStayTogether(String statements) {
        StanPosterior posterior = cut(statements);
        assertThat(posterior.parallelism()).isOne();
        assertAgrees(posterior);
    }

    @Test
    void aCheckThatFailsInOneRowRejects() {
        StanPosterior posterior = cut("vector[N] m = X * b; y ~ bernoulli_logit(m); if (m[1400] > 0) reject(\"no\");");
        double[] x = new double[posterior.dimension()];
        x[0] = 1;
        boolean rejected = Double.isNaN(Programs.compiled(posterior, x)[0]);
        x[0] = -1;
        assertThat(posterior.parallelism()).isGreaterThan(1);
        assertThat(Double.isNaN(Programs.compiled(posterior, x)[0])).isNotEqualTo(rejected);
    }

    @Test
    void neitherThreadsNorOtherPointsChangeABit() {
        StanPosterior posterior = cut("y ~ poisson_log(X * b + a[g]);");
        RandomStream random = RandomStream.of(1);
        Point[] points = Stream.generate(() -> new Point(posterior.dimension()))
                .limit(11)
                .toArray(Point[]::new);
        Arrays.stream(points).forEach(point -> random.fillNormal(point.position));
        try (Team team = new Team(3)) {
            Batch batch = posterior.batch(team);
            points[0].position[0] = 1e6;
            batch.evaluate(points, points.length);
            points[0].position[0] = 0;
            batch.evaluate(points, points.length);
        }
        for (Point point : points) {
            double[] gradient = new double[point.dimension()];
            assertThat(point.value).isFinite().isEqualTo(posterior.evaluate(point.position, gradient));
            assertThat(point.gradient).isEqualTo(gradient);
        }
    }

    @Property(tries = 60, seed = "4")
    void randomProgramsMayBeCutAnywhere(@ForAll long seed) {
        assertAgrees(cut(new ProgramWriter(RandomStream.of(seed), true).program(), 1));
    }

    private static StanPosterior cut(String statements) {
        return cut(OPENING + statements + "}", SMALL_PART);
    }

    private static StanPosterior cut(String program, int partCost) {
        Specialised known = new Specialised(StanModel.compile(program), StanData.none(), 0);
        return new StanPosterior(known, true, partCost, new Outputs(known));
    }

    private static void assertAgrees(StanPosterior posterior) {
        RandomStream random = RandomStream.of(2);
        for (int trial = 0; trial < 4; trial++) {
            double[] x = new double[posterior.dimension()];
            Arrays.setAll(x, _ -> random.uniform(-1, 1));
            double[] expected = Programs.plain(posterior, x);
            assertThat(expected[0]).isFinite();
            Programs.assertClose(Programs.compiled(posterior, x), expected, 1e-10);
        }
    }
}
