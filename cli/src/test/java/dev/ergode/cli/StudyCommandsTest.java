package dev.ergode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.store.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyCommandsTest {
    private static final String SPACE = "../examples/branin.json";
    private static final String BRANIN = " -- awk -v x={x} -v y={y} -f ../examples/branin.awk";
    private static final String OPTIMIZE = "optimize " + SPACE + " --seed 1 --output RUN";

    @TempDir
    Path folder;

    private record Result(int status, String out, String err) {}

    private Result run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(line.split(" ", -1))
                .map(word -> word.replace("RUN", folder.resolve("run").toString()))
                .toArray(String[]::new);
        return new Result(Main.run(new PrintWriter(out), new PrintWriter(err), words), out.toString(), err.toString());
    }

    private static Json json(String text) {
        return Json.parse(text.getBytes(UTF_8), "the output");
    }

    @Test
    void theExampleFindsBraninsMinimumAndResumesToAHigherBudget() throws IOException {
        Result result = run(OPTIMIZE + " --budget 20 --quiet" + BRANIN);
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).contains("Best: 0.", "20 of 20 evaluations.");
        assertThat(run("summary RUN")).isEqualTo(result);
        assertThat(run(OPTIMIZE + " --budget 20" + BRANIN).err()).contains("ergode resume");

        Json resumed = json(run("resume RUN --budget 45 --workers 2 --json").out());
        assertThat(resumed.get("best").get("value").number()).isCloseTo(5 / (4 * Math.PI), within(1e-3));
        assertThat(resumed.get("trials").items()).hasSize(45);
        Json manifest = Json.read(folder.resolve("run/run.json"));
        assertThat(manifest.get("evaluations").integer()).isEqualTo(45);
        assertThat(manifest.get("status").text()).isEqualTo("finished");
        assertThat(run("predict RUN " + SPACE).err()).contains("of the kind \"study\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' -- echo 1'                         | --budget N
            ' --budget 5'                        | after --
            ' --budget 5 ./simulate'             | [options] -- COMMAND...
            ' --budget 0 -- echo 1'              | the budget must be from 1
            ' --budget 5 --workers 0 -- echo 1'  | workers must be from 1
            ' --budget 5 -- ./absent'            | no such file
            ' --budget 5 --import no -- echo 1'  | cannot read no
            ' --budget 5 --acquisition x -- ls'  | one of [auto, dlo, ei, ucb, thompson]
            """)
    void aMistakeExitsWithTwoBeforeAnythingIsWritten(String rest, String message) {
        Result result = run(OPTIMIZE + rest);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anImportFromAStudyOfTheOtherDirectionWarns() {
        run(OPTIMIZE + " --budget 2" + BRANIN);
        assertThat(run("import RUN-low RUN --space " + SPACE).err()).isEmpty();
        assertThat(run("import RUN-high RUN --maximize --space " + SPACE).err())
                .contains("minimised its values, and this study maximises");
        assertThat(run("import RUN-low RUN-high").err()).contains("maximised its values, and this study minimises");
    }

    @Test
    void withNoSuccessItSaysSoAndExitsWithOne() {
        Result result = run(OPTIMIZE + " --budget 5 -- false");
        assertThat(result.status()).isOne();
        assertThat(result.out()).contains("There is no best trial: no trial succeeded: 5 trials failed");
        assertThat(result.err().lines()).hasSize(3).allMatch(line -> line.contains("exited with code 1"));
        assertThat(run("resume RUN").status()).isOne();
        assertThat(run("resume RUN --budget 8" + BRANIN).status()).isZero();
    }

    @Test
    void aTimeLimitLeavesTheTrialUnderWayForResume() {
        Result result = run(OPTIMIZE + " --budget 5 --time-limit 0.5s -- sleep 100");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("0 of 5 evaluations, 1 unfinished", "time limit");
        assertThat(run("resume RUN" + BRANIN).out()).contains("5 of 5 evaluations. ");
    }

    @Test
    void aNoisyStudyLabelsBothBests() {
        assertThat(run(OPTIMIZE + " --budget 12 --noisy" + BRANIN).out())
                .contains("Best observed: ", "Best estimated: about ");
    }

    @Test
    void aStudyIsDrivenByHand() throws IOException {
        assertThat(run("ask RUN").err()).contains("--space");
        List<String> asked = run("ask RUN --space " + SPACE + " --budget 4 --count 3")
                .out()
                .lines()
                .toList();
        assertThat(asked).hasSize(3).first().isEqualTo("{\"trial\":0,\"parameters\":{\"x\":2.5,\"y\":7.5}}");
        assertThat(run("tell RUN 2 -1e-5")).isEqualTo(new Result(0, "", ""));
        assertThat(run("tell RUN 1 0,5").err()).contains("decimal point");
        assertThat(run("tell RUN 1 failed --cause smoke").status()).isZero();
        assertThat(run("tell RUN 0 -7").status()).isZero();
        assertThat(run("retract RUN 0").status()).isZero();
        assertThat(run("ask RUN --maximize").err()).contains("goes with --space");
        Path earlier = Files.writeString(folder.resolve("earlier.csv"), "x,y,loss\n12,1,-3\n0,0,55\n");
        assertThat(run("import RUN " + earlier + " --value loss").out()).startsWith("Imported 2 results.");
        assertThat(run("summary RUN").out())
                .contains("Best: -1.0E-5 in trial 2", "Trial 1 failed: smoke", "1 retracted, 2 imported");

        Path wider = Files.writeString(
                folder.resolve("wider.json"), Files.readString(Path.of(SPACE)).replace("10", "20"));
        assertThat(run("amend RUN " + wider).status()).isZero();
        assertThat(run("summary RUN").out()).contains("Best: -3.0 in trial 3");
        Result last = run("ask RUN --count 5");
        assertThat(last.out().lines()).hasSize(2);
        assertThat(last.err()).contains("the budget of 4 has been handed out");
    }

    @Test
    void givenPointsAreEvaluatedFirst() throws IOException {
        Path points = Files.writeString(folder.resolve("points.csv"), "y,x\n2.275,3.14159\n");
        assertThat(run(OPTIMIZE + " --budget 3 --first " + points + BRANIN).out())
                .containsPattern("Best: 0.39788\\d* in trial 0");
    }

    @Test
    void serveAnswersEachLineAndOutlivesMistakes() {
        String requests = "best\nask\n\nask\ntell 0 -2.5\n{\"trial\": 1, \"value\": null}\ntell 7 1\nwhat\nbest\nask\n";
        Command serve = new ServeCommand(new ByteArrayInputStream(requests.getBytes(UTF_8)));
        String[] words = {folder.toString(), "--space", SPACE, "--budget", "2"};
        StringWriter out = new StringWriter();
        serve.run(
                Arguments.parse(serve.options(), words, false),
                new Console(new PrintWriter(out), new PrintWriter(out), 1, false, false, Cluster.NONE));
        List<String> expected = List.of(
                "no trial has a result",
                "\"trial\":0",
                "\"trial\":1",
                "\"complete\"",
                "\"failed\"",
                "no trial 7",
                "a request is",
                "-2.5",
                "\"done\"");
        assertThat(out.toString().lines().toList())
                .zipSatisfy(expected, (line, part) -> assertThat(line).contains(part));
    }

    @Test
    void progressCountsDownBetweenResults() {
        StringWriter err = new StringWriter();
        ProgressPrinter printer = new ProgressPrinter(new PrintWriter(err), true);
        printer.show(10, 20, Duration.ZERO, "resumed", true);
        printer.show(12, 20, Duration.ofMinutes(2), "best 1.5", true);
        printer.show(12, 20, Duration.ofSeconds(150), "best 1.5", true);
        assertThat(err.toString()).contains("best 1.5, about 8m0s left").endsWith("about 7m30s left");
    }

    @Test
    void theLabShowsTheSearchBeatingRandomPoints() throws IOException {
        Json ends = json(run("lab regret --seeds 1 --output RUN --json").out()).get("final");
        assertThat(ends.fields())
                .hasSize(4)
                .allSatisfy((_, byMethod) -> assertThat(byMethod.get("default").number())
                        .isLessThan(byMethod.get("random search").number() / 2));
        assertThat(Files.readAllLines(folder.resolve("run/regret.csv")))
                .hasSize(1 + 4 * 3 * 120)
                .startsWith("case,method,x,y");
        assertThat(folder.resolve("run/regret.svg"))
                .content()
                .startsWith("<svg")
                .contains("Rastrigin");
        assertThat(run("lab regrets").err()).contains("regret, acquisitions, ablations, surrogates");
    }
}
