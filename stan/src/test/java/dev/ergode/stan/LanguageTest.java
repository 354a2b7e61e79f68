package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.numerics.RandomStream;
import java.io.IOException;
import java.lang.classfile.attribute.CodeAttribute;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What the comparison with CmdStan cannot show: older syntax, data as people save it, edges, and huge programs. */
class LanguageTest {
    @Test
    void trigammaFarBelowZeroIsItsPeriodicPart() {
        StanPosterior posterior = Programs.posterior("parameters { real x; } model { target += digamma(x); }");
        assertThat(Programs.compiled(posterior, -1e15 - 0.5)[1]).isCloseTo(Math.PI * Math.PI, within(1e-12));
        assertThat(Programs.compiled(posterior, -0.5)[1]).isCloseTo(4 + Math.PI * Math.PI / 2, within(1e-7));
    }

    @Test
    void removedSyntaxGivesTheSameDensityAndOneWarning() {
        StanModel old = StanModel.compile("""
                functions { real odd_log(real y, real[] c) { return -fabs(y - c[1]); } }
                data { int y[2]; vector[2] x[1]; }
                parameters { real a; } # a comment
                model {
                  real b;
                  b <- if_else(a > 0, a, 2 * a);
                  a ~ odd({0.5});
                  increment_log_prob(poisson_log(y, exp(b)) + normal_cdf_log(a, 0, 1) + normal_cdf(a, 0, 1) + multiply_log(2, exp(a)) + get_lp());
                }""");
        StanModel modern = StanModel.compile("""
                data { array[2] int y; array[1] vector[2] x; }
                parameters { real a; }
                model {
                  target += -abs(a - 0.5);
                  target += poisson_lpmf(y | exp(a > 0 ? a : 2 * a)) + normal_lcdf(a | 0, 1) + Phi(a) + 2 * a + target();
                }""");
        StanData data = StanData.parse("{\"y\": [1, 4], \"x\": [[1, 2]]}");
        Programs.assertClose(
                Programs.compiled(old.with(data), -0.3), Programs.compiled(modern.with(data), -0.3), 1e-14);
        assertThat(old.warnings()).singleElement().asString().contains("Stan has removed");
        assertThat(modern.warnings()).isEmpty();
        assertThat(StanModel.compile("data { int N; int<lower=0> y[N, 2]; }")
                        .warnings()
                        .getFirst())
                .contains("write \"array[N, 2] int<lower=0> y\"");
    }

    @Test
    void dataAsRAndPythonWriteItIsRead(@TempDir Path folder) throws IOException {
        String program = """
                data { int n; array[1] int one; real boxed; matrix[0, 3] none; array[0] int nothing; vector[0] left_out; array[2] int flags; matrix[2, 3] m; real big; }
                model { target += n + one[1] + boxed + flags[1] + m[1, 2] + 10 * m[2, 1] + is_inf(big) + cols(none); }""";
        double expected = 1e6 + 42 + 0.5 + 1 + 2 + 40 + 1 + 3;
        String json =
                "{\"n\": 1e+06, \"one\": 42, \"boxed\": [0.5], \"none\": [], \"nothing\": [], \"flags\": [true, false], \"m\": [[1, 2, 3], [4, 5, 6]], \"big\": \"-Inf\", \"names\": [\"a\", null, [1]]}";
        Path dump = Files.writeString(folder.resolve("d.R"), """
                n <- 1e+06 # a million
                "one" <- c(42L)
                boxed <- 5e-1; nothing <- integer(0)
                flags = 1:0
                m <- structure(c(1, 4, 2, 5, 3,
                  6), .Dim = 2:3)
                big <- -Inf
                """);
        Map<String, ?> java = Map.of(
                "n",
                1_000_000,
                "one",
                List.of(42),
                "boxed",
                0.5,
                "flags",
                new boolean[] {true, false},
                "m",
                new double[][] {{1, 2, 3}, {4, 5, 6}},
                "big",
                Double.POSITIVE_INFINITY);
        for (StanData data : List.of(
                StanData.parse(json),
                StanData.parse(json.replace("\"-Inf\"", "Infinity")),
                StanData.read(dump),
                StanData.of(java))) {
            assertThat(Programs.compiled(StanModel.compile(program).with(data))).containsExactly(expected);
        }
    }

