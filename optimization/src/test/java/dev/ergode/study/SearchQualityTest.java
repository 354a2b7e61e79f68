package dev.ergode.study;

import static dev.ergode.study.Studies.CUBE;
import static dev.ergode.study.Studies.bowl;
import static dev.ergode.study.Studies.finish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.search.Part;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On the bowl, the best of 40 random points is typically about 4. */
@Tag("slow")
class SearchQualityTest {
    private static Plan plan(long seed) {
        return Study.minimize(CUBE).budget(40).seed(seed);
    }

    private static double median(LongToDoubleFunction bySeed) {
        return Statistics.quantile(LongStream.range(0, 5).mapToDouble(bySeed).toArray(), 0.5);
    }

    @ParameterizedTest
    @EnumSource
    void leavingAPartOutChangesTheSearch(Part part) {
        Study whole = finish(plan(1).plain(true), Studies::bowl);
        Study partial = finish(plan(1).plain(true).without(part), Studies::bowl);
        assertThat(Studies.points(partial)).isNotEqualTo(Studies.points(whole));
        assertThat(partial.best().orElseThrow().value()).isLessThan(1);
    }

    @Test
    void aLongSearchFollowsAThinCurvedValleyToItsEnd() {
        Trial best = Study.minimize(Space.box(5, 0.1, 4)).budget(330).seed(1).run(point -> {
            double[] x = point.toArray();
            return 1e3 * (Math.pow(x[0] * x[1] * x[2] - 2, 2) + Math.pow(x[1] * x[3] / x[4] - x[0], 2))
                    + Math.pow(x[0] - 0.5, 2)
                    + Math.pow(x[1] - 2, 2)
                    + Math.pow(x[4] - 3, 2);
        });
        assertThat(best.value()).isLessThan(0.01);
    }

    @Test
    void maximizingMirrorsMinimizing() {
        Trial lowest = plan(1).run(Studies::bowl);
        Trial highest = Study.maximize(CUBE).budget(40).seed(1).run(point -> -bowl(point));
        assertThat(lowest.value()).isLessThan(1e-3);
        assertThat(highest.point()).isEqualTo(lowest.point());
        assertThat(highest.value()).isEqualTo(-lowest.value());
    }

