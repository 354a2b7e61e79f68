package dev.ergode.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.numerics.Statistics;
import dev.ergode.search.Optimizer;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class AnnealingTest {
    @TempDir
    Path folder;

    private static Plan plan(Space space, int budget) {
        return Study.minimize(space).method(Optimizer.ANNEAL).budget(budget).seed(1);
    }

    private static double distance(double[] x) {
        return Math.sqrt(
                Arrays.stream(x).map(each -> (each - 2.5) * (each - 2.5)).sum());
    }

    /** Its wells trap a descent at any distance above 1. */
    private static double rippled(double[] x) {
        double distance = distance(x);
        return distance * (1 + 0.1 * Math.sin(10 * distance)) + 0.002 * Math.sin(500 * distance);
    }

    @Test
    void itDescendsARippledConeWhateverItsOffsetAndScale() {
        Plan plan = plan(Space.box(10, -5, 5), 20_000);
        assertThat(distance(plan.run(point -> rippled(point.toArray())).point().toArray()))
                .isLessThan(0.05);
        assertThat(distance(plan.run(point -> 1e-9 * (rippled(point.toArray()) - 1000))
                        .point()
                        .toArray()))
                .isLessThan(0.05);
    }

    @Test
    void itKeepsInsideBoundsAndConstraintsAndAwayFromFailures() {
        Space space = Space.box(4, -5, 2).atMost(Map.of("x1", 1, "x2", 1), 1);
        Study study = Studies.finish(
                plan(space, 12_000), point -> point.real("x3") < -2 ? Double.NaN : rippled(point.toArray()));
        assertThat(Studies.points(study)).hasSize(12_000).allMatch(space::admits);
        assertThat(distance(study.best().orElseThrow().point().toArray())).isLessThan(Math.sqrt(8.5) + 0.4);
        Trial corner = plan(space, 12_000).run(point -> distance(point.toArray()));
        assertThat(corner.point().toArray()).containsExactly(new double[] {0.5, 0.5, 2, 2}, within(0.05));
    }

    @Test
    void aStoppedStudyResumesToTheTrialsOfAnUnbrokenOne() {
        Plan plan = plan(Studies.CUBE, 3000);
        AtomicInteger calls = new AtomicInteger();
        plan.output(folder).start().runner().stopWhen(() -> calls.get() > 1200).run(point -> {
            calls.incrementAndGet();
            return Studies.bowl(point);
        });
        Study.open(folder).runner().run(Studies::bowl);
        assertThat(Studies.points(Study.open(folder))).isEqualTo(Studies.points(Studies.finish(plan, Studies::bowl)));
    }

    @Test
    void aStudyThatWaitsForAnEvaluationLetsOthersWrite() {
        Study first = plan(Studies.CUBE, 10).output(folder).start();
        Trial trial = first.ask().orElseThrow();
        try (Study second = Study.open(folder)) {
            second.tell(trial.number(), 4);
        }
        assertThat(first.best().orElseThrow().value()).isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource(names = {"ANNEAL", "MALA"})
    void givenGradientsAreFollowedOnAnyScaleUpToABound(Optimizer method) {
        Space space = Space.of(
                Parameter.logReal("rate", 1e-6, 1), Parameter.real("fixed", 3, 3), Parameter.real("x", -50, 20));
        Trial best = Study.maximize(space).method(method).budget(3000).seed(1).run((point, gradient) -> {
            double log = Math.log(point.real("rate") / 0.02);
            gradient[0] = -2 * log / point.real("rate");
            gradient[2] = 0.1;
            return 0.1 * point.real("x") - log * log;
        });
        assertThat(best.point().toArray()).containsExactly(new double[] {0.02, 3, 20}, within(0.01));
    }

    @Test
    void malaByDifferencesLeavesAShallowWellAndResumesExactly() {
        Objective wells = point -> Arrays.stream(point.toArray())
                .map(x -> Math.pow(x - 2, 2) / 4 - 0.4 * Math.cos(4 * (x - 2)))
                .sum();
        Plan plan = plan(Studies.CUBE, 12_000).method(Optimizer.MALA);
        assertThat(plan.workers(3).run(wells).value()).isLessThan(0);
        Study study = plan.output(folder).start();
        study.runner().stopWhen(() -> study.evaluations() > 5001).run(wells);
        Study.open(folder).runner().run(wells);
        assertThat(Studies.points(Study.open(folder))).isEqualTo(Studies.points(Studies.finish(plan, wells)));
        assertThat(study.best().orElseThrow().point().toArray()).containsExactly(new double[] {2, 2, 2}, within(0.01));
    }

    @ParameterizedTest
    @EnumSource(names = {"ANNEAL", "MALA"})
    void aSteepObjectiveIsDescendedAndALateGoodPointIsTakenUp(Optimizer method) {
        Plan plan = plan(Space.box(4, -5, 5), 20_000).method(method);
        assertThat(plan.run(point -> Math.expm1(Math.pow(distance(point.toArray()), 2)))
                        .value())
                .isLessThan(0.01);

        Objective needle = point -> Math.min(
                1 + Math.pow(point.real("x1") + 3, 2) + Math.pow(point.real("x2"), 2),
                400 * Math.pow(distance(point.toArray()), 2));
        Study study = plan.start();
        study.runner().stopWhen(() -> study.evaluations() > 12_000).run(needle);
        study.enqueue(Point.of(Map.of("x1", 2.54, "x2", 2.5, "x3", 2.5, "x4", 2.5)));
        study.runner().run(needle);
        assertThat(study.best().orElseThrow().value()).isLessThan(0.01);
    }

    @Test
    void malaLeavesAMinimumAtTheMiddleOfTheBox() {
        Trial best = plan(Space.box(2, -5, 5), 10_000)
                .method(Optimizer.MALA)
                .run(point -> Math.min(
                        1 + Statistics.squaredDistance(point.toArray(), new double[2]),
                        Statistics.squaredDistance(point.toArray(), new double[] {1.2, 1.2})));
        assertThat(best.value()).isLessThan(1e-3);
    }

    @Test
    void malaAtATemperatureHasItsMeanValue() {
        Study study = plan(Studies.CUBE, 20_000)
                .method(Optimizer.MALA)
                .temperature(0.01)
                .gradients(true)
                .start();
        study.runner().run((point, gradient) -> {
            double[] x = point.toArray();
            Arrays.setAll(gradient, i -> 2 * (x[i] - 2.5));
            return Math.pow(distance(x), 2);
        });
        // The chain's own mean is d·T/2. Proposals, which the trials are, lie somewhat further out.
        assertThat(study.trials().stream()
                        .skip(2000)
                        .mapToDouble(Trial::value)
                        .average()
                        .orElseThrow())
                .isBetween(0.015, 0.045);
    }

    @Test
    void aStoredAnnealingStudyOpensAndResumes() throws IOException {
        Files.copy(Path.of("src/test/resources/stored/1-annealing/study.journal"), folder.resolve("study.journal"));
        Study study = Study.open(folder);
        assertThat(study.evaluations()).isEqualTo(7);
        study.setBudget(4000);
        study.runner().run(point -> distance(point.toArray()));
        assertThat(study.best().orElseThrow().value()).isLessThan(0.01);
    }

    @Test
    void aStoredLangevinStudyOpensAndResumes() throws IOException {
        Files.copy(Path.of("src/test/resources/stored/1-langevin/study.journal"), folder.resolve("study.journal"));
        Study study = Study.open(folder);
        assertThat(study.evaluations()).isEqualTo(7);
        study.setBudget(2000);
        study.runner().run((point, gradient) -> {
            double[] x = point.toArray();
            Arrays.setAll(gradient, i -> 2 * (x[i] - 2.5));
            return Math.pow(distance(x), 2);
        });
        assertThat(study.best().orElseThrow().value()).isLessThan(0.001);
    }

    @Test
    void whatItCannotSearchIsRefused() {
        assertThatThrownBy(
                        () -> plan(Space.of(Parameter.integer("n", 1, 9)), 10).start())
                .hasMessageContaining("\"n\" is not");
        assertThatThrownBy(() ->
                        Study.minimize(Studies.CUBE).method(Optimizer.ANNEAL).start())
                .hasMessageContaining("budget");
    }
}
