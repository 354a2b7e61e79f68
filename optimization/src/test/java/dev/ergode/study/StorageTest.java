package dev.ergode.study;

import static dev.ergode.study.Studies.CUBE;
import static dev.ergode.study.Studies.advance;
import static dev.ergode.study.Studies.bowl;
import static dev.ergode.study.Studies.points;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.model.InputException;
import dev.ergode.search.Model;
import dev.ergode.search.Optimizer;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class StorageTest {
    private static final Plan PLAN = Study.minimize(CUBE).budget(50).seed(1);

    @TempDir
    Path folder;

    private Path journal() {
        return folder.resolve("study.journal");
    }

    @ParameterizedTest
    @EnumSource
    void aStudyThatIsReopenedAtEveryStepEqualsOneInMemory(Model model) {
        Objective objective = point -> point.real("x1") < -1 ? Double.NaN : bowl(point);
        Study unbroken = Studies.finish(PLAN.surrogate(model), objective);
        PLAN.surrogate(model).output(folder).start().close();
        for (Trial expected : unbroken.trials()) {
            Trial trial = Study.open(folder).ask().orElseThrow();
            assertThat(trial.point()).isEqualTo(expected.point());
            Study.open(folder).tell(trial.number(), expected.value());
        }
        assertThat(Study.open(folder).ask()).isEmpty();
        assertThat(Study.open(folder).status()).isEqualTo(Status.FINISHED);
    }

    @Test
    void aStoppedRunTriesItsUnfinishedTrialAgainAndEndsLikeAnUnbrokenOne() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        Status status = PLAN.output(folder)
                .start()
                .runner()
                .stopWhen(() -> calls.get() == 20)
                .run(point -> {
                    Thread.sleep(calls.incrementAndGet() == 20 ? 100_000 : 0);
                    return bowl(point);
                });
        assertThat(status).isEqualTo(Status.INTERRUPTED);
        assertThat(Json.read(folder.resolve("run.json")).get("evaluations").integer())
                .isEqualTo(19);
        Study resumed = Study.open(folder);
        assertThat(resumed.runner().run(Studies::bowl)).isEqualTo(Status.FINISHED);
        assertThat(points(resumed)).isEqualTo(points(Studies.finish(PLAN, Studies::bowl)));
        assertThat(Studies.count(resumed, Trial.State.COMPLETE)).isEqualTo(50);
    }

    @Test
    void aCutAtAnyByteLosesNoAcknowledgedResultAndGluesNothing() throws IOException {
        Study study = PLAN.output(folder).start();
        advance(study, 2);
        study.close();
        byte[] digest = Files.readAllBytes(folder.resolve("run.json"));
        int acknowledged = (int) Files.size(journal());
        advance(study, 1);
        byte[] whole = Files.readAllBytes(journal());
        for (int length = acknowledged; length < whole.length; length += length > whole.length - 8 ? 1 : 7) {
            Files.write(journal(), Arrays.copyOf(whole, length));
            Files.write(folder.resolve("run.json"), digest);
            Files.write(folder.resolve("study.journal.lock"), new byte[1]);
            Study reopened = Study.open(folder);
            int kept = length == whole.length - 1 ? 3 : 2;
            assertThat(reopened.evaluations()).isEqualTo(kept);
            advance(reopened, 1);
            assertThat(Study.open(folder).evaluations()).isEqualTo(kept + 1);
            assertThat(Files.readAllLines(journal()))
                    .allMatch(line -> line.lastIndexOf("{\"op_code\"") == 0 && line.endsWith("}"));
        }
    }

    @Test
    void aJournalThatHasLostAcknowledgedRecordsIsRefused() throws IOException {
        try (Study study = PLAN.output(folder).start()) {
            advance(study, 3);
        }
        List<String> lines = Files.readAllLines(journal());
        Files.write(journal(), lines.subList(0, lines.size() - 1));
        assertThatThrownBy(() -> Study.open(folder)).hasMessageContaining("cut short: it had 9 records, and has 8");
        Files.delete(folder.resolve("run.json"));
        assertThat(Study.open(folder).evaluations()).isEqualTo(2);
    }

    @Test
    void aStudyAppearsOnlyWithAllThatItWasToStartFrom() {
        Point guess = Point.of(Map.of("x1", 3.0, "x2", 2.0, "x3", 1.0));
        PLAN.output(folder).start(study -> {
            study.add(List.of(new Observation(guess, 7)));
            assertThat(folder).isEmptyDirectory();
        });
        assertThat(Study.open(folder).best().orElseThrow().value()).isEqualTo(7);
    }

    @ParameterizedTest
    @EnumSource
    void aFinishedPointIsNotEnqueuedAgain(Optimizer method) {
        Study study = PLAN.method(method).start();
        advance(study, 2);
        study.enqueue(points(study).getFirst());
        assertThat(study.trials()).hasSize(2);
    }

    @Test
    void aDamagedCheckpointCostsNothingButADamagedRecordIsNamed() throws IOException {
        advance(PLAN.output(folder).start(), 20);
        Files.writeString(folder.resolve("checkpoints/search-19.bin"), "garbage", APPEND);
        Files.delete(folder.resolve("run.json"));
        Study study = Study.open(folder);
        study.runner().run(Studies::bowl);
        assertThat(study.best().orElseThrow().value()).isLessThan(1e-3);
        assertThat(folder.resolve("run.json")).content().contains("\"finished\"");

        List<String> lines = new ArrayList<>(Files.readAllLines(journal()));
        lines.set(6, lines.get(6).substring(0, 30));
        Files.write(journal(), lines);
        assertThatThrownBy(() -> Study.open(folder)).hasMessageContaining("study.journal is damaged in record 7");
    }

    @Test
    void theCostOfStoringATrialDoesNotGrow() throws IOException {
        Study study = Study.minimize(CUBE).seed(1).output(folder).start();
        long[] sizes = new long[3];
        for (int i = 0; i < sizes.length; i++) {
            advance(study, 50);
            try (Stream<Path> files = Files.walk(folder)) {
                sizes[i] = files.mapToLong(file -> file.toFile().length()).sum();
            }
        }
        assertThat(sizes[2] - sizes[1]).isLessThan((long) (1.1 * (sizes[1] - sizes[0])));
    }

    @Test
    void aLostTrialIsHandedOutAgainAndALateResultIsKept() {
        Study study = PLAN.output(folder).start();
        Trial first = study.ask().orElseThrow();
        assertThat(study.ask(Duration.ofHours(1)).orElseThrow().number()).isOne();
        assertThat(Study.open(folder).ask(Duration.ZERO).orElseThrow().point()).isEqualTo(first.point());
        study.tell(0, 5);
        assertThat(study.tell(0, 5).number()).isZero();
        assertThat(study.fail(0, "pre-empted").state()).isEqualTo(Trial.State.COMPLETE);
        Trial late = study.tell(0, 4.9);
        assertThat(late.point()).isEqualTo(first.point());
        assertThat(study.best()).contains(late);
        assertThat(study.evaluations()).isOne();
        assertThat(study.tell(0, 4.9)).isEqualTo(late);
        assertThatThrownBy(() -> study.tell(0, -99)).hasMessageContaining("already");
        study.tell(1, 8);
        assertThatThrownBy(() -> study.tell(1, 0.8)).hasMessageContaining("trial 1 has the value 8.0 already");
        assertThatThrownBy(() -> study.tell(9, 1)).hasMessageContaining("no trial 9");
    }

    @Test
    void thirtyTwoWorkersWithOneSeedStartOneStudyWhileAViewerReads() throws Exception {
        CyclicBarrier together = new CyclicBarrier(32);
        Callable<Status> worker = () -> {
            together.await();
            return PLAN.budget(96).output(folder).join().runner().run(point -> {
                Thread.sleep(20);
                return bowl(point);
            });
        };
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<Status>> workers = Collections.nCopies(32, worker).stream()
                    .map(threads::submit)
                    .toList();
            while (!workers.stream().allMatch(Future::isDone)) {
                assertThat(Study.isIn(folder) ? Study.open(folder).evaluations() : 0)
                        .isBetween(0, 96);
                Thread.sleep(10);
            }
            for (Future<Status> each : workers) {
                assertThat(each.get()).isIn(Status.RUNNING, Status.FINISHED);
            }
        }
        assertThat(points(Study.open(folder))).hasSize(96).doesNotHaveDuplicates();
        assertThat(Studies.count(Study.open(folder), Trial.State.COMPLETE)).isEqualTo(96);
        assertThat(Files.readAllLines(journal()))
                .filteredOn(line -> line.contains("study_name"))
                .hasSize(1);
    }

    @Test
    void aFolderInUseIsNeverOverwrittenOrJoinedOnOtherTerms() throws IOException {
        PLAN.output(folder).start().close();
        byte[] before = Files.readAllBytes(journal());
        assertThatThrownBy(() -> PLAN.output(folder).start()).hasMessageContaining("ergode resume");
        assertThatThrownBy(() -> Study.maximize(CUBE).output(folder).join()).hasMessageContaining("other settings");
        assertThatThrownBy(
                        () -> Study.minimize(Space.box(2, 0, 1)).output(folder).join())
                .hasMessageContaining("another space");
        assertThat(journal()).hasBinaryContent(before);
    }

    @Test
    void theSpaceCanBeAmendedAndABogusResultRetractedInPlace() {
        Objective objective =
                point -> Math.pow(point.real("x") - 3, 2) + (point.get("kind").equals("new") ? 1 : 2);
        Plan plan = Study.minimize(Space.of(Parameter.real("x", 0, 1), Parameter.choice("kind", "a", "b")))
                .budget(12)
                .seed(1);
        Study study = plan.output(folder).start();
        study.tell(study.ask().orElseThrow().number(), 0.0);
        study.runner().run(objective);
        assertThat(study.best().orElseThrow().number()).isZero();

        study.retract(0, "the sensor was unplugged");
        study.amend(Space.of(Parameter.real("x", 0, 5), Parameter.choice("kind", "new", "a", "b")));
        study.setBudget(35);
        Study reopened = Study.open(folder);
        assertThat(reopened.evaluations()).isEqualTo(11);
        reopened.runner().run(objective);
        assertThat(reopened.best().orElseThrow().value()).isBetween(1.0, 1.01);
        assertThat(points(reopened).subList(0, 12)).isEqualTo(points(study).subList(0, 12));
        assertThat(reopened.trials().getFirst().state()).isEqualTo(Trial.State.RETRACTED);
        assertThat(reopened.tell(0, 0.5).point()).isEqualTo(points(study).getFirst());
    }

    @Test
    void anEnqueuedPointComesFirstAndABadImportAddsNothing() {
        Study study = PLAN.start();
        Point guess = Point.of(Map.of("x3", 1, "x2", 2, "x1", 3));
        study.enqueue(guess);
        assertThat(study.ask().orElseThrow().point().toArray()).containsExactly(3, 2, 1);
        assertThatThrownBy(() ->
                        study.add(List.of(new Observation(guess, 1), new Observation(Point.of(Map.of("x1", 1)), 2))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("\"x2\" has no value");
        assertThat(study.trials()).hasSize(1);
    }

    @Test
    void aTrialThatIsToldOrRetractedWhileItRunsStopsNothing() {
        Study study = PLAN.budget(3).start();
        AtomicInteger calls = new AtomicInteger();
        study.runner().run(_ -> {
            switch (calls.getAndIncrement()) {
                case 0 -> study.retract(0, "the wrong oven");
                case 1 -> study.tell(1, 7);
                default -> {}
            }
            return calls.get();
        });
        assertThat(study.ranking()).extracting(Trial::value).containsExactly(2.0, 3.0, 4.0, 7.0);
    }

    @Test
    void afterAnAmendmentOldPointsAreNotRunAgainButCanBeCorrectedOnce() {
        Study study = PLAN.start();
        advance(study, 1);
        study.ask();
        study.amend(Space.box(4, -5, 5));
        assertThat(study.ask(Duration.ZERO).orElseThrow().point().has("x4")).isTrue();
        study.amend(Space.box(2, -5, 5));
        study.retract(0, "a typo");
        Trial corrected = study.tell(0, 2);
        assertThat(corrected.point()).isEqualTo(points(study).getFirst());
        assertThat(study.tell(0, 2)).isEqualTo(corrected);
        assertThat(study.evaluations()).isOne();
    }

    @Test
    void enqueuedPointsAreNeitherRepeatedNorRunPastTheBudget() {
        Study study = Study.minimize(Space.box(1, 0, 9)).budget(2).start();
        Stream.of(1, 1, 2, 3).forEach(x -> study.enqueue(Point.of(Map.of("x1", x))));
        study.runner().workers(3).run(point -> point.real("x1"));
        assertThat(study.ranking()).extracting(Trial::value).containsExactly(1.0, 2.0);
    }

    @Test
    void anErrorStopsTheRunAndLeavesItsTrialToBeTriedAgain() {
        Study study = PLAN.start();
        assertThatThrownBy(() -> study.runner().run(_ -> {
                    throw new OutOfMemoryError("none left");
                }))
                .hasMessage("none left");
        study.runner().workers(8).run(Studies::bowl);
        assertThat(Studies.count(study, Trial.State.COMPLETE)).isEqualTo(50);
    }
}