    /** The values are from the tails' asymptotic series. */
    @TestFactory
    Stream<DynamicTest> logCdfsHoldFarIntoTheTails() {
        return Map.of(
                        "normal_lcdf(0 | 40 + a, 1)",
                        -804.6084420137538,
                        "normal_lccdf(40 | a, 1)",
                        -804.6084420137538,
                        "gamma_lccdf(1000 | 2 + a, 1)",
                        -1000 + Math.log(1001),
                        "gamma_lcdf(1e-200 | 2 + a, 1)",
                        2 * Math.log(1e-200) - Math.log(2),
                        "poisson_lcdf(0 | 900 + a)",
                        -900.0,
                        "binomial_lccdf(1999 | 2000, 0.5 + a)",
                        -2000 * Math.log(2),
                        "student_t_lcdf(-1e100 | 1, a, 1)",
                        -Math.log(1e100 * Math.PI),
                        "skew_normal_lcdf(-40 | a, 1, 1)",
                        2 * -804.6084420137538,
                        "weibull_lcdf(1e-200 | 2 + a, 1)",
                        2 * Math.log(1e-200),
                        "loglogistic_lccdf(3 | 1 + a, 2) + student_t_lcdf(0 | 3, a, 1)",
                        -Math.log(20))
                .entrySet()
                .stream()
                .map(entry -> DynamicTest.dynamicTest(entry.getKey(), () -> {
                    StanPosterior posterior =
                            Programs.posterior("parameters { real a; } model { target += " + entry.getKey() + "; }");
                    double[] found = Programs.compiled(posterior, 0);
                    double slope =
                            (Programs.compiled(posterior, 1e-5)[0] - Programs.compiled(posterior, -1e-5)[0]) / 2e-5;
                    assertThat(found[0]).isCloseTo(entry.getValue(), within(1e-9));
                    assertThat(found[1]).isCloseTo(slope, within(1e-5 * (1 + Math.abs(slope))));
                }));
    }

    @Test
    void edgesGiveTheirLimitsAndNoNaNInTheGradient() {
        String nowhere = "log(exp(-800 - square(a)) * 1.0001)";
        for (String zero : List.of(
                "exp(log_sum_exp(" + nowhere + ", 2 * " + nowhere + "))",
                "exp(log_sum_exp([negative_infinity(), negative_infinity(), " + nowhere + "]))",
                "poisson_lpmf(0 | 0)",
                "poisson_lpmf(0 | exp(-800 - a))",
                "log_mix(0, 5 * a, 0)",
                "log_mix(exp(-800 - a), a, 0)",
                "sqrt(exp(-800 - a))",
                "inv_logit(-800 - a)",
                "a > 5 ? sqrt(a - 5) : 0",
                "binomial_lpmf(3 | 3, inv_logit(800 + a))")) {
            StanPosterior posterior =
                    Programs.posterior("parameters { real a; } model { target += 3 * a + (" + zero + "); }");
            assertThat(Programs.compiled(posterior, 0.5))
                    .as(zero)
                    .containsExactly(new double[] {1.5, 3}, within(1e-15));
        }
        assertThat(Programs.compiled(Programs.posterior(
                        "model { target += log_sum_exp(negative_infinity(), negative_infinity()); }")))
                .containsExactly(Double.NEGATIVE_INFINITY);
    }

