package dev.ergode.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.glm.Family;
import dev.ergode.model.InputException;
import dev.ergode.online.Snapshot;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Status;
import dev.ergode.sampling.Targets;
import dev.ergode.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OnlineRegressionTest {
    private static final OnlineRegression ONLINE = Regression.of("y").online().seed(1);
    private static final List<String> LINES = lines();

    @TempDir
    Path folder;

    /** The header and 300 rows. */
    private static List<String> lines() {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>(List.of("dose,site,y"));
        for (int row = 0; row < 300; row++) {
            int dose = random.nextInt(40);
            lines.add(dose + ".5," + List.of("east", "west", "north").get(row % 3) + ","
                    + (random.nextInt(60) < dose ? "yes" : "no"));
        }
        return List.copyOf(lines);
    }

    private static InputStream stream(List<String> lines) {
        return new ByteArrayInputStream((String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** The header, and the rows from one line of the file on. */
    private static List<String> from(int line) {
        return Stream.concat(Stream.of(LINES.getFirst()), LINES.stream().skip(line - 1L))
                .toList();
    }

    private static Map<String, Object> unbroken() {
        return ONLINE.run(stream(LINES)).last().toJson();
    }

    @ParameterizedTest
    @EnumSource
    void itEndsAtCmdStansPosteriorAndPredicts(Family family) throws IOException {
        OnlineRegression.Result result =
                Clinic.regression(family).online().seed(1).output(folder).run(Clinic.TABLE);
        Fit batch = Sampler.nuts().seed(1).sample(Clinic.regression(family).on(Table.read(Clinic.TABLE)));
        Clinic.assertMatchesCmdStan(batch, family);
        assertThat(Fit.open(folder).names()).isEqualTo(batch.names());
        for (int i = 0; i < batch.names().size(); i++) {
            Estimate truth = batch.summary().estimates().get(i);
            assertThat(result.last().mean()[i]).isCloseTo(truth.mean(), within(0.25 * truth.sd()));
            assertThat(result.last().sd()[i] / truth.sd()).isBetween(0.85, 1.15);
            assertThat(result.fit().summary().estimates().get(i).mean())
                    .isCloseTo(truth.mean(), within(0.15 * truth.sd()));
        }
        assertThat(Predictor.open(folder).predict(Table.read(Clinic.TABLE), 0.9))
                .hasSize(40);
    }

    @Test
    void linesComeEverySoOftenAndAtTheEndAndChangeNoDraw() {
        List<Snapshot> seen = new ArrayList<>();
        ONLINE.every(70).onSnapshot(seen::add).run(stream(LINES));
        assertThat(seen).extracting(Snapshot::rows).containsExactly(70, 140, 210, 280, 300);
        assertThat(seen.getLast().toJson()).isEqualTo(unbroken());
    }

    @Test
    void aTableAsASpreadsheetSavesItGivesTheCleanResult() {
        List<String> saved = new ArrayList<>(List.of("\ufeffTrial of May;;\r", ";;\r"));
        LINES.forEach(line -> saved.add(line.replace(',', ';').replace('.', ',') + "\r"));
        saved.add(150, "\r");
        saved.set(200, saved.get(200).toUpperCase(Locale.ROOT));
        assertThat(ONLINE.run(stream(saved)).last().toJson()).isEqualTo(unbroken());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            50  | lots,east,no  | line 50, column "dose"
            50  | 1.5,east      | line 50: the row has 2 cells
            200 | 1.5,south,no  | line 200, column "site": "south" is not one of the levels
            200 | 1.5,east,2    | line 200, column "y"
            200 | ,east,no      | line 200, column "dose": the value is missing
            200 | 1e300,east,no | line 200
            200 | 1.5,Total,no  | line 200, column "site": "Total" looks like a row of totals
            200 | 1.5,"east,no  | line 200 is not valid CSV
            """)
    void aBadRowStopsItAndOnceMendedItGoesOnExactly(int line, String bad, String message) throws IOException {
        List<String> broken = new ArrayList<>(LINES);
        broken.set(line - 1, bad);
        Path file = Files.write(folder.resolve("table.csv"), broken);
        Path run = folder.resolve("run");
        List<Snapshot> seen = new ArrayList<>();
        assertThatThrownBy(() -> ONLINE.output(run).onSnapshot(seen::add).run(file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(message, "ergode resume");
        assertThat(seen.getLast().rows()).isEqualTo(line - 2);

        Path copy = Targets.copy(run, Files.createDirectory(folder.resolve("copy")));
        assertThat(OnlineRegression.resuming()
                        .resume(copy, stream(from(line)))
                        .last()
                        .toJson())
                .isEqualTo(unbroken());
        Files.write(file, LINES);
        assertThat(OnlineRegression.resuming().resume(run).last().toJson()).isEqualTo(unbroken());
    }

    private static List<String> linear(IntToDoubleFunction response) {
        return IntStream.rangeClosed(0, 200)
                .mapToObj(row -> row == 0 ? "x,y" : row / 9 + "," + response.applyAsDouble(row))
                .toList();
    }

    @Test
    void noiseThatOutgrowsTheFirstRowsOrVanishesStopsALinearRun() {
        OnlineRegression online =
                Regression.of("y").family(Family.LINEAR).online().seed(1);
        assertThatThrownBy(() ->
                        online.output(folder).run(stream(linear(row -> Math.sin(row) + (row < 150 ? 0 : 1e5)))))
                .hasMessageContainingAll("line 151", "--first-rows");
        assertThat(OnlineRegression.resuming()
                        .resume(folder, stream(linear(Math::sin)))
                        .last()
                        .toJson())
                .isEqualTo(online.run(stream(linear(Math::sin))).last().toJson());
        assertThatThrownBy(() -> online.run(stream(linear(row -> 2 * Math.floorDiv(row, 9)))))
                .hasMessageContaining("no posterior");
        Snapshot equalAtFirst =
                online.run(stream(linear(row -> row < 9 ? 0 : Math.sin(row)))).last();
        assertThat(equalAtFirst.mean()[2]).isCloseTo(Math.sqrt(0.48), within(0.03));
    }

    @Test
    void incompleteRowsCanBeLeftOut() {
        List<String> gappy = new ArrayList<>(LINES);
        gappy.add(250, "NA,east,no");
        List<String> notes = new ArrayList<>();
        OnlineRegression lenient =
                Regression.of("y").dropIncomplete(true).online().seed(1);
        assertThat(lenient.onNote(notes::add).run(stream(gappy)).last().toJson())
                .isEqualTo(unbroken());
        assertThat(notes).singleElement().asString().contains("1 row");
    }

    @Test
    void afterAKillTheLogCarriesItOnAndAChangedTableIsRefused() throws IOException {
        Path file = Files.write(folder.resolve("table.csv"), LINES.subList(0, 151));
        Path run = folder.resolve("run");
        ONLINE.output(run).run(file);
        Path checkpoint = run.resolve("checkpoints/state.bin");
        byte[] old = Files.readAllBytes(checkpoint);
        OnlineRegression.resuming().resume(run, stream(LINES.subList(0, 251)));
        Files.write(checkpoint, old);
        Files.write(run.resolve("checkpoints/rows.bin"), new byte[] {0, 0, 0, 9, 1}, StandardOpenOption.APPEND);

        List<String> edited = new ArrayList<>(LINES);
        edited.set(20, "0.25,east,no");
        Files.write(file, edited);
        assertThatThrownBy(() -> OnlineRegression.resuming().resume(run)).hasMessageContaining("line 21 is not row 20");
        assertThatThrownBy(() -> OnlineRegression.resuming().resume(run, file))
                .hasMessageContaining("line 21 is not row 20");
        assertThat(OnlineRegression.resuming()
                        .resume(run, stream(from(252)))
                        .last()
                        .toJson())
                .isEqualTo(unbroken());
        assertThat(OnlineRegression.resuming()
                        .resume(run, InputStream.nullInputStream())
                        .last()
                        .toJson())
                .isEqualTo(unbroken());
    }

    @Test
    void aLineThatIsStillBeingWrittenIsNoRow() throws IOException {
        List<String> lines = linear(row -> 100 + Math.sin(row));
        String text = String.join("\n", lines) + "\n";
        String half = text.substring(0, text.indexOf(lines.get(150)) + "16,9".length());
        Path file = Files.writeString(folder.resolve("table.csv"), half);
        Path run = folder.resolve("run");
        List<String> notes = new ArrayList<>();
        OnlineRegression online =
                Regression.of("y").family(Family.LINEAR).online().seed(1);
        assertThat(online.onNote(notes::add).output(run).run(file).last().rows())
                .isEqualTo(149);
        assertThat(notes).singleElement().asString().contains("no line end");
        assertThat(online.run(new ByteArrayInputStream(half.getBytes(StandardCharsets.UTF_8)))
                        .last()
                        .rows())
                .isEqualTo(149);

        Files.writeString(file, text);
        assertThat(OnlineRegression.resuming().resume(run).last().toJson())
                .isEqualTo(online.run(stream(lines)).last().toJson());
    }

    @Test
    void noOtherRowsAreTakenInPlaceOfThoseThatTheLogHasLost() throws IOException {
        ONLINE.output(folder).run(stream(LINES.subList(0, 151)));
        Path log = folder.resolve("checkpoints/rows.bin");
        byte[] whole = Files.readAllBytes(log);
        Files.write(log, Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> OnlineRegression.resuming().resume(folder, stream(from(152))))
                .hasMessageContaining("rows.bin is damaged: it had 150 rows, and has 149");
        Files.delete(folder.resolve("checkpoints/state.bin"));
        assertThat(OnlineRegression.resuming()
                        .resume(folder, stream(LINES))
                        .last()
                        .toJson())
                .isEqualTo(unbroken());
    }

    @Test
    void aPipeGetsEachAnswerBeforeItsNextRowAndCanBeStoppedWhileSilent() throws Exception {
        PipedOutputStream pipe = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(pipe, 1 << 16);
        BlockingQueue<Snapshot> answers = new LinkedBlockingQueue<>();
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<OnlineRegression.Result> result = CompletableFuture.supplyAsync(() -> ONLINE.firstRows(6)
                .every(1)
                .output(folder)
                .stopWhen(stop::get)
                .onSnapshot(answers::add)
                .run(in));
        for (int row = 0, answered = 0; row <= 20; row++) {
            pipe.write((LINES.get(row) + "\r\n").getBytes(StandardCharsets.UTF_8));
            pipe.flush();
            while (row >= 6 && answered < row) {
                assertThat(answers.poll(30, TimeUnit.SECONDS))
                        .extracting(Snapshot::rows)
                        .isEqualTo(++answered);
            }
        }
        stop.set(true);
        assertThat(result.get(30, TimeUnit.SECONDS).status()).isEqualTo(Status.INTERRUPTED);
        assertThat(result.get().last().rows()).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 150})
    void aResumedRunCanBeStoppedBeforeItsHeaderArrives(int rows) throws IOException {
        ONLINE.output(folder).run(stream(LINES.subList(0, rows + 1)));
        try (PipedOutputStream silent = new PipedOutputStream()) {
            OnlineRegression.Result stopped =
                    OnlineRegression.resuming().stopWhen(() -> true).resume(folder, new PipedInputStream(silent));
            assertThat(stopped.status()).isEqualTo(Status.INTERRUPTED);
            assertThat(stopped.last().rows()).isEqualTo(rows);
        }
        assertThat(OnlineRegression.resuming()
                        .resume(folder, stream(LINES))
                        .last()
                        .toJson())
                .isEqualTo(unbroken());
    }

    @ParameterizedTest
    @CsvSource({"every, 0, at least 1", "first_rows, 0, from 1 to", "separator, '\"\"', one character"})
    void aSettingThatWasEditedOutOfItsRangeIsRefused(String key, String value, String cause) throws IOException {
        Path run = Targets.copy(Path.of("src/test/resources/stored/1-online"), folder);
        Path manifest = run.resolve("run.json");
        Files.writeString(
                manifest, Files.readString(manifest).replaceFirst("(\"" + key + "\" : )(\\d+|\".\")", "$1" + value));
        assertThatThrownBy(() -> OnlineRegression.resuming().resume(run, stream(LINES)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aStoredRunOpensAndResumes() throws IOException {
        Path run = Targets.copy(Path.of("src/test/resources/stored/1-online"), folder);
        assertThat(Fit.open(run).names()).containsExactly("intercept", "theta.1", "theta.2", "theta.3");
        Snapshot resumed =
                OnlineRegression.resuming().resume(run, stream(LINES)).last();
        Snapshot fresh = ONLINE.run(stream(LINES)).last();
        assertThat(resumed.rows()).isEqualTo(300);
        for (int i = 0; i < fresh.mean().length; i++) {
            assertThat(resumed.mean()[i]).isCloseTo(fresh.mean()[i], within(0.3 * fresh.sd()[i]));
        }
    }
}
