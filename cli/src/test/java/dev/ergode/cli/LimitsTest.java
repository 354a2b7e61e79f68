package dev.ergode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Input just past each limit of docs/limits.md, in a small heap. */
@Tag("slow")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
    private static final int HEAP_MEGABYTES = 160;
    private static final String PARAMETER = "parameters { real a; } ";

    @TempDir
    Path folder;

    private CommandLoop loop;

    @BeforeEach
    void start() throws IOException {
        loop = new CommandLoop(folder, HEAP_MEGABYTES);
    }

    @AfterEach
    void end() {
        loop.close();
    }

    @Test
    void tables() throws IOException {
        String regress = "regress t.csv --response y";
        refused(regress, "t.csv", joined(100_001, i -> "x" + i) + "\n1\n", "more than 100000 columns");
        refused(
                regress,
                "t.csv",
                "x,y\n\"" + "1".repeat((16 << 20) + 1),
                "line 2 is not valid CSV: a cell is over 16 MB");
        refused(
                regress,
                "t.csv",
                "x,y\n" + "1.234,1\n".repeat((HEAP_MEGABYTES << 20) / 20 / 2),
                "the most that fit in memory");
        refused(regress, "t.csv", "x,y\n0,0\n3e100,1\n", "more than 1e100");
        refused(regress + " --prior-sd 9e-101", "from 1e-100 to 1e100");
        String levels = regress + " --categorical x";
        refused(
                levels,
                "t.csv",
                "x,y\n" + joined(100_002, i -> i + ",1\n").replace("\n,", "\n"),
                "the limit is 100000");
        refused(levels, "t.csv", "x,y\n" + joined(3300, i -> i + ",1\n").replace("\n,", "\n"), "do not fit in memory");
        String wide = joined(2000, i -> "x" + i) + ",y\n" + "0,".repeat(2000) + "0\n" + "1,".repeat(2000) + "1\n";
        refused(regress + " --online", "t.csv", wide, "to 2000 dimensions");
        refused(regress + " --online --first-rows 100001", "to 100000");
    }

    @Test
    void json() throws IOException {
        String ask = "ask study --space s.json";
        refused(ask, "s.json", "[".repeat(501), "depth (501) exceeds the maximum allowed (500)");
        refused(ask, "s.json", "1".repeat(1001) + " ", "allowed (1000)");
        refused(ask, "s.json", "{\"" + "k".repeat(50_001) + "\": 1}", "allowed (50000)");
    }

    @Test
    void stan() throws IOException {
        refusedProgram(" ".repeat((32 << 20) + 1), "more than 32 MB");
        refusedProgram("#include m.stan\n", "20 deep");
        Files.writeString(folder.resolve("empty.stan"), "");
        refusedProgram("#include empty.stan\n".repeat(1001), "at most 1000 files");
        refusedProgram("#include a" + " ".repeat(1_000_000) + "b", "there is no file");
        refusedProgram("model {" + "{".repeat(251), "more than 250 levels");
        refusedProgram(
                "functions { int f(int n) { return n == 0 ? 0 : f(n - 1); } } transformed data { int k = f(400); }",
                "more than 400 deep");
        refusedProgram("parameters { array[" + joined(33, _ -> "1") + "] real a; }", "at most 32 dimensions");
        refusedProgram("transformed data { vector[1073741825] v; }", "at most 1073741824 numbers");
        refusedProgram("generated quantities { vector[50000001] v; }", "at most 50000000 values");
        refused(
                "laplace m.stan",
                "m.stan",
                "parameters { vector[5001] v; } model { v ~ std_normal(); }",
                "at most 5000");

        Files.writeString(folder.resolve("m.stan"), "data { int n; } " + PARAMETER);
        refused(
                "sample m.stan --data d.json",
                "d.json",
                "{\"n\": " + "[".repeat(33) + "]".repeat(33) + "}",
                "more than 32 lists");
        for (String value : List.of(
                "1:10000001", "integer(10000001)", "integer(5000000); m <- 0:5000000", "integer(-1)", "1:NaN")) {
            refused("sample m.stan --data d.R", "d.R", "n <- " + value, "from 0 to 10000000 numbers");
        }
    }

    @Test
    void sampling() throws IOException {
        Files.writeString(folder.resolve("m.stan"), PARAMETER);
        for (String option : List.of("chains", "temperatures")) {
            refused("sample m.stan --" + option + " 1001", "to 1000, not 1001");
        }
        for (String option : List.of("draws", "warmup", "steps", "until-ess")) {
            refused("sample m.stan --" + option + " 1000000001", "to 1000000000, not");
        }
        refused("sample m.stan --max-depth 31", "to 30, not 31");
        refused("sample m.stan --threads 1025", "to 1024, not 1025");
    }

    @Test
    void studies() throws IOException {
        String ask = "ask study --space s.json";
        refused(ask, "s.json", " ".repeat((16 << 20) + 1), "more than 16 MB");
        refused(ask, "s.json", space(1001, "low: 0, high: 1") + "}", "at most 1000 parameters");
        refused(
                ask,
                "s.json",
                space(1, "choices: [" + joined(1001, i -> "" + i) + "]") + "}",
                "more than 1000 choices");
        refused(ask, "s.json", space(3, "choices: [" + joined(667, i -> "" + i) + "]") + "}", "at most 2000 ranges");
        String constraints = joined(1001, _ -> "{coefficients: {x0: 1}, at_most: 1}");
        refused(
                ask,
                "s.json",
                space(1, "low: 0, high: 1") + ", constraints: [" + constraints + "]}",
                "1000 constraints");
        refused("infer s.json --budget 999 -- true", "s.json", space(31, "low: 0, high: 1") + "}", "30");

        Files.writeString(folder.resolve("s.json"), space(1, "low: 0, high: 1") + "}");
        refused(ask + " --budget 10000001", "to 10000000, not");
        refused("optimize s.json --budget 9 --workers 1025 -- true", "to 1024, not");
        refused("infer s.json --budget 99 --draws 100001 -- true", "to 100000, not");
        loop.close();
        loop = new CommandLoop(folder, 2 * HEAP_MEGABYTES);
        refused("import study j.log --space s.json", "j.log", " ".repeat((64 << 20) + 1), "over 64 MB");
    }

    @Test
    void polytopes() throws IOException {
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("p.json.gz")))) {
            packed.write(" ".repeat((HEAP_MEGABYTES << 20) / 8).getBytes(UTF_8));
        }
        refused("polytope volume p.json.gz", "MB, which is the limit");
        String volume = "polytope volume p.json";
        refused(volume, "p.json", "{lower: 0, upper: [" + joined(20_001, _ -> "1") + "]}", "more than 20000 variables");
        refused(volume, "p.json", "{lower: 0, upper: [" + joined(20_000, _ -> "1") + "]}", "more than Java has");
        refused(volume, "p.json", "{A: [[2e100]], b: [1]}", "too large or too small");
        refused(
                "polytope volume p.ine",
                "p.ine",
                "begin\n1000001 2 integer\n" + "1 1\n".repeat(1_000_001) + "end\n",
                "more than 1000000 rows");
        refused("polytope volume p.xml", "p.xml", "<sbml>" + "<a>".repeat(1000), "more than 1000 elements deep");
    }

    @Test
    void runningOutOfMemoryWithinTheLimitsIsSaidPlainly() throws IOException {
        Files.writeString(folder.resolve("wide.stan"), "parameters { vector[40000000] v; }");
        Files.writeString(folder.resolve("endless.stan"), PARAMETER + "model { real x = a; while (1) x = sin(x); }");
        Files.writeString(
                folder.resolve("t.csv"),
                "x,y\n" + joined(2_000_000, i -> "text" + i + ",1\n").replace("\n,", "\n"));
        for (String line : List.of("sample wide.stan", "sample endless.stan", "regress t.csv --response y")) {
            assertThat(run(line))
                    .isEqualTo(new CommandLoop.Outcome(
                            Main.FAILED, "error: out of memory. Give Java more, as with ERGODE_JAVA_OPTS=-Xmx16g\n"));
        }
    }

    @Test
    void aRegressionInStanCompilesInAFewTimesTheSizeOfItsData() throws IOException {
        Files.writeString(folder.resolve("none.json"), "{}");
        for (String likelihood :
                List.of("1 ~ bernoulli_logit(X * b);", "for (n in 1:130000) 1 ~ bernoulli_logit(X[n] * b);")) {
            Files.writeString(folder.resolve("long.stan"), """
                    transformed data { matrix[130000, 40] X; for (n in 1:130000) for (k in 1:40) X[n, k] = sin(n + 0.1 * k); }
                    parameters { vector[40] b; }
                    model {""" + likelihood + "}");
            assertThat(run("compile long.stan --data none.json").errors()).isEmpty();
        }
    }

    private static String space(int parameters, String domain) {
        return "{parameters: [" + joined(parameters, i -> "{name: 'x" + i + "', " + domain + "}") + "]";
    }

    private static String joined(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
    }

    private void refusedProgram(String program, String cause) throws IOException {
        refused("sample m.stan", "m.stan", program, cause);
    }

    private void refused(String line, String file, String content, String cause) throws IOException {
        Files.writeString(folder.resolve(file), content);
        refused(line, cause);
    }

    private void refused(String line, String cause) throws IOException {
        CommandLoop.Outcome outcome = run(line);
        assertThat(outcome.errors()).contains(cause);
        assertThat(outcome.status()).as(cause).isEqualTo(Main.BAD_INPUT);
    }

    private CommandLoop.Outcome run(String line) throws IOException {
        return loop.run(List.of(line.split(" ", -1)));
    }
}
