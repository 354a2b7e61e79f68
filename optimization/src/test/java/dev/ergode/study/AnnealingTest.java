package dev.ergode.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.search.Optimizer;
import dev.ergode.space.Parameter;
import dev.ergode.space.Space;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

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