    @Test
    void aSecondBasinIsFoundOnceTheFirstIsPolished() {
        Objective wells = point -> Math.min(
                1 + Statistics.squaredDistance(point.toArray(), new double[] {-0.5, 0, 0, 0, 0.3}),
                2 * Statistics.squaredDistance(point.toArray(), new double[] {2.5, 2, -2, 2, 2}));
        assertThat(median(seed -> Study.minimize(Space.box(5, -5, 5))
                        .budget(120)
                        .seed(seed)
                        .run(wells)
                        .value()))
                .isLessThan(0.01);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nan", "infinity", "exception"})
    void aFailingRegionIsRecordedAndAvoided(String how) {
        Study study = finish(plan(2).budget(60), point -> {
            if (point.real("x1") + point.real("x2") >= 0) {
                return bowl(point);
            } else if (how.equals("exception")) {
                throw new ArithmeticException("the solver diverged");
            }
            return how.equals("nan") ? Double.NaN : Double.NEGATIVE_INFINITY;
        });
        List<Trial> failed = study.trials().stream()
                .filter(trial -> trial.state() == Trial.State.FAILED)
                .toList();
        assertThat(failed).hasSizeBetween(1, 15);
        assertThat(failed.getFirst().cause())
                .contains(Map.of("nan", "NaN", "infinity", "-inf", "exception", "the solver diverged")
                        .get(how));
        assertThat(study.best().orElseThrow().value()).isBetween(0.0, 1e-3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {7, Double.NaN})
    void thirtyEqualValuesOrFailuresOnlyDelayTheSearch(double first) {
        Study study = plan(3).budget(70).start();
        for (int i = 0; i < 30; i++) {
            study.tell(study.ask().orElseThrow().number(), first);
        }
        assertThat(Studies.points(study)).doesNotHaveDuplicates();
        assertThat(study.best().isEmpty()).isEqualTo(Double.isNaN(first));
        if (Double.isNaN(first)) {
            assertThat(study.whyNoBest()).startsWith("no trial succeeded: 30 trials failed");
        }
        study.runner().run(Studies::bowl);
        assertThat(study.best().orElseThrow().value()).isLessThan(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 12})
    void oneHugeValueDoesNotSpoilTheSearch(int when) {
        assertThat(median(seed -> {
                    int[] calls = {0};
                    return plan(seed)
                                    .run(point -> calls[0]++ == when ? 1e50 : 1 + bowl(point) / 100)
                                    .value()
                            - 1;
                }))
                .isLessThan(1e-4);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 100, 1e-18, 1e250})
    void neitherTheRangesNorTheValuesScaleMatters(double factor) {
        Space space = Space.of(Parameter.real("tiny", 1e-19, 1e-14), Parameter.real("usual", 5, 13));
        Trial best = Study.minimize(space)
                .budget(30)
                .seed(1)
                .run(point ->
                        factor * (Math.pow(point.real("tiny") / 1e-15 - 3, 2) + Math.cosh(point.real("usual") - 11)));
        assertThat(best.point().real("tiny")).isCloseTo(3e-15, within(3e-17));
        assertThat(best.point().real("usual")).isCloseTo(11, within(0.05));
    }

    @Test
    void underNoiseTheEstimateIsHonestWhereTheBestObservedIsLuck() {
        double[] estimates = new double[5];
        for (int seed = 0; seed < estimates.length; seed++) {
            RandomStream noise = RandomStream.of(seed);
            Plan plan =
                    Study.minimize(Space.box(1, -10, 8)).budget(100).seed(seed).noisy(true);
            Study study = finish(plan, point -> Math.pow(point.real("x1"), 2) + 10 * noise.normal());
            assertThat(study.best().orElseThrow().value()).isLessThan(-12);
            assertThat(study.bestEstimated().orElseThrow().trial().point().real("x1"))
                    .isCloseTo(0, within(1.5));
            estimates[seed] = study.bestEstimated().orElseThrow().value();
        }
        assertThat(estimates).containsExactly(new double[5], within(4.5));
        assertThat(finish(plan(1), Studies::bowl).bestEstimated()).isEmpty();
    }

    @Test
    void everySuggestionObeysTheConstraintsAndTheOptimumOnThemIsFound() {
        Space space = Space.box(4, 0, 1)
                .atMost(Map.of("x1", 1, "x2", 1, "x3", 1, "x4", 1), 1)
                .atLeast(Map.of("x2", 1, "x1", -1), 0.1);
        Study study = Study.minimize(space).budget(50).seed(1).start();
        study.add(List.of(new Observation(Point.of(Map.of("x1", 0.5, "x2", 0.5, "x3", 0.5, "x4", 0.5)), 0)));
        study.runner()
                .run(point -> Arrays.stream(point.toArray())
                        .map(x -> Math.pow(x - 0.5, 2))
                        .sum());
        assertThat(Studies.points(study).subList(1, 51))
                .allMatch(point -> Arrays.stream(point.toArray()).sum() <= 1)
                .allMatch(point -> point.real("x2") - point.real("x1") >= 0.1);
        assertThat(study.best().orElseThrow().point().toArray())
                .containsExactly(new double[] {0.2, 0.3, 0.25, 0.25}, within(0.01));
        assertThat(study.ranking()).noneMatch(Trial::imported);
    }

    @Test
    void choicesKeepTheirTypeAndInactiveParametersAreAbsent() {
        Space space = Space.of(
                Parameter.choice("size", 3, 4, 5),
                Parameter.logReal("rate", 1e-4, 0.2).when("size", 4),
                Parameter.real("fixed", 2, 2),
                Parameter.real("x", 0, 1));
        Study study = finish(
                Study.minimize(space).budget(40).seed(1),
                point -> Math.pow(point.real("x") - 0.3, 2)
                        + (point.has("rate") ? -point.real("rate") : point.integer("size") / 10.0));
        assertThat(Studies.points(study))
                .allMatch(point -> List.of(3L, 4L, 5L).contains(point.get("size")) && point.real("fixed") == 2)
                .allMatch(point -> point.has("rate") == (point.integer("size") == 4))
                .allMatch(space::admits);
        assertThat(study.best().orElseThrow().value()).isCloseTo(-0.2, within(1e-3));
    }

    @Test
    void aFiniteSpaceIsExhaustedWithoutRepeatsUnlessItIsNoisy() {
        Plan plan = Study.minimize(Space.of(Parameter.integer("a", 1, 8), Parameter.integer("b", 1, 8)))
                .budget(80)
                .seed(1);
        Study study = finish(plan.workers(3), Studies::bowl);
        assertThat(Studies.points(study)).hasSize(64).doesNotHaveDuplicates();
        assertThat(study.status()).isEqualTo(Status.EXHAUSTED);
        assertThat(finish(plan.noisy(true), Studies::bowl).trials()).hasSize(80);
    }

    @Test
    void theFewPointsThatAConstraintLeavesAreAllFound() {
        List<Parameter> bits = IntStream.range(0, 30)
                .mapToObj(i -> Parameter.integer("b" + i, 0, 1))
                .toList();
        Space space = new Space(bits, List.of())
                .atLeast(bits.stream().collect(Collectors.toMap(Parameter::name, _ -> 1)), 29);
        assertThat(Studies.points(finish(Study.minimize(space).budget(40).seed(1), _ -> 1)))
                .hasSize(31)
                .doesNotHaveDuplicates();
    }

    @Test
    void aSpaceOfOnePointCanMeasureTheNoise() {
        RandomStream noise = RandomStream.of(1);
        Study study = finish(Study.minimize(Space.box(2, 1, 1)).budget(8).noisy(true), _ -> noise.normal());
        assertThat(study.ranking()).hasSize(8);
        assertThat(study.bestEstimated()).isEmpty();
    }

    @Test
    void importedResultsReplaceTheDesignEvenFromOutsideTheBounds() {
        RandomStream random = RandomStream.of(1);
        List<Observation> earlier = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            Point point = Point.of(
                    Map.of("x1", random.uniform(-8, 8), "x2", random.uniform(-8, 8), "x3", random.uniform(-8, 8)));
            earlier.add(new Observation(point, bowl(point)));
        }
        Study study = plan(1).budget(5).start();
        assertThat(study.add(earlier)).isEqualTo(30);
        assertThat(study.add(earlier)).isZero();
        study.runner().run(Studies::bowl);
        assertThat(Studies.points(study).subList(30, 35)).allMatch(CUBE::admits);
        assertThat(study.best().orElseThrow().value()).isLessThan(0.05);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 12})
    void tenAsksWithNoTellGiveDistinctUsefulPoints(int before) {
        Study study = plan(4).start();
        Studies.advance(study, before);
        List<Trial> batch = study.ask(10);
        for (Trial trial : batch.reversed()) {
            assertThat(batch)
                    .filteredOn(other -> Statistics.squaredDistance(
                                    other.point().toArray(), trial.point().toArray())
                            < 1e-6)
                    .hasSize(1);
            study.tell(trial.number(), bowl(trial.point()));
        }
        assertThat(study.best().orElseThrow().number()).isGreaterThanOrEqualTo(before);
        study.runner().run(Studies::bowl);
        assertThat(study.best().orElseThrow().value()).isLessThan(0.01);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStudyOfFiftyThousandTrialsStillSuggestsWell(boolean noisy) {
        RandomStream random = RandomStream.of(1);
        List<Observation> earlier = new ArrayList<>();
        while (earlier.size() < 50_000) {
            Point point = Point.of(
                    Map.of("x1", random.uniform(-5, 5), "x2", random.uniform(-5, 5), "x3", random.uniform(-5, 5)));
            earlier.add(new Observation(point, bowl(point) + (noisy ? 0.5 * random.normal() : 0)));
        }
        Study study = plan(1).budget(4).noisy(noisy).start();
        study.add(earlier);
        assertThat(study.ask(4).stream()
                        .mapToDouble(trial -> bowl(trial.point()))
                        .min()
                        .orElseThrow())
                .isLessThan(noisy ? 0.2 : 1e-3);
    }
}
