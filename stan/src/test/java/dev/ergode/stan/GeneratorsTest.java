package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.numerics.Statistics;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each generator against its own distribution's functions, which are tested against CmdStan, or against its moments. */
class GeneratorsTest {
    private static final int DRAWS = 6000;

    static final List<String> CONTINUOUS = List.of(
            "std_normal()",
            "normal(1, 2)",
            "exp_mod_normal(1, 2, 0.5)",
            "skew_normal(1, 2, -3)",
            "student_t(2.5, 1, 2)",
            "cauchy(1, 2)",
            "double_exponential(1, 2)",
            "skew_double_exponential(1, 2, 0.2)",
            "logistic(1, 2)",
            "gumbel(1, 2)",
            "lognormal(1, 2)",
            "gamma(0.3, 2)",
            "gamma(7, 2)",
            "inv_gamma(3, 2)",
            "chi_square(3)",
            "inv_chi_square(3)",
            "scaled_inv_chi_square(3, 2)",
            "exponential(2)",
            "weibull(3, 2)",
            "frechet(3, 2)",
            "rayleigh(2)",
            "loglogistic(3, 2)",
            "pareto(2, 3)",
            "pareto_type_2(1, 2, 3)",
            "beta(0.5, 3)",
            "beta_proportion(0.2, 3)",
            "uniform(-1, 3)",
            "von_mises(0, 2)",
            "von_mises(0, 300)");

    static final List<String> DISCRETE = List.of(
            "bernoulli(0.3)",
            "bernoulli_logit(1)",
            "binomial(9, 0.3)",
            "binomial(500, 0.01)",
            "beta_binomial(9, 2, 3)",
            "hypergeometric(5, 6, 9)",
            "poisson(3)",
            "poisson_log(1)",
            "neg_binomial(3, 2)",
            "neg_binomial_2(3, 2)",
            "neg_binomial_2_log(1, 2)",
            "beta_neg_binomial(2, 5, 3)",
            "yule_simon(2)",
            "discrete_range(2, 6)",
            "categorical([0.2, 0, 0.5, 0.3]')",
            "categorical_logit([1, 0, 2, -1]')",
            "ordered_logistic(0.5, [-1, 0, 2]')",
            "ordered_probit(0.5, [-1, 0, 2]')");

    /** A draw, and a function of it whose mean is 0. */
    static final List<String> OTHERS = List.of(
            "vector[2] y = multi_normal_rng([1, 2]', S); real f = (y[1] - 1) * (y[2] - 2) - S[1, 2];",
            "array[2] vector[2] y = multi_normal_cholesky_rng({[1, 2], [0, 0]}, L); real f = square(y[1, 2] - 2) + y[2, 1] * y[1, 1] - S[2, 2];",
            "vector[2] y = multi_student_t_rng(9, [1, 2]', S); real f = (y[1] - 1) * (y[2] - 2) - 9.0 / 7 * S[1, 2];",
            "vector[2] y = multi_student_t_cholesky_rng(9, [0, 0]', L); real f = square(y[2]) - 9.0 / 7 * S[2, 2];",
            "vector[3] y = dirichlet_rng([0.001, 2, 1]'); real f = y[2] * y[3] - 2 / (3.001 * 4.001);",
            "array[3] int y = multinomial_rng([0.2, 0.5, 0.3]', 70); real f = y[1] * y[3] - 70 * 69 * 0.06;",
            "array[2] int y = multinomial_logit_rng([0, log(3)]', 8); real f = y[2] - 6;",
            "array[2] int y = dirichlet_multinomial_rng([1, 3]', 8); real f = square(y[2] - 6) - 8 * 0.25 * 0.75 * 12 / 5;",
            "matrix[4, 4] y = lkj_corr_rng(4, 2); real f = square(y[4, 3]) + square(y[2, 1]) - 2.0 / 7;",
            "matrix[3, 3] y = lkj_corr_cholesky_rng(3, 1); real f = square(y[3, 1]) - 0.25;",
            "matrix[2, 2] y = wishart_rng(5, S); real f = y[1, 2] + y[2, 2] - 5 * (S[1, 2] + S[2, 2]);",
            "matrix[2, 2] y = tcrossprod(wishart_cholesky_rng(5, L)); real f = y[2, 2] - 5 * S[2, 2];",
            "matrix[2, 2] y = inv_wishart_rng(12, S); real f = y[1, 2] - S[1, 2] / 9;",
            "matrix[2, 2] y = tcrossprod(inv_wishart_cholesky_rng(12, L)); real f = y[2, 2] - S[2, 2] / 9;",
            "array[2] int y = bernoulli_logit_glm_rng(S, [0, -1]', [1, -1]'); real f = y[2] - inv_logit(-3);",
            "matrix[2, 2] G = [[0.9, 0.1], [0.3, 0.7]]; array[2] int y = hmm_latent_rng(S, G, [0.6, 0.4]'); real f = (y[1] == 2) - hmm_hidden_state_prob(S, G, [0.6, 0.4]')[2, 1];");

