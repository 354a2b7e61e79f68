package dev.ergode.space;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.InputException;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.store.Json;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpaceTest {
    private static final Space MIXED = Space.of(
                    Parameter.logReal("rate", 1e-4, 1),
                    Parameter.integer("depth", 1, 12),
                    Parameter.choice("kernel", "rbf", "poly"),
                    Parameter.integer("degree", 2, 5).when("kernel", "poly"))
            .atMost(Map.of("rate", 10, "depth", 1), 12);

    private static Space parse(String text) {
        return SpaceFile.fromJson(Json.parse(text.getBytes(UTF_8), "space.json"), "space.json");
    }

    @Test
    void aFileAsPeopleTypeItGivesTheSameSpaceAsJava() {
        assertThat(parse("""
                \uFEFF{"Parameters": [ // the learner's
                   {"name": "rate", "LOW": 1e-4, "high": 1, "log": true},
                   {name: 'depth', "low": 1, "high": 12., "integer": true},
                   {"name": "kernel", "choices": ["rbf", "poly"]},
                   {"name": "degree", "low": 2, "high": 5, "integer": true, "when": {"kernel": "poly"}},],
                 "constraints": [{"coefficients": {"rate": 10, "depth": 1}, "at_most": 12}]}
                """)).isEqualTo(MIXED);
        assertThat(parse(Json.line(SpaceFile.toJson(MIXED)))).isEqualTo(MIXED);
    }

    @Test
    void singleValuesMayBeInListsAsRWritesThem() {
        assertThat(parse("""
                {"parameters": [{"name": ["rate"], "low": [0.0001], "high": [1], "log": [true]},
                   {"name": ["depth"], "low": [1], "high": [12], "integer": [true]},
                   {"name": ["kernel"], "choices": [["rbf"], ["poly"]]},
                   {"name": ["degree"], "low": [2], "high": [5], "integer": [true], "when": {"kernel": ["poly"]}}],
                 "constraints": [{"coefficients": {"rate": [10], "depth": [1]}, "at_most": [12]}]}
                """)).isEqualTo(MIXED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {name: 'lr', low: 0, high: 10, log: true}                | "lr" is on a log scale, so its low must be above 0
            {name: 'a', low: 2, high: 1}                             | "a" has its low above its high; swap them
            {name: 'a', low: 0, hihg: 1}                             | "a" has the unknown key "hihg"
            {name: 'a', low: 0, high: 1, interger: true}             | did you mean integer?
            {name: 'a', low: 0}                                      | "a" needs "high"
            {name: 'a', low: '0', high: 1}                           | "low" of parameter "a" should be a number
            {name: 'a', low: 0, high: Infinity}                      | "a" needs finite bounds
            {name: 'a', low: 0.5, high: 3, integer: true}            | "a" is an integer, so its bounds must be whole
            {name: 'a', choices: []}                                 | "a" has no choices
            {name: 'a', choices: [1, 1.0]}                           | "a" lists 1.0 twice
            {name: 'a', choices: [1]}, {name: 'a', choices: [2]}     | "a" is there twice
            {name: 'a', choices: [1], when: {b: 1}}                  | names "b", which is not a parameter
            {name: 'a', choices: [1]}, {name: 'b', choices: [1], when: {a: 2}} | "b" depends on "a" being "2"
            {name: 'a', choices: [1], when: {b: 1}}, {name: 'b', choices: [1], when: {a: 1}} | in a circle
            {name: 'a', low: 0, high: 1}], constraints: [{coefficients: {a: 1}, at_most: -1} | constraints on "a"
            {name: 'a', low: 0, high: 1}], constraint: [             | did you mean constraints?
            {name: 'a', low: 0 high: 1}                              | line 1, column
            """)
    void aBadSpaceIsRefusedByNameWithTheFix(String parameters, String message) {
        assertThatThrownBy(() -> parse("{parameters: [" + parameters + "]}"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("space.json: ")
                .hasMessageContaining(message);
    }

    @Property(seed = "1", tries = 300)
    void noRoundingTakesAValueOutOfItsRange(@ForAll boolean log, @ForAll long seed) {
        RandomStream random = RandomStream.of(seed);
        double low = Math.pow(10, random.uniform(-20, 5));
        Domain range = new Domain.Range(low, low * (1 + Math.pow(10, random.uniform(-6, 6))), log, false);
        for (double unit : new double[] {0, 1e-17, random.uniform(), 1 - 1e-16, 1}) {
            assertThat(range.contains(range.valueAt(unit))).isTrue();
            assertThat(range.unitOf(range.valueAt(unit))).isBetween(unit - 1e-7, unit + 1e-7);
        }
    }

    @Test
    void drawsFillAThinSlabAcrossTheAxesAndKeepEachScale() {
        Space slab = Space.of(Parameter.real("x", 0, 1), Parameter.real("y", 0, 1))
                .atMost(Map.of("x", 1.0, "y", 1.0), 1)
                .atMost(Map.of("x", -1.0, "y", -1.0), -0.9999);
        double[] xs = draws(slab, "x");
        assertThat(Statistics.mean(xs)).isCloseTo(0.5, within(0.02));
        assertThat(Statistics.variance(xs)).isCloseTo(1 / 12.0, within(0.006));

        // Each of the ten pairs weighs the log of the range that it leaves to r.
        Space mixed = Space.of(
                        Parameter.integer("i", 0, 99), Parameter.integer("j", 0, 99), Parameter.logReal("r", 1e-6, 1))
                .atMost(Map.of("i", 1.0, "j", 1.0, "r", 1000.0), 3.01);
        assertThat(Statistics.mean(draws(mixed, "i"))).isCloseTo(0.793, within(0.06));
    }

    private static double[] draws(Space space, String name) {
        Cube cube = new Cube(space);
        RandomStream random = RandomStream.of(1);
        return IntStream.range(0, 3000)
                .mapToDouble(_ ->
                        ((Number) cube.point(cube.inequalities().draw(random)).get(name)).doubleValue())
                .toArray();
    }

    @Property(seed = "2", tries = 200)
    void aDrawnPointIsAdmittedAndComesBackToItsPlace(@ForAll long seed) {
        Cube cube = new Cube(MIXED);
        Point point = cube.point(cube.inequalities().draw(RandomStream.of(seed)));
        assertThat(10 * point.real("rate") + point.integer("depth")).isLessThanOrEqualTo(12);
        assertThat(point.has("degree")).isEqualTo(point.get("kernel").equals("poly"));
        Point again = cube.point(cube.position(point).orElseThrow());
        assertThat(again.values().keySet()).isEqualTo(point.values().keySet());
        assertThat(again.get("depth")).isEqualTo(point.get("depth"));
        assertThat(again.real("rate") / point.real("rate")).isBetween(1 - 1e-12, 1 + 1e-12);
    }
}