    @Test
    void includesAndPrintsWork(@TempDir Path folder) throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("lib")).resolve("half.stan"),
                "real half(real x) { return x / 2; }");
        Files.writeString(folder.resolve("all.stan"), "functions {\n  #include \"half.stan\" // shared\n}");
        Path file = Files.writeString(
                folder.resolve("m.stan"),
                "#include all.stan\nparameters { real a; } model { if (a > 1) print(\"a: \", {half(a), 1}); }");
        List<String> lines = new ArrayList<>();
        StanPosterior posterior = StanModel.compile(file, folder.resolve("lib"))
                .printingTo(lines::add)
                .with(StanData.none());
        Programs.compiled(posterior, 0);
        Programs.compiled(posterior, 3);
        assertThat(lines).containsExactly("a: [1.5,1]");
    }

    @Test
    void aMachineWrittenProgramCompilesToSmallMethods() {
        RandomStream random = RandomStream.of(1);
        List<String> forms = List.of("(%s + %s)", "%s * %s", "sin(%s - %s)", "exp(-square(%s / (2 + square(%s))))");
        StringBuilder text = new StringBuilder("parameters { vector[50] x; }\nmodel {\ntarget += 0");
        for (int term = 0; text.length() < 2_000_000; term++) {
            String expression = "x[" + (1 + random.below(50)) + "]";
            for (int depth = random.below(9); depth > 0; depth--) {
                String other = "x[" + (1 + random.below(50)) + "]";
                boolean swap = random.below(2) == 0;
                expression = forms.get(random.below(forms.size()))
                        .formatted(swap ? other : expression, swap ? expression : other);
            }
            text.append(term > 8000 ? ";\ntarget += " : " + ").append(expression);
        }
        StanPosterior posterior = Programs.posterior(text + ";\n}");
        double[] x = IntStream.range(0, 50).mapToDouble(Math::cos).toArray();
        Programs.assertClose(Programs.compiled(posterior, x), Programs.plain(posterior, x), 1e-11);
        assertThat(posterior.routine().bytecode())
                .hasSizeGreaterThan(1)
                .allSatisfy(type -> assertThat(type.methods())
                        .allSatisfy(method -> assertThat(
                                        ((CodeAttribute) method.code().orElseThrow()).codeLength())
                                .isLessThan(8000)));
    }

    @Test
    void aLoopAndItsVectorStatementCompileToTheSameLoops() {
        String program = """
                transformed data {
                  matrix[300, 20] X;
                  for (n in 1 : 300) X[n] = to_row_vector(normal_rng(zeros_vector(20), 1));
                  array[300] int y = bernoulli_rng(rep_vector(0.5, 300));
                }
                parameters { real a; vector[20] b; }
                """;
        List<String> loops = Stream.of(
                        "y ~ bernoulli_logit_glm(X, a, b);",
                        "y ~ bernoulli_logit(X * b + a);",
                        "for (n in 1 : 300) { real eta = 0; for (k in 1 : 20) eta += X[n, k] * b[k]; y[n] ~ bernoulli_logit(eta + a); }")
                .map(model ->
                        StanModel.compile(program + "model { " + model + " }").show(Stage.LOOPS, StanData.none()))
                .toList();
        assertThat(loops).containsOnly(loops.getFirst());
        assertThat(loops.getFirst()).contains("dense matrix of 21 columns");
    }

    @Test
    void everyStageCanBeShown() {
        StanModel model = StanModel.compile(
                "parameters { vector[200] x; } model { for (n in 1 : 200) target += -exp(x[n]) * x[n]; }");
        assertThat(Arrays.stream(Stage.values()).map(stage -> model.show(stage, StanData.none())))
                .satisfiesExactly(
                        syntax -> assertThat(syntax).contains("for n"),
                        typed -> assertThat(typed).contains("for n in 1 : 200", "exp(index(x, n): real): real"),
                        graph -> assertThat(graph).contains("= exp (%0)"),
                        optimized -> assertThat(optimized).contains("return %"),
                        loops -> assertThat(loops).contains("200 at", "vector", "kernel exp"),
                        bytecode -> assertThat(bytecode).contains("DoubleVector", "fromArray"));
    }
}
