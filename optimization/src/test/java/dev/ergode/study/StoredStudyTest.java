package dev.ergode.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A study that a released version wrote, which is never regenerated; and what Optuna made of it. That is recorded by
 * benchmarks/optimization/record_references.py, which also has Optuna add trials and write its own journal and table.
 */
class StoredStudyTest {
    private static final Path RESOURCES = Path.of("src/test/resources");
    private static final Path STORED = RESOURCES.resolve("stored/1-study");

    @TempDir
    Path copy;

    private static void assertAsOptunaReadIt(Study study, int count) throws IOException {
        List<Json> theirs = Json.read(RESOURCES.resolve("optuna/trials.json")).items();
        assertThat(study.trials()).hasSize(count);
        for (Trial trial : study.trials()) {
            Json expected = theirs.get(trial.number());
            assertThat(trial.point().values())
                    .hasSameSizeAs(expected.get("params").fields());
            expected.get("params")
                    .fields()
                    .forEach((name, value) -> assertThat(trial.point().text(name))
                            .isEqualTo(value.scalar().toString()));
            assertThat((Object) trial.value())
                    .isEqualTo(
                            expected.get("value").isPresent()
                                    ? expected.get("value").number()
                                    : Double.NaN);
        }
    }

    @Test
    void aStoredStudyOpensWholeAndResumes() throws IOException {
        assertAsOptunaReadIt(Study.open(STORED), 23);
        try (Stream<Path> files = Files.walk(STORED)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, copy.resolve(STORED.relativize(file).toString()));
            }
        }
        Study study = Study.open(copy);
        assertThat(study.trials())
                .extracting(Trial::state)
                .contains(Trial.State.COMPLETE, Trial.State.FAILED, Trial.State.RETRACTED, Trial.State.RUNNING);
        assertThat(study.space().parameters().get(2).domain().contains("linear"))
                .isTrue();
        Point unfinished = study.trials().getLast().point();
        study.setBudget(50);
        assertThat(study.ask(Duration.ZERO).orElseThrow().point()).isEqualTo(unfinished);
        study.runner()
                .run(point ->
                        Math.pow(Math.log10(point.real("rate")) + 2, 2) + Math.pow(point.real("depth") - 4, 2) / 10);
        assertThat(study.best().orElseThrow().value()).isLessThan(0.01);
    }

    @Test
    void trialsThatOptunaAddsToOurJournalAreReplayed() throws IOException {
        Files.writeString(
                copy.resolve("study.journal"),
                Files.readString(STORED.resolve("study.journal"))
                        + Files.readString(RESOURCES.resolve("optuna/appended.journal")));
        Study study = Study.open(copy);
        assertAsOptunaReadIt(study, 26);
        study.setBudget(50);
        assertThat(study.ask().orElseThrow().number()).isEqualTo(26);
    }

    @Test
    void optunasJournalAndItsTableImportAlike() {
        Space space = Study.open(STORED).space();
        List<Observation> journal = Observations.ofJournal(RESOURCES.resolve("optuna/own.journal"), space);
        assertThat(journal)
                .hasSize(7)
                .filteredOn(each -> Double.isNaN(each.value()))
                .hasSize(1);
        assertThat(Observations.ofTable(Table.read(RESOURCES.resolve("optuna/own.csv")), "value", space))
                .isEqualTo(journal);
    }

    @Test
    void failedRowsAreFailuresAndOddChoicesKeepTheirSpelling() throws IOException {
        Space space = Space.of(Parameter.choice("depth", Json.Null.VALUE, 5), Parameter.choice("code", "01", "02"));
        Path table = Files.writeString(
                copy.resolve("a.csv"), "depth,code,value,state\n,02,1.5,COMPLETE\n5,01,0,failed\n5,,,FAIL\n");
        assertThat(Observations.ofTable(Table.read(table), "value", space))
                .containsExactly(
                        new Observation(Point.of(Map.of("depth", Json.Null.VALUE, "code", "02")), 1.5),
                        new Observation(Point.of(Map.of("depth", 5, "code", "01")), Double.NaN));
    }

    @Test
    void theTrialsOfADeletedStudyDoNotPassForThoseOfItsNamesake() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(STORED.resolve("study.journal")));
        Space space = Study.open(STORED).space();
        // Optuna writes this again whenever it loads a study that may not exist yet.
        lines.add(lines.getFirst());
        Path journal = Files.write(copy.resolve("a.journal"), lines);
        assertThat(Observations.ofJournal(journal, space)).isEqualTo(Observations.ofJournal(STORED, space));
        lines.add(lines.size() - 1, "{\"op_code\":1,\"worker_id\":\"x\",\"study_id\":0}");
        Files.write(journal, lines);
        assertThatThrownBy(() -> Observations.ofJournal(journal, space)).hasMessageContaining("a deleted study");
        assertThatThrownBy(() -> OptunaStudy.read(journal)).hasMessageContaining("a deleted study");
    }

    @Test
    void textsThatAreOneNumberAreToldApart() throws IOException {
        Space space = Space.of(Parameter.choice("code", "01", "1.0", "001", "1"));
        Path table = Files.writeString(copy.resolve("a.csv"), "Runs\n\nvalue;Code\n5;1.0\n6;01\n\n7; 1\n8;001\n");
        assertThat(Observations.ofTable(Table.read(table), "value", space))
                .extracting(each -> each.point().get("code"))
                .containsExactly("1.0", "01", "1", "001");
    }

    @Test
    void aTableAsASpreadsheetSavesItImportsAndItsMistakesAreNamed() throws IOException {
        Space space = Study.open(STORED).space();
        Path clean = Files.writeString(
                copy.resolve("a.csv"), "rate,depth,kernel,degree,value\n0.5,3,poly,2,1.25\n0.01,20,rbf,,\n");
        Path saved = Files.writeString(
                copy.resolve("b.csv"),
                "My runs\r\n\r\nDepth;Rate;note;Kernel;Degree;Loss\r\n3,0;0,5;ok;POLY;2;1,25\r\n;;;;;\r\n20;0,01;;rbf;3;NaN\r\n");
        assertThat(Observations.ofTable(Table.read(saved), "loss", space))
                .isEqualTo(Observations.ofTable(Table.read(clean), "value", space))
                .hasSize(2);
        Files.writeString(clean, "rate,depth,kernel,value\n0.5,3,rbf,1\n0.5,3,sigmoid,1\n");
        assertThatThrownBy(() -> Observations.ofTable(Table.read(clean), "value", space))
                .hasMessageContaining("line 3: parameter \"kernel\" has the value \"sigmoid\"");
    }
}
