package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.store.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Values and gradients against those that benchmarks/stan/record_references.py recorded from CmdStan. */
class CmdStanTest {
    private static final String SEPARATOR = "  => ";

    /** Where CmdStan is the less exact a case has a tolerance in a comment, and finite differences check it too. */
    @TestFactory
    Stream<DynamicTest> eachFunctionAgrees() throws IOException {
        String template = Programs.read(Programs.RESOURCES.resolve("functions/template.stan"));
        List<Json> points = Json.read(Programs.RESOURCES.resolve("functions/points.json"))
                .get("points")
                .items();
        return Programs.files("functions", ".txt").stream()
                .flatMap(file -> Programs.read(file).lines())
                .map(line -> line.split(SEPARATOR, -1))
                .map(parts -> DynamicTest.dynamicTest(parts[0], () -> {
                    String[] expression = parts[0].split(" // ", -1);
                    double tolerance = expression.length > 1
                            ? Double.parseDouble(expression[1].split(":", -1)[0])
                            : 1e-10;
                    StanPosterior posterior = Programs.posterior(
                            template.replace("  CASES", "target += probe(" + expression[0] + ");"), "{\"which\": 0}");
                    double[] expected = Arrays.stream(parts[1].split(" ", -1))
                            .mapToDouble(Double::parseDouble)
                            .toArray();
                    for (int p = 0; p < points.size(); p++) {
                        double[] x = points.get(p).numbers();
                        for (double[] found : List.of(Programs.compiled(posterior, x), Programs.plain(posterior, x))) {
                            double slope = IntStream.range(0, x.length)
                                    .mapToDouble(i -> Math.cos(i) * found[i + 1])
                                    .sum();
                            close(
                                    parts[0],
                                    new double[] {found[0], slope},
                                    Arrays.copyOfRange(expected, 2 * p, 2 * p + 2),
                                    tolerance);
                            if (tolerance > 1e-8) {
                                close(
                                        parts[0],
                                        new double[] {found[0], slope},
                                        new double[] {found[0], difference(posterior, x)},
                                        1e-8);
                            }
                        }
                    }
                }));
    }

    private static double difference(StanPosterior posterior, double[] x) {
        DoubleUnaryOperator along = t -> Programs.compiled(
                posterior,
                IntStream.range(0, x.length)
                        .mapToDouble(i -> x[i] + t * Math.cos(i))
                        .toArray())[0];
        return (along.applyAsDouble(1e-5) - along.applyAsDouble(-1e-5)) / 2e-5;
    }

    private static void close(String name, double[] found, double[] expected, double tolerance) {
        double scale = Math.max(Math.abs(expected[0]), Math.abs(expected[1]));
        assertThat(found).as(name).containsExactly(expected, within(tolerance * scale));
    }

    @TestFactory
    Stream<DynamicTest> eachProgramAgrees() {
        return Programs.files("programs", ".stan").stream()
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> {
                    StanPosterior posterior = StanModel.compile(file).with(StanData.none());
                    Json reference = Json.read(Path.of(file.toString().replace(".stan", ".json")));
                    double tolerance = file.endsWith("solvers.stan") || file.endsWith("implicit.stan") ? 1e-6 : 1e-9;
                    assertThat(posterior.names())
                            .isEqualTo(reference.get("names").texts());
                    for (Json point : reference.get("points").items()) {
                        double[] x = point.get("x").numbers();
                        double[] expected = DoubleStream.concat(
                                        DoubleStream.of(point.get("log_density").number()),
                                        Arrays.stream(point.get("gradient").numbers()))
                                .toArray();
                        Programs.assertClose(Programs.compiled(posterior, x), expected, tolerance);
                        Programs.assertClose(Programs.plain(posterior, x), expected, tolerance);
                        double[] values = new double[posterior.names().size()];
                        posterior.constrain(x, values);
                        Programs.assertClose(values, point.get("values").numbers(), tolerance);
                    }
                }));
    }

    @Test
    void anImplicitSpringHasTheSlopesOfItsClosedForm() {
        String model = """
                functions { vector f(real t, vector y, vector d, real w) { return [d[1] - y[2], d[2] / w ^ 2 + y[1]]'; } }
                parameters { real a, b, w; } model { target += %s; }""";
        double[] x = {0.7, -0.4, 1.3};
        Programs.assertClose(
                Programs.compiled(
                        Programs.posterior(model.formatted("dae(f, [a, b]', [b, -a * w ^ 2]', 0, {2}, w)[1, 1]")), x),
                Programs.compiled(Programs.posterior(model.formatted("a * cos(2 * w) + b / w * sin(2 * w)")), x),
                1e-8);
    }

    @Test
    void unconstrainingInvertsEveryTransform() throws IOException {
        Path file = Programs.RESOURCES.resolve("programs/types.stan");
        StanPosterior posterior = StanModel.compile(file).with(StanData.none());
        Specialised program = new Specialised(StanModel.compile(file), StanData.none(), 0);
        double[] values = Json.read(Programs.RESOURCES.resolve("programs/types.json"))
                .get("points")
                .items()
                .getFirst()
                .get("values")
                .numbers();
        StanData given = new StanData(new Outputs(program).parameters.read(program.scope(), values), "CmdStan's", null);
        double[] again = new double[values.length];
        posterior.constrain(posterior.unconstrain(given), again);
        Programs.assertClose(again, values, 1e-12);
    }
}
