package dev.ergode.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.store.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StanCommandsTest {
    private static final String SCHOOLS = " ../examples/schools.stan --data ../examples/schools.json --seed 1 --quiet";

    @TempDir
    Path folder;

    private record Result(int status, String out, String err) {
        Json json() {
            assertThat(status).as(err).isZero();
            return Json.parse(out.getBytes(StandardCharsets.UTF_8), "the output");
        }

        double mean(String name) {
            return json().get("variables").items().stream()
                    .filter(variable -> variable.get("name").text().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .get("mean")
                    .number();
        }
    }

    /** A word that starts with @ names a file in the test's folder. */
    private Result run(String line) {
        String[] words = Arrays.stream(line.split(" ", -1))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Result(status, out.toString(), err.toString());
    }

    @Test
    void aProgramIsSampledResumedAndGivenNewQuantities() throws IOException {
        Result sampled = run("sample" + SCHOOLS + " --output @run");
        assertThat(sampled.out()).contains("effect.8", "new_school", "4 chains of 1000 draws");
        assertThat(run("summary @run")).isEqualTo(sampled);
        assertThat(run("summary @run --variables tau,effect[2]").out())
                .contains("tau", "effect.2", "Verdict")
                .doesNotContain("effect.1");
        assertThat(run("summary @run --variables effect --json")
                        .json()
                        .get("variables")
                        .items())
                .hasSize(8);
        assertThat(run("summary @run --variables effects").err()).contains("no variable called effects");
        double mu = run("resume @run --draws 1500 --json").mean("mu");
        assertThat(mu).isCloseTo(4.4, within(0.25));

        Files.writeString(
                folder.resolve("more.stan"),
                Files.readString(Path.of("../examples/schools.stan"))
                        .replace("real new_school", "real more = mu + J; real new_school"));
        Result generated = run("generate @more.stan @run --output @more --json");
        assertThat(generated.mean("more")).isCloseTo(mu + 8, within(1e-9));
        assertThat(generated.json().get("draws").integer()).isEqualTo(1500);
        assertThat(run("resume @more").err()).contains("made by generate");
    }

    @Test
    void theModeAndBothApproximationsAreRunsToo() throws IOException {
        Files.writeString(folder.resolve("m.stan"), "parameters { real<lower=0> r; } model { r ~ gamma(101, 100); }");
        assertThat(run("mode @m.stan --output @a --json").mean("r")).isCloseTo(1, within(1e-6));
        assertThat(run("mode @m.stan --jacobian --output @b --json").mean("r")).isCloseTo(1.01, within(1e-6));
        assertThat(run("summary @b").out()).contains("r  1.01000");
        for (String command : List.of("laplace", "pathfinder")) {
            Result result = run(command + " @m.stan --seed 1 --draws 500 --json --output @" + command);
            assertThat(result.mean("r")).isCloseTo(1.01, within(0.015));
            assertThat(result.json().get("origin").text()).isEqualTo(command);
            assertThat(run("summary @" + command + " --json")).isEqualTo(result);
        }
    }

    @Test
    void initialValuesChooseTheMode() throws IOException {
        Files.writeString(
                folder.resolve("m.stan"),
                "parameters { real a; real b; } model { abs(a) ~ normal(30, 1); b ~ std_normal(); }");
        Files.writeString(folder.resolve("init.json"), "{\"a\": -25, \"bb\": 1}");
        Result result = run("sample @m.stan --init @init.json --seed 1 --output @run --json");
        assertThat(result.mean("a")).isCloseTo(-30, within(0.1));
        assertThat(result.err()).contains("\"bb\", which is not a parameter", "no value for b");
        assertThat(run("sample @m.stan --init 0.1 --seed 1 --output @near").status())
                .isZero();
    }

    @Test
    void mistakesExitTwoWithTheirLineAndLeaveNothing() throws IOException {
        Files.writeString(folder.resolve("m.stan"), "data { int N; }\nmodel { real x[N]; target += y; }");
        Result result = run("sample @m.stan --output @run");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("m.stan, line 2: y is not declared\n  2 | model {", "^\n");
        assertThat(run("sample ../examples/schools.stan --output @run").err()).contains("needs data for J");
        assertThat(folder.resolve("run")).doesNotExist();

        Files.writeString(folder.resolve("m.stan"), "parameters { real x[3]; }");
        assertThat(run("compile @m.stan").err()).containsOnlyOnce("warning:").contains("array[3] real x");
        assertThat(run("compile ../examples/schools.stan --data ../examples/schools.json --json")
                        .json()
                        .get("dimension")
                        .integer())
                .isEqualTo(10);
        assertThat(run("compile @m.stan --show typed").out()).contains("real[3] x");
    }
}
