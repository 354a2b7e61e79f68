package dev.ergode.stan;

import dev.ergode.numerics.RandomStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a random program with a finite density: loops, gathers, recurrences, products and perhaps branches. */
final class ProgramWriter {
    private static final int[] SIZES = {1, 5, 17, 70, 150, 333};

    private final RandomStream random;
    private final boolean branching;

    ProgramWriter(RandomStream random, boolean branching) {
        this.random = random;
        this.branching = branching;
    }

    String program() {
        String statements =
                Stream.generate(this::statement).limit(2 + random.below(5)).collect(Collectors.joining("\n"));
        return """
                functions {
                  real soft(real x, real y) { return x * inv_logit(y); }
                  real clipped(real x, real y) {
                    if (x > y) return y;
                    for (k in 1 : 3) {
                      if (x < -k / 3.0) continue;
                      return x * k;
                    }
                    return sin(x);
                  }
                }
                transformed data {
                  int N = %d;
                  int K = %d;
                  vector[N] d = to_vector(normal_rng(zeros_vector(N), 1));
                  vector[N] few = to_vector(discrete_range_rng(rep_array(0, N), 2));
                  array[N] int g = discrete_range_rng(rep_array(1, N), K);
                  array[N] int flag = bernoulli_rng(rep_vector(0.4, N));
                  matrix[N, K] X;
                  for (n in 1 : N) {
                    for (k in 1 : K) X[n, k] = bernoulli_rng(%s) * normal_rng(0, 0.5);
                  }
                }
                parameters {
                  real a;
                  real<lower=0> s;
                  vector[K] b;
                  vector[N] z;
                }
                model {
                  vector[N] u = z;
                  vector[N] v = d;
                  real t = a;
                  %s
                  target += sin(u) + cos(v) + tanh(t);
                }
                """.formatted(
                        SIZES[random.below(SIZES.length)], 1 + random.below(20), pick("1", "0.5", "0.1"), statements);
    }

    private String statement() {
        return switch (random.below(branching ? 12 : 9)) {
            case 0 -> pick("u", "v") + " = " + vector(3) + ";";
            case 1 -> "for (n in 1 : N) " + pick("u", "v") + "[n] = " + scalar(3) + ";";
            case 2 ->
                "for (n in 2 : N) { u[n] = " + pick("0.5 * u[n - 1]", "tanh(a) * u[n - 1]", "cos(v[n - 1])") + " + "
                        + pick("z[n]", "tanh(" + scalar(2) + ")") + "; v[n] = " + pick("d[n]", "u[n] / 2") + "; }";
            case 3 -> "for (n in 1 : N) target += " + scalar(3) + ";";
            case 4 ->
                "d ~ normal(" + pick("X * b + a", "b[g] + a * few", "a", vector(2)) + ", "
                        + pick("s", "2", "1 + square(" + vector(1) + ")") + ");";
            case 5 -> "for (n in 1 : N) flag[n] ~ bernoulli_logit(" + scalar(2) + ");";
            case 6 -> "t = " + pick("mean", "log_sum_exp", "dot_self") + "(" + vector(2) + ") / N;";
            case 7 -> "for (n in 1 : N) { t = t / 2 + tanh(" + scalar(2) + "); v[g[n] % N + 1] += t / N; }";
            case 8 -> "for (n in 1 : N) d[n] ~ student_t(1 + s, " + scalar(2) + ", s);";
            case 9 ->
                "for (n in 1 : N) { if (" + condition() + ") { u[n] = " + scalar(2) + "; "
                        + pick("", "continue;", "if (z[n] > 0.9) break;") + " } else if (" + condition()
                        + ") target += " + scalar(1) + "; t += v[n] / N; }";
            case 10 -> "{ int k = 1; for (n in 1 : N) { if (" + condition() + ") k = g[n]; } t += b[k]; }";
            default -> "{ int k = 0; while (k * s < 2) k += 1; t += k * a; }";
        };
    }

    private String condition() {
        return scalar(1) + pick(" < ", " >= ") + "0.123 + " + scalar(0) + pick("", " && flag[n]", " || z[n] > 0.5");
    }

    private String scalar(int depth) {
        if (depth == 0) {
            return pick(
                    "a",
                    "s",
                    "t",
                    "d[n]",
                    "few[n]",
                    "z[n]",
                    "u[n]",
                    "v[n]",
                    "b[g[n]]",
                    "b[K]",
                    "z[N + 1 - n]",
                    "1.5",
                    "X[n] * b");
        }
        return combine(scalar(depth - 1), scalar(random.below(depth)), branching ? 14 : 11);
    }

    private String vector(int depth) {
        if (depth == 0) {
            return pick(
                    "d",
                    "few",
                    "z",
                    "u",
                    "v",
                    "b[g]",
                    "X * b",
                    "reverse(z)",
                    "rep_vector(a, N)",
                    "s * z",
                    "cumulative_sum(z) / N");
        }
        return combine(vector(depth - 1), vector(random.below(depth)), 10);
    }

    private String combine(String left, String right, int choices) {
        String x = "(" + left + ")";
        String y = "(" + right + ")";
        return switch (random.below(choices)) {
            case 0 -> x + " + " + y;
            case 1 -> x + " - 0.3 * " + y;
            case 2 -> x + " .* tanh" + y;
            case 3 -> x + " ./ (1 + square" + y + ")";
            case 4 -> "exp(-square" + x + ")";
            case 5 -> "log_sum_exp(" + x + ", " + y + ")";
            case 6 -> "log(2 + square" + x + ")";
            case 7 -> "sqrt(1 + square" + x + ")";
            case 8 -> "inv_logit" + x + " .^ s";
            case 9 -> x + " / s";
            case 10 -> "soft(" + x + ", " + y + ")";
            case 11 -> "clipped(" + x + ", 0.123 + " + y + ")";
            case 12 -> "(" + x + " > 0.123 ? sqrt" + x + " : " + y + ")";
            default -> "fmax(abs" + x + ", 0.123 + " + y + ")";
        };
    }

    private String pick(String... choices) {
        return choices[random.below(choices.length)];
    }
}
