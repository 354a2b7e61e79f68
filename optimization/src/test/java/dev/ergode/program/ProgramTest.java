package dev.ergode.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.space.Parameter;
import dev.ergode.space.Space;
import dev.ergode.study.Status;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@Timeout(120)
class ProgramTest {
    private static final Space SPACE = Space.of(Parameter.logReal("x", 1e-7, 1e-3));

    /** Prints x, from the line of JSON in $line. */
    private static final String ECHO = "x=${line#*:}; echo ${x%\\}}";

    @TempDir
    Path folder;

    private Program shell(String script) {
        return new Program(List.of("sh", "-c", script), folder, false, false, Duration.ZERO);
    }

    private List<Trial> run(Program program, int budget, int workers) {
        Study study = Study.minimize(SPACE)
                .budget(budget)
                .seed(1)
                .output(folder.resolve("run"))
                .start();
        assertThat(study.runner().workers(workers).runOn(program)).isEqualTo(Status.FINISHED);
        return study.trials();
    }

    private static boolean echoes(Trial trial) {
        return trial.value() == trial.point().real("x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo starting; printf '%s\\r\\n\\n' {x}", "read line; " + ECHO})
    void numbersReadBackExactlyInAGermanLocale(String script) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(run(shell(script), 8, 1)).hasSize(8).allMatch(ProgramTest::echoes);
        } finally {
            Locale.setDefault(before);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            echo 0.0; echo disk on fire >&2; exit 3  ~ exited with code 3; its last lines: disk on fire
            echo 1; kill -9 $$                       ~ code 137 (killed, perhaps for lack of memory)
            true                                     ~ printed no value
            echo 1; echo done                        ~ answered "done", which is not a number
            echo 0,5                                 ~ answered "0,5"
            echo 1.5f                                ~ answered "1.5f"
            echo nan                                 ~ the value was NaN
            printf 'x%05000d' 1                      ~ which is not a number
            """)
    void whatIsNotAValueIsAFailureWithItsCause(String script, String cause) {
        assertThat(run(shell(script), 2, 1)).allSatisfy(trial -> {
            assertThat(trial.state()).isEqualTo(Trial.State.FAILED);
            assertThat(trial.value()).isNaN();
            assertThat(trial.cause()).contains(cause);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void megabytesOfErrorsAreKeptInTheTrialsLog(boolean persistent) {
        String script = "while read line; do head -c 3000000 /dev/zero >&2; " + ECHO + "; done";
        assertThat(run(shell(script).persistent(persistent), 3, 1)).allMatch(ProgramTest::echoes);
        assertThat(folder.resolve("run/logs/1.err")).hasSize(3_000_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTimeoutEndsTheWholeTreeAndTheStudyGoesOn(boolean persistent) throws IOException {
        String script = """
                if [ ! -e pids ]; then
                    (trap 'touch asked; exit' TERM; while :; do sleep 0.1; done) &
                    trap '' TERM
                    sleep 100 & echo $! $$ >> pids
                    (sleep 100 & echo $! >> pids)
                    wait
                fi
                while read line; do echo 1; done
                """;
        List<Trial> trials = run(shell(script).persistent(persistent).timeout(Duration.ofSeconds(2)), 3, 1);
        assertThat(trials).extracting(Trial::value).containsExactly(Double.NaN, 1.0, 1.0);
        assertThat(trials.getFirst().cause()).startsWith("the program timed out after 2.0 s");
        assertThat(folder.resolve("asked")).exists();
        assertThat(Files.readString(folder.resolve("pids")).strip().split("\\s+", -1))
                .hasSize(3)
                .noneMatch(ProgramTest::isRunning);
    }

    /** An orphan stays a zombie where nothing reaps it. */
    private static boolean isRunning(String pid) {
        try {
            return !Files.readString(Path.of("/proc", pid, "stat")).contains(") Z ");
        } catch (IOException _) {
            return false;
        }
    }

    @Test
    void parallelRunsThatWriteFixedNamesEachHaveAFreshFolder() throws IOException {
        Files.writeString(folder.resolve("simulate.sh"), "echo $1 >> result; sleep 0.1; cat $2/result | tr -d '\\n'");
        Program program = new Program(
                List.of("/bin/sh", "simulate.sh", "{x}", "{trial_dir}"), folder, false, true, Duration.ZERO);
        assertThat(run(program, 12, 4)).hasSize(12).allMatch(ProgramTest::echoes);
    }

    @Test
    void aPersistentProgramIsStartedOnceForEachWorkerAndAgainIfItDies() throws IOException {
        String script = "echo >> starts; while read line; do echo >> calls; [ $(wc -l < calls) = 5 ] && exit 7; " + ECHO
                + "; done";
        List<Trial> trials = run(shell(script).persistent(true), 10, 1);
        assertThat(trials).filteredOn(ProgramTest::echoes).hasSize(9);
        assertThat(trials.get(4).cause()).contains("exited with code 7 before it answered");
        assertThat(Files.readAllLines(folder.resolve("starts"))).hasSize(2);
    }

    @Test
    void aPersistentProgramThatRetiresBetweenPointsFailsNone() {
        assertThat(run(shell("read line; " + ECHO).persistent(true), 4, 1)).allMatch(ProgramTest::echoes);
    }

    @Test
    void aPersistentProgramsBannerIsAFailureAndShiftsNoValue() {
        assertThat(run(shell("echo ready; while read line; do echo 1; done").persistent(true), 3, 1))
                .allMatch(trial -> trial.state() == Trial.State.FAILED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "0.15"})
    void aPersistentProgramThatAnswersTwiceStopsTheRunAndNoneOfItsValuesCounts(String pause) {
        Program program = shell("while read line; do sleep P; echo 1; sleep P; echo 2; done".replace("P", pause))
                .persistent(true);
        assertThatThrownBy(() -> run(program, 3, 1)).hasMessageContaining("more numbers than it was sent points");
        assertThat(Study.open(folder.resolve("run")).best()).isEmpty();
    }

    @Test
    void aValueGivenAfterTheSignalToStopIsNotKept() {
        Study study =
                Study.minimize(SPACE).budget(1).output(folder.resolve("run")).start();
        study.runner()
                .stopWhen(() -> Files.exists(folder.resolve("signalled")))
                .runOn(shell("touch signalled; echo 313"));
        assertThat(study.trials()).extracting(Trial::state).containsExactly(Trial.State.RUNNING);
    }

    @Test
    void aChoiceStaysOneArgumentAndAnInactiveParameterIsEmpty() {
        Space space = Space.of(
                Parameter.choice("text", "a b; $(exit 1) \\ {x}"),
                Parameter.choice("on", false, true),
                Parameter.integer("x", 3, 3).when("on", true));
        Study study = Study.minimize(space).budget(2).output(folder).start();
        study.runner().runOn(Program.of("sh", "-c", "echo ${#1}$2", "sh", "{text}", "{x}"));
        assertThat(study.ranking()).extracting(Trial::value).containsExactly(20.0, 203.0);
    }

    @Test
    void aCommandThatCannotRunIsRefusedBeforehand() throws IOException {
        Files.writeString(folder.resolve("simulate"), "");
        assertThatThrownBy(() -> new Program(List.of("simulate"), folder, false, false, Duration.ZERO).check(SPACE))
                .hasMessageContaining("write ./simulate");
        assertThatThrownBy(() -> Program.of(folder + "/simulate").check(SPACE)).hasMessageContaining("chmod +x");
        assertThatThrownBy(() -> shell("echo {x}").persistent(true).check(SPACE))
                .hasMessageContaining("{x} cannot be");
        assertThat(shell("awk '{print}' {trial_dri}").check(SPACE))
                .singleElement()
                .asString()
                .contains("did you mean trial_dir?");
    }
}
