package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.draws.Draws;
import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.stan.syntax.Lexer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each message has the place, the cause and, where one is likely, the fix. */
class ErrorsTest {
    @Test
    void aMistakeShowsItsLineWithCarets() {
        assertThatThrownBy(
                        () -> StanModel.compile("parameters {\n  real sigma;\n}\nmodel {\n  1 ~ normal(0, sigam);\n}"))
                .isInstanceOf(InputException.class)
                .hasMessage("""
                        the program, line 5: sigam is not declared
                          5 |   1 ~ normal(0, sigam);
                            |                 ^^^^^
                        Did you mean sigma?""");
    }

    @Test
    void anIndexOutOfRangeNamesItsPlaceInTheList() {
        assertThatThrownBy(() -> Programs.posterior(
                        "data { array[3] int g; } parameters { vector[2] a; } model { a[g] ~ std_normal(); }",
                        "{\"g\": [1, 7, 2]}"))
                .hasMessageContaining("the index 7 is out of range at g[2]: a has size 2");
    }

    @Test
    void recursionThroughDeepExpressionsIsAMistakeAndNoCrash() {
        String deep = "sin(".repeat(110) + "f(a, n - 1)" + ")".repeat(110);
        assertThatThrownBy(() -> Programs.posterior("functions { real f(real a, int n) { if (n == 0) return a; return "
                        + deep + "; } } parameters { real a; } model { target += f(a, 390); }"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("calls nest too deeply");
    }

    @TestFactory
    Stream<DynamicTest> mistakesInProgramsAreNamed() {
        return cases("""
                parameters { real a\\n real b; } | line 1: a semicolon is missing | Add ;
                model { for (n in 1:3) {\\n}\\ngenerated quantities {} | never closed | Add }
                paramters { } | not one of Stan's blocks | Did you mean parameters?
                model { } data { } | cannot follow the model block | in this order
                parameters { double a; } | double is not a type | Did you mean real?
                parameters { vectr[2] a; } | vectr is not a type | Did you mean vector?
                parameters { real[2] a; } | with no size | array[N] real x
                parameters { int k; } | cannot be an int | Sum over
                parameters { real a.b; } | no use for the character | no dot
                parameters { real a; } model { a ~ nromal(0, 1); } | no distribution nromal | Did you mean normal?
                parameters { real a; } model { a ~ normal_lpdf(0, 1); } | no distribution | leave off the ending
                parameters { real a; } model { a ~ normal(0); } | cannot take 2 arguments | normal_lpdf(real y, real mu, real sigma)
                parameters { real a; } model { a ~ poisson(1); } | cannot take a real as its n | poisson_lpmf(int n
                parameters { real a; } model { a = 1; } | belongs to the parameters block | given with ~
                parameters { vector[2] a; } model { target += a * a; } | * cannot be applied to a vector and a vector | .*
                parameters { array[2] real a; } model { target += a + 1; } | + cannot be applied to an array[] real | to_vector
                parameters { vector[2] a; } model { row_vector[2] b = a; } | b is a row_vector, but this is a vector | Transpose
                parameters { vector[2] a; } model { target += a[1.0]; } | an index must be an int | Declare it as int
                parameters { vector[2] a; } model { target += a[1, 1]; } | takes at most 1 | a is a vector
                model { real a = normal_rng(0, 1); } | cannot be used here | generated quantities
                model { real<lower=0> a; } | local variable cannot have a constraint | transformed parameters
                model { { real a; } target += a; } | a is not declared | ended with its braces
                model { real a; real a; } | already declared | another name
                model { int n = 2.5; } | n is an int, but this is a real | to_int
                model { if (1 = 2) { } } | expected ) | ==
                generated quantities { real a; a ~ normal(0, 1); } | only the model | _rng
                generated quantities { int n = 2; vector[n] a; } | may depend only on data | transformed data
                functions { real f(real x) { if (x > 0) return 1; } } | without returning a value | else
                functions { real f(real x); } | never defined | C++
                functions { real f(vector[2] x) { return 1; } } | have no sizes | vector x
                model { target += expp(1); } | there is no function expp | Did you mean exp?
                parameters { complex z; } | does not have complex numbers | complex
                functions { real f(vector y) { return y[1]; } } model { target += laplace_marginal(f, 1); } | does not have Stan's function laplace_marginal | stan-functions
                functions { real f(real t) { return t; } } model { target += ode_rk45(f, [1]', 0, {1})[1]; } | from (real, vector) to vector | This one is real f(real t)
                #include nowhere.stan | no file "nowhere.stan" | --include
                parameters { vector[3] a; } model { for (n in 1:4) a[n] ~ normal(0, 1); } | the index 4 is out of range: a has size 3 (n = 4) | Check the sizes
                parameters { vector[3] a; vector[2] b; } model { a ~ normal(b, 1); } | a has size 3, but b has size 2 | sizes must match
                parameters { vector[3] a; } transformed parameters { vector[2] b = a; } | b has size 2, but the value assigned has size 3 | cannot change a size
                parameters { vector[3] a; } generated quantities { real b = a[0]; } | the index 0 is out of range | counts from 1
                functions { real f(vector x) { return x[3]; } } parameters { vector[2] a; }\\nmodel { target += f(a); } | line 1: the index 3 | in f, called at line 2
                parameters { matrix[2, 3] a; } model { target += a * a; } | 3 columns meet 2 rows | shape [2, 3]
                transformed data { real<lower=0> a; } | a is NaN, but is declared with lower=0 | ever given a value
                transformed data { int a = 100000 * 100000; } | too large for an int | reals
                transformed data { reject("no: ", [1, 2.5]); } | line 1: no: [1,2.5] | reject
                functions { int f(int n) { return f(n + 1); } } transformed data { int a = f(1); } | calls nest more than | recursion ends
                """, parts -> Programs.posterior(parts[0].replace("\\n", "\n")));
    }

    @TestFactory
    Stream<DynamicTest> mistakesInDataAreNamed() {
        return cases("""
                array[1, 1] real x; | {"x": []} | x is declared with shape [1, 1], but has size 0
                matrix[2, 3] x; | {"x": [[1, 2], [3, 4], [5, 6]]} | declared with shape [2, 3], but has shape [3, 2] | Transpose
                int x; | {"x": 1.5} | x is 1.5, which is not a whole number
                array[2] int x; | {"x": [1, 3e9]} | x[2] is 3.0E9, which is beyond the range of an int
                array[2, 2] int<lower=0> x; | {"x": [[1, 2], [-6, 4]]} | x[2, 1] is -6, but is declared with lower=0
                real sigma; | {"Sigma": 1} | there is no variable sigma | Is it the file's Sigma?
                vector[3] x; | {"x": [1, null, 3]} | x[2] is missing
                vector[3] x; | {"x": [1, 2, "NA"]} | x[3] is missing
                vector[2] x; | {"x": [1, "two"]} | x[2] is the text "two"
                matrix[2, 2] x; | {"x": [[1, 2], [3]]} | x[2] has 1 element, but the lists before it have 2
                matrix[2, 2] x; | {"x": [[1, 2], 3]} | x[2] is a single value
                array[2] simplex[2] x; | {"x": [[0.5, 0.5], [0.5, 0.4]]} | x[2] is not a valid simplex: it misses a sum of 1 by -0.1
                cov_matrix[2] x; | {"x": [[1, 2], [2, 1]]} | not positive definite
                tuple(int, real) x; | {"x": [1, 2]} | x is declared as tuple(int, real)
                array[2] tuple(int, real) x; | {"x": [{"1": 1, "2": 2}, {"1": 1.5, "2": 2}]} | x.1[2] is 1.5
                int n; vector[n] x; | {"n": -1, "x": []} | this size is -1
                real x; | [1] | must be one JSON object
                real x; | [{"x": 1}] | This is a list of rows
                real x; | ["{}"] | turned into JSON twice
                vector[2] x; | {"x": {"0": 1, "1": 2}} | as pandas writes a column with its index
                real x; | {"x": 1,, } | line 1, column
                """, parts -> Programs.posterior("data { " + parts[0] + " }", parts[1]));
    }

    private static Stream<DynamicTest> cases(String lines, Consumer<String[]> action) {
        return lines.lines()
                .map(line -> DynamicTest.dynamicTest(line, () -> {
                    String[] parts = line.split(" \\| ", -1);
                    int inputs = parts[1].matches("[{\\[].*") ? 2 : 1;
                    assertThatThrownBy(() -> action.accept(parts))
                            .isInstanceOf(InputException.class)
                            .hasMessageContainingAll(Arrays.copyOfRange(parts, inputs, parts.length));
                }));
    }

    @Test
    void aStartThatAlwaysFailsIsExplainedOnce() {
        assertThatThrownBy(() -> Sampler.nuts()
                        .seed(1)
                        .sample(Programs.posterior("parameters { real y; }\nmodel { y ~ uniform(10, 12); }")))
                .isInstanceOf(SamplingException.class)
                .hasMessageMatching(
                        "(?s)none of 100 .* line 2: y is -?[\\d.]+, where uniform_lpdf is -inf for alpha = 10, beta = 12\n.*\\^\nDeclare y with <lower=10, upper=12>\\.");
        assertThatThrownBy(() -> Programs.posterior(
                        "data { array[3] int y; } parameters { real<lower=0> r; }\nmodel { y ~ poisson(r); }",
                        "{\"y\": [1, -6, 2]}"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line 2: y[2] is -6, but the n of poisson_lpmf must be at least 0");
        assertThat(Programs.posterior("parameters { vector[2] s; } model { for (n in 1:2) 1 ~ normal(0, s[n]); }")
                        .explain(new double[] {1, -0.5})
                        .orElseThrow())
                .contains(
                        "s[n] is -0.5, but the sigma of normal_lpdf must be positive and finite (n = 2)",
                        "Declare s with <lower=0>.");
    }

    @Test
    void aFatalErrorInABranchEndsTheRunAndARejectionDoesNot() {
        String program = "parameters { real a; } model { a ~ normal(0, 1); if (a > 1.5) %s(\"a is \", a > 0); }";
        assertThatThrownBy(() -> Sampler.nuts().seed(1).sample(Programs.posterior(program.formatted("fatal_error"))))
                .isInstanceOf(SamplingException.class)
                .hasMessageContaining("line 1: a is 1");
        Fit fit = Sampler.nuts().seed(1).sample(Programs.posterior(program.formatted("reject")));
        assertThat(Arrays.stream(Draws.pooled(fit.draws("a"))).max().orElseThrow())
                .isBetween(1.3, 1.5);
        assertThat(fit.toString()).contains("line 1: a is 1");
    }

    @Test
    void limitsAreRefusedByName(@TempDir Path folder) throws IOException {
        for (String deep : List.of(
                "(".repeat(100_000) + "1",
                "-".repeat(100_000) + "1",
                "a" + "'".repeat(100_000),
                "2^".repeat(100_000),
                "{".repeat(100_000))) {
            assertThatThrownBy(() -> StanModel.compile("model { target += " + deep + "; }"))
                    .hasMessageContaining("nests more than");
        }
        assertThatThrownBy(() -> StanModel.compile("model {" + "{".repeat(100_000)))
                .hasMessageContaining("nests more than");
        assertThatThrownBy(() -> StanModel.compile(" ".repeat(Lexer.MAX_CHARACTERS + 1)))
                .hasMessageContaining("at most 32 MB");
        assertThatThrownBy(() -> Programs.posterior("parameters { matrix[100000, 100000] a; }"))
                .hasMessageContaining("at most");
        assertThatThrownBy(() ->
                        Programs.posterior("data { real x; }", "{\"x\": " + "[".repeat(40) + "]".repeat(40) + "}"))
                .hasMessageContaining("nests more than");
        Path circular = Files.writeString(folder.resolve("a.stan"), "#include a.stan\n");
        assertThatThrownBy(() -> StanModel.compile(circular)).hasMessageContaining("include itself");
    }
}