    private static double[] draws(String statements) {
        StanPosterior posterior = Programs.posterior(
                "transformed data { matrix[2, 2] S = [[2, 1], [1, 3]]; matrix[2, 2] L = cholesky_decompose(S); } generated quantities { "
                        + statements + " }");
        double[] values = new double[posterior.names().size()];
        return IntStream.range(0, DRAWS)
                .mapToDouble(seed -> {
                    assertThat(posterior.generate(new double[0], seed, values)).isEmpty();
                    return values[values.length - 1];
                })
                .toArray();
    }

    private static String call(String distribution, String ending, String first) {
        return distribution.replaceFirst("\\(", ending + "(" + first).replace(" | )", ")");
    }

    @TestFactory
    Stream<DynamicTest> continuousDrawsHaveUniformCdfs() {
        return CONTINUOUS.stream()
                .map(distribution -> DynamicTest.dynamicTest(distribution, () -> {
                    double[] sorted = draws("real y = " + call(distribution, "_rng", "") + "; real f = exp("
                            + call(distribution, "_lcdf", "y | ") + ");");
                    Arrays.sort(sorted);
                    double gap = IntStream.range(0, DRAWS)
                            .mapToDouble(i -> Math.abs(sorted[i] - (i + 0.5) / DRAWS))
                            .max()
                            .orElseThrow();
                    assertThat(gap).as(distribution).isLessThan(2 / Math.sqrt(DRAWS));
                }));
    }

    @TestFactory
    Stream<DynamicTest> discreteDrawsComeAsOftenAsTheirMassesSay() {
        return DISCRETE.stream()
                .map(distribution -> DynamicTest.dynamicTest(distribution, () -> {
                    Map<Double, Long> counts = Arrays.stream(draws("int y = " + call(distribution, "_rng", "") + ";"))
                            .boxed()
                            .collect(Collectors.groupingBy(y -> y, Collectors.counting()));
                    counts.forEach((y, count) -> {
                        double expected = DRAWS
                                * Math.exp(
                                        Programs.compiled(Programs.posterior("model { target += "
                                                + call(distribution, "_lpmf", y.intValue() + " | ") + "; }"))[0]);
                        assertThat(expected)
                                .as(distribution)
                                .isPositive()
                                .isCloseTo(count, within(3 + 4 * Math.sqrt(expected)));
                    });
                }));
    }

    @TestFactory
    Stream<DynamicTest> otherDrawsHaveTheirMoments() {
        return OTHERS.stream()
                .map(statements -> DynamicTest.dynamicTest(statements, () -> {
                    double[] values = draws(statements);
                    assertThat(Math.abs(Statistics.mean(values)))
                            .as(statements)
                            .isLessThan(4 * Math.sqrt(Statistics.variance(values) / DRAWS));
                }));
    }
}
