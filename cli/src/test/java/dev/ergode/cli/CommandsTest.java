package dev.ergode.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.sampling.Progress;
import dev.ergode.store.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final String REGRESS = "regress DATA --response label --seed 1 --output RUN";

    @TempDir
    Path folder;

    private record Result(int status, String out, String err) {}

    @Test
    void theMainJobPrintsAVerdictAndLeavesItsDraws() throws IOException {
        Result result = run(REGRESS + " --quiet");
        assertThat(result.status()).isZero();
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).contains("worst_radius", "4 chains of 1000 draws", "can be trusted");
        assertThat(folder.resolve("run").toFile().list())
                .containsExactlyInAnyOrder(
                        "run.json", "checkpoints", "chain-1.csv", "chain-2.csv", "chain-3.csv", "chain-4.csv");
        assertThat(Files.readString(folder.resolve("run/chain-1.csv"))).contains("energy__,intercept,theta.1,");
        assertThat(run("summary RUN")).isEqualTo(result);

        Json manifest = Json.read(folder.resolve("run/run.json"));
        assertThat(manifest.get("format_version").integer()).isOne();
        assertThat(manifest.get("seed").integer()).isOne();
        assertThat(manifest.get("gradients").integer()).isGreaterThan(4 * 1300);
        assertThat(manifest.get("seconds").number()).isPositive();

        Result again = run(REGRESS);
        assertThat(again.status()).isEqualTo(2);
        assertThat(again.err()).contains("ergode resume");
    }

    @Test
    void onlineItPrintsOnlyJsonLinesAndLeavesDraws() {
        Result result = run(REGRESS + " --online --every 250 --columns mean_radius,mean_texture");
        assertThat(result.status()).isZero();
        List<Json> lines = result.out()
                .lines()
                .map(line -> Json.parse(line.getBytes(StandardCharsets.UTF_8), ""))
                .toList();
        assertThat(lines).extracting(line -> line.get("rows").integer()).containsExactly(250, 500, 569);
        assertThat(lines.getLast().fields()).containsOnlyKeys("rows", "mean", "sd", "draw");
        assertThat(lines.getLast().get("draw").numbers()).hasSize(3);
        assertThat(run("summary RUN").out()).contains("mean_texture", "can be trusted");
        assertThat(result.out()).endsWith(run("resume RUN").out());
    }

    @Test
    void aPolytopeIsSampledResumedAndMeasured() throws IOException {
        assertThat(run("polytope sample ../examples/diet.json --seed 1 --draws 50 --output RUN")
                        .err())
                .contains("5 dimensions");
        assertThat(json("resume RUN --until-ess 1000 --json").get("min_ess").number())
                .isGreaterThan(1000);
        assertThat(Files.readString(folder.resolve("run/chain-1.csv"))).contains("energy__,bread,rice,");
        Path box = Files.writeString(folder.resolve("box.json"), "{\"lower\": 0, \"upper\": [2, 3, 0]}");
        Json volume = json("polytope volume " + box + " --seed 1 --json");
        assertThat(volume.get("dimension").integer()).isEqualTo(2);
        assertThat(volume.get("log_volume").number())
                .isCloseTo(Math.log(6), within(4 * volume.get("standard_error").number()));
        assertThat(run("polytope volume " + Files.writeString(box, "{\"lower\": [0]}"))
                        .status())
                .isEqualTo(2);
    }

    @Test
    @Tag("slow")
    void theLabFindsOnlineDrawsAccurateAndLazyChecksEverRarer() throws IOException {
        Json accuracy =
                json("lab online --seeds 1 --output RUN --json").get("accuracy").get("logistic");
        assertThat(accuracy.get("ergode").number()).isGreaterThan(0.9);
        Json shares = json("lab ballwalk --output " + folder.resolve("ball") + " --json")
                .get("shares");
        assertThat(shares.get("25").get("all").number()).isOne();
        assertThat(shares.get("400").get("likely").number())
                .isLessThan(shares.get("25").get("likely").number() / 4);
    }

    @Test
    void aRunIsReportedExportedAndCompared() throws IOException {
        run(REGRESS + " --draws 300 --columns mean_radius,mean_texture");
        Path weaker = folder.resolve("weaker");
        run("regress DATA --response label --seed 1 --draws 300 --columns mean_texture --output " + weaker);
        assertThat(run("loo " + weaker + " RUN").out()).contains("run predicts best, by over two", "is reliable");
        assertThat(run("report RUN --variables mean_texture").status()).isZero();
        assertThat(Files.readString(folder.resolve("run/report.html")))
                .contains("<h3>mean_texture")
                .doesNotContain("<h3>mean_radius");
        assertThat(run("export RUN --format csv --to " + folder.resolve("draws.csv"))
                        .status())
                .isZero();
        assertThat(Files.readAllLines(folder.resolve("draws.csv")))
                .hasSize(1201)
                .first()
                .asString()
                .startsWith("chain__,draw__,intercept,mean_radius,");
        assertThat(run("export RUN --format csv --to " + folder.resolve("run/chain-1.csv"))
                        .err())
                .contains("part of the run");
        assertThat(run("regress DATA --response label --sharded").err()).contains("spark-submit");
    }

    @Test
    void noReportOrExportReplacesAFileOfAnotherKind() throws IOException {
        Path program = Files.writeString(folder.resolve("model_1.txt"), """
                parameters { matrix[2, 2] m; } model { to_vector(m) ~ std_normal(); }
                generated quantities { real root = sqrt(m[1, 1]); real last = 7; }""");
        String text = Files.readString(program);
        run("sample " + Files.copy(program, folder.resolve("m.stan")) + " --seed 1 --draws 50 --output RUN");
        for (String command : List.of("report RUN", "export RUN --format csv", "export RUN --format arviz")) {
            assertThat(run(command + " --to " + program).err()).contains("is something else");
            Path own = folder.resolve("own");
            assertThat(run(command + " --to " + own).status()).isZero();
            assertThat(run(command + " --to " + own).status()).isZero();
            Files.delete(own);
        }
        assertThat(run("export RUN --format getdist --to " + folder.resolve("model"))
                        .err())
                .contains("is something else");
        assertThat(program).hasContent(text);
        assertThat(run("export RUN --format getdist --to " + folder.resolve("fit"))
                        .err())
                .contains("left out: root");
        assertThat(Files.readAllLines(folder.resolve("fit.paramnames")))
                .hasSize(5)
                .last()
                .asString()
                .startsWith("last*");
        assertThat(Files.readAllLines(folder.resolve("fit_1.txt"))).allMatch(line -> line.matches("1( \\S+){5} 7"));
        run("report RUN --variables m[1,2],last");
        assertThat(Files.readString(folder.resolve("run/report.html")))
                .contains("<h3>m.1.2")
                .doesNotContain("<h3>m.2.1");
    }

    @Test
    void resumeRaisesTheGoalAndJsonIsAllThatIsPrinted() throws IOException {
        run(REGRESS + " --draws 3 --chains 2 --columns mean_radius,mean_texture --variables theta");
        assertThat(json("summary RUN --json").get("min_ess").isPresent())
                .as("NaN is not JSON")
                .isFalse();
        Json result = json("resume RUN --until-ess 1500 --json");
        assertThat(result.get("min_ess").number()).isGreaterThanOrEqualTo(1500);
        assertThat(result.get("verdict").text()).isEqualTo("trusted");
        assertThat(result.get("variables").items())
                .extracting(variable -> variable.get("label").text())
                .containsExactly("mean_radius", "mean_texture");
    }

    @Test
    @Tag("slow")
    void theScalingExperimentFindsTheExponentsOfTheTheory() throws IOException {
        Json slopes = json("lab scaling --output RUN --json").get("slopes");
        Map.of("uhmc", 0.25, "ula", 0.5, "underdamped", 0.5)
                .forEach((method, exponent) -> assertThat(
                                slopes.get("wasserstein").get(method).number())
                        .as(method)
                        .isCloseTo(exponent, within(0.1)));
        Map.of("hmc", 0.25, "mala", 1 / 3.0, "rwm", 1.0)
                .forEach((method, exponent) -> assertThat(
                                slopes.get("ess").get(method).number())
                        .as(method)
                        .isCloseTo(exponent, within(0.1)));
    }

    @Test
    @Tag("slow")
    void theOtherExperimentsAgreeWithTheTheory() throws IOException {
        Json laws =
                json("lab laws --output " + folder.resolve("laws") + " --json").get("slopes");
        assertThat(laws.get("dimension").get("uhmc").number()).isCloseTo(0.25, within(0.05));
        assertThat(laws.get("accuracy").get("uhmc").number()).isCloseTo(-0.5, within(0.05));
        Json pendulums = json("lab coupling --output " + folder.resolve("coupling") + " --json")
                .get("final")
                .get("two pendulums");
        assertThat(pendulums.get("position").number()).isLessThan(0.005);
        assertThat(pendulums.get("velocity").number()).isCloseTo(0.1, within(0.005));
        Json chains = json("lab temperatures --output " + folder.resolve("chains") + " --json")
                .get("final")
                .get("rippled cone");
        assertThat(chains.get("annealed").number()).isLessThan(0.05);
        assertThat(chains.get("hot").number()).isGreaterThan(2);
        assertThat(chains.get("cold").number()).isGreaterThan(7);
        Json leapfrog = json("lab leapfrog --output RUN --json").get("final").get("pendulum");
        assertThat(leapfrog.get("change of volume").number()).isLessThan(1e-8);
        assertThat(leapfrog.get("miss on the way back").number()).isLessThan(1e-13);
    }

    @Test
    void anInexactMethodReportsItsBiasAndCanTakeItsStepsFromTheRule() {
        Result result = run(REGRESS + " --columns mean_radius,mean_texture --method uhmc --accuracy 0.05 --prior-sd 1");
        assertThat(result.err()).contains("coherence is", "gradients for an independent draw");
        assertThat(result.out()).contains("The method uhmc is not exact");
        assertThat(run("summary RUN").out()).isEqualTo(result.out());
    }

    @Test
    void aTimeLimitExitsWithZeroAndSaysSo() {
        Result result = run(REGRESS + " --draws 100000000 --time-limit 0.3s");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("stopped early, at its time limit");
    }

    @Test
    void predictGivesALineForEachRow() throws IOException {
        run(REGRESS);
        List<String> lines = run("predict RUN DATA").out().lines().toList();
        assertThat(lines).hasSize(570).startsWith("row,line,mean,lower,upper,new_lower,new_upper");
        Json first = json("predict RUN DATA --json").get("predictions").items().getFirst();
        assertThat(first.get("upper").number())
                .as("the first tumour is malignant")
                .isLessThan(0.01);
        assertThat(lines.get(1)).startsWith("1,2," + first.get("mean").number() + ",");
    }

    @Test
    void aHeadingCannotSendCommandsToTheTerminal() throws IOException {
        Path table = Files.writeString(folder.resolve("odd.csv"), "\"a,\u001b[2J\",y\n1,0\n2,1\n3,0\n");
        Result result = run("regress " + table + " --response y --output RUN --columns a\\,\u001b[2J");
        assertThat(result.out()).contains("a, [2J").doesNotContain("\u001b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            regres DATA                          | did you mean regress?
            regress DATA                         | --response COLUMN
            regress --response label             | DATA.csv is missing
            regress absent.csv --response label  | cannot read absent.csv
            regress DATA --response lable        | the nearest: "label"
            REGRESS --chain 2                    | did you mean --chains?
            REGRESS --chains 0                   | chains must be from 1
            REGRESS --draws many                 | --draws takes a whole number below 2^31, not "many"
            REGRESS --draws                      | --draws needs a value
            REGRESS --seed 2                     | --seed is given more than once
            REGRESS --family probit              | logistic, linear, poisson
            REGRESS --prior-sd -1                | must be a positive number
            REGRESS --time-limit soon            | a time such as 90s
            REGRESS --variables beta             | no variable called beta
            REGRESS --prior-sd 2f                | --prior-sd takes a number
            summary RUN                          | does not exist
            resume .                             | is not a run folder
            """)
    void aMistakeExitsWithTwoAndOneLineAndLeavesNothing(String words, String message) {
        Result result = run(words.replace("REGRESS", REGRESS));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).startsWith("error: ").contains(message).hasLineCount(1);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"regress", "predict", "resume", "summary"})
    void everyCommandIsListedAndHasAnExample(String command) {
        assertThat(run("--help").out()).contains("  " + command + " ");
        assertThat(run(command + " --help").out()).contains("--json", "Example: ergode " + command);
    }

    @ParameterizedTest
    @CsvSource({"90, PT90S", "10m, PT10M", "1h30m, PT90M", "1.5H, PT90M", "250ms, PT0.25S", "2 min, PT2M", "1d, P1D"})
    void timesAreReadAsTyped(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @Test
    void progressIsABarOnATerminalAndRarePlainLinesInAPipe() {
        assertThat(progress(true)).contains("\r\u001b[K[############------------] sampling 50%, 50s, about 50s left");
        assertThat(progress(false))
                .hasLineCount(5)
                .startsWith("sampling 5%, 5s, about 1m35s left")
                .doesNotContain("\u001b");
    }

    private static String progress(boolean terminal) {
        StringWriter text = new StringWriter();
        try (ProgressPrinter printer = new ProgressPrinter(new PrintWriter(text), terminal)) {
            for (int done = 1; done <= 1000; done++) {
                printer.accept(new Progress(done, 1000, false, Double.NaN, Duration.ofMillis(100L * done)));
            }
        }
        return text.toString();
    }

    private Json json(String words) throws IOException {
        return Json.read(
                Files.writeString(folder.resolve("result.json"), run(words).out()));
    }

    private Result run(String line) {
        String[] words = line.split(" ", -1);
        for (int i = 0; i < words.length; i++) {
            words[i] = switch (words[i]) {
                case "DATA" -> "../examples/breast_cancer.csv";
                case "RUN" -> folder.resolve("run").toString();
                default -> words[i];
            };
        }
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Result(status, out.toString(), err.toString());
    }
}
