package dev.ergode.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.model.InputException;
import dev.ergode.space.Parameter;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a journal and a table that Optuna wrote of one study, whose parameter degree is conditional. */
class OptunaStudyTest {
    private static final Path JOURNAL = Path.of("src/test/resources/optuna/own.journal");

    @TempDir
    Path folder;

    private Study edited(String from, String to) throws IOException {
        return OptunaStudy.read(Files.writeString(
                folder.resolve("edited.log"), Files.readString(JOURNAL).replaceFirst(from, to)));
    }

    @Test
    void itHasOptunasTrialsUnderTheirOwnNumbers() {
        Study study = OptunaStudy.read(JOURNAL);
        Table theirs = Table.read(JOURNAL.resolveSibling("own.csv"));
        assertThat(study.trials()).hasSize(theirs.rows());
        assertThat(study.ranking()).hasSize(6).allSatisfy(trial -> {
            assertThat(trial.value()).isEqualTo(theirs.column("value").number(trial.number()));
            assertThat(trial.point().real("rate"))
                    .isEqualTo(theirs.column("params_rate").number(trial.number()));
        });
        assertThat(study.best().orElseThrow().number()).isEqualTo(3);
        assertThat(study.status()).isEqualTo(Status.FINISHED);
        assertThat(study.space().parameters())
                .containsExactly(
                        Parameter.logReal("rate", 1e-4, 1),
                        Parameter.integer("depth", 1, 12),
                        Parameter.choice("kernel", "rbf", "poly"),
                        Parameter.integer("degree", 2, 5));
    }

    @Test
    void itKeepsTheDirectionAndCoversARangeThatChanged() throws IOException {
        assertThat(edited("\\[1]", "[2]").best().orElseThrow().number()).isEqualTo(4);
        assertThat(edited(": 12}", ": 20}").space().parameters()).contains(Parameter.integer("depth", 1, 20));
    }

    @Test
    void aJournalOfNoTrialsOrOfTwoStudiesIsRefused() throws IOException {
        String opening = Files.readAllLines(JOURNAL).getFirst();
        Path empty = Files.write(folder.resolve("empty.log"), List.of(opening));
        assertThatThrownBy(() -> OptunaStudy.read(empty))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no trial");
        assertThatThrownBy(() -> edited("\\z", opening.replace("own", "other") + "\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("holds 2 studies");
    }
}
