package dev.ergode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.cli.Option;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every command works on paths with spaces and accents, and answers a wrong word with a message. */
@Tag("slow")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MistakesTest {
    private static final String SHORT = " --chains 1 --draws 30 --warmup 30 --seed 1";
    /** In an order in which each succeeds. An @ stands for the awkward start of a name, and NEW for a name that is unused. */
    private static final List<String> LINES = List.of(
            "regress @t.csv --response y --output @regression" + SHORT,
            "regress @t.csv --response y --online --output NEW",
            "predict @regression @t.csv",
            "sample @m.stan --data @d.json --init @d.json --output @draws" + SHORT,
            "mode @m.stan --data @d.json --output NEW",
            "laplace @m.stan --data @d.json --draws 30 --output NEW",
            "pathfinder @m.stan --data @d.json --draws 30 --output NEW",
            "generate @m.stan @draws --output NEW",
            "compile @m.stan --executable NEW",
            "optimize @s.json --budget 2 --output @study -- echo {x}",
            "infer @s.json --budget 20 --draws 100 --output NEW -- echo {x}",
            "import @asked @t.csv --value y --space @s.json",
            "ask @asked",
            "tell @asked 4 1.5",
            "serve @asked",
            "amend @asked @s.json",
            "retract @asked 1",
            "polytope sample @p.json --output NEW" + SHORT,
            "polytope volume @p.json --error 0.3 --output NEW",
            "resume @regression --draws 40",
            "resume @study --budget 3",
            "summary @regression",
            "report @draws --to NEW",
            "loo @draws",
            "export @draws --format arviz --to NEW",
            "cmdstan make @m.stan");

    private static final List<String> WRONG_VALUES = List.of("", "-1", "nan", "absent/x");
    private static final List<String> WRONG_PLACES = List.of(
            "", "absent", "folder", "binary", "empty", "binary/x", "@t.csv", "@d.json", "@regression", "@asked");

    @TempDir
    Path folder;

    private int outputs;

    @Test
    void noMistakeEndsInAStackTrace() throws IOException {
        try (CommandLoop loop = new CommandLoop(folder, 256)) {
            writeInputs(loop);
            for (String line : LINES) {
                CommandLoop.Outcome outcome = loop.run(spelt(words(line)));
                assertThat(outcome.status())
                        .as("%s: %s", line, outcome.errors())
                        .isZero();
            }
            for (String line : LINES) {
                for (List<String> mistake : mistakes(words(line))) {
                    CommandLoop.Outcome outcome = loop.run(spelt(mistake));
                    assertThat(outcome.status())
                            .as("%s: %s", mistake, outcome.errors())
                            .isBetween(Main.DONE, Main.BAD_INPUT);
                    assertThat(outcome.errors()).as("%s", mistake).doesNotContain("Exception", "java.", ": null");
                    if (outcome.status() != Main.DONE) {
                        assertThat(outcome.errors()).as("%s", mistake).containsIgnoringCase("error: ");
                    }
                }
            }
        }
    }

    private void writeInputs(CommandLoop loop) throws IOException {
        Files.createDirectory(folder.resolve("folder"));
        Files.write(folder.resolve("binary"), new byte[] {'P', 'K', 3, 4, 20, 0, -1, '\n', -1});
        Files.createFile(folder.resolve("empty"));
        write(loop, "t.csv", "x,y\n0.5,1\n1.5,0\n-2,0\n0.25,1\n");
        write(loop, "d.json", "{\"n\": 1, \"a\": 0.5}");
        write(loop, "s.json", "{\"parameters\": [{\"name\": \"x\", \"low\": -3, \"high\": 3}]}");
        write(loop, "p.json", "{\"lower\": 0, \"upper\": [1, 2]}");
        write(
                loop,
                "m.stan",
                "data { int n; } parameters { real a; } model { a ~ normal(0, n); } generated quantities { vector[2] log_lik = [a, -a]'; }");
    }

    private void write(CommandLoop loop, String name, String content) throws IOException {
        Files.writeString(folder.resolve(name), content);
        loop.run(spelt(List.of(CommandLoop.COPY, name, "@" + name)));
    }

    /** The line with each operand wrong in turn, and then each option that the command has. */
    private static List<List<String>> mistakes(List<String> words) {
        List<List<String>> mistakes = new ArrayList<>();
        int end = 1;
        for (; end < words.size() && !words.get(end).startsWith("--"); end++) {
            mistakes.add(words.subList(0, end));
            for (String place : WRONG_PLACES) {
                mistakes.add(new ArrayList<>(words));
                mistakes.getLast().set(end, place);
            }
        }
        for (Option option : Main.options(Main.command(words.getFirst()))) {
            List<String> values = !option.hasArg()
                    ? List.of()
                    : option.getArgName().matches(".*(FILE|json).*") ? WRONG_PLACES : WRONG_VALUES;
            for (String value : values) {
                List<String> mistake = new ArrayList<>(words);
                if (!words.contains("--" + option.getLongOpt())) {
                    mistake.addAll(end, List.of("--" + option.getLongOpt(), value));
                }
                mistake.set(mistake.indexOf("--" + option.getLongOpt()) + 1, value);
                // A file to write would replace an input.
                if (!List.of("to", "executable").contains(option.getLongOpt()) || !value.startsWith("@")) {
                    mistakes.add(mistake);
                }
            }
        }
        return mistakes;
    }

    private static List<String> words(String line) {
        return Arrays.asList(line.split(" ", -1));
    }

    private List<String> spelt(List<String> words) {
        return words.stream()
                .map(word -> word.replace("NEW", "@" + outputs++).replace("@", "d\u00e9j\u00e0 l'\u00e9t\u00e9 "))
                .toList();
    }
}
