package dev.ergode.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.model.InputException;
import dev.ergode.sampling.Fit;
import dev.ergode.stan.StanModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CmdStanTest {
    private static final StanModel BANANA = StanModel.compile("""
            parameters { real x; real y; }
            model { x ~ normal(1, 1); y ~ normal(x^2, 0.1); }
            generated quantities { real twice = 2 * x; }
            """);

    @TempDir
    Path folder;

    /** An @ stands for the test's folder. */
    private List<String> words(String line) {
        return Stream.of(line.split(" ", -1))
                .map(word -> word.replace("@", folder + "/"))
                .toList();
    }

    private String model(String line) {
        StringWriter out = new StringWriter();
        new Invocation(BANANA, "banana", Call.parse(words(line)), new PrintWriter(out)).run();
        return out.toString();
    }

    private String tool(String line) {
        StringWriter out = new StringWriter();
        assertThat(CmdStan.run(words(line), new PrintWriter(out))).as("%s", out).isZero();
        return out.toString();
    }

    private double last(String file, String column) throws IOException {
        List<List<String>> rows = Files.readAllLines(folder.resolve(file)).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        return Double.parseDouble(rows.getLast().get(rows.getFirst().indexOf(column)));
    }

    @Test
    void onlySeveralChainsReadNumberedFilesAndThenEachNeedsOne() throws IOException {
        Files.writeString(folder.resolve("init.json"), "{\"x\": 5, \"y\": 0}");
        Files.writeString(folder.resolve("init_1.json"), "{\"x\": 1, \"y\": 0}");
        String fixed = "sample algorithm=fixed_param num_samples=4 init=@init.json output file=@out";
        model(fixed);
        assertThat(last("out.csv", "x")).isEqualTo(5);
        assertThatThrownBy(() -> model(fixed + " num_chains=2")).hasMessageContaining("init_2.json");

        Files.writeString(folder.resolve("init_2.json"), "{\"x\": 2, \"y\": 0}");
        model(fixed + " num_chains=2");
        model("generate_quantities num_chains=2 fitted_params=@out.csv output file=@more.csv");
        assertThat(List.of(last("more_1.csv", "twice"), last("more_2.csv", "twice")))
                .containsExactly(2.0, 4.0);
    }

    @Test
    void eachChainStartsFromTheFileOfItsNumber() throws IOException {
        for (int id = 0; id <= 4; id++) {
            Files.writeString(folder.resolve("init_" + id + ".json"), "{\"x\": " + id + ", \"y\": 0}");
        }
        for (int first : new int[] {0, 2}) {
            model(
                    "sample num_chains=3 num_samples=1 num_warmup=0 stepsize=1e-9 max_depth=1 init=@init.json output file=@out.csv id="
                            + first);
            for (int id = first; id < first + 3; id++) {
                assertThat(last("out_" + id + ".csv", "x")).isCloseTo(id, within(1e-6));
            }
        }
    }

    @Test
    void chainsPoolOnlyIfTheirDataIsTheSame() throws IOException {
        StanModel shifted = StanModel.compile("data { real m; } parameters { real x; } model { x ~ normal(m, 1); }");
        List<String> data = List.of("{\"m\": 0}", "{ \"m\": 0.0 }", "{\"m\": 0.01}");
        for (int i = 0; i < data.size(); i++) {
            Files.writeString(folder.resolve("data.json"), data.get(i));
            Call call = Call.parse(
                    words("sample num_samples=9 random seed=" + i + " data file=@data.json output file=@" + i));
            new Invocation(shifted, "shifted", call, new PrintWriter(new StringWriter())).run();
        }
        assertThatThrownBy(() -> Fit.open(folder)).hasMessageContaining("2.csv differ in the setting fingerprint");
        Files.delete(folder.resolve("2.csv"));
        assertThat(Fit.open(folder).draws().chains()).isEqualTo(2);
    }

    @Test
    void theOptimizerStopsAtItsLimitAndSaysSo() throws IOException {
        String call = "optimize init=0 output file=@mode.csv iter=";
        assertThat(model(call + 2)).contains("limit of 2 steps");
        assertThat(last("mode.csv", "x")).isLessThan(0.9);
        assertThat(model(call + 2000)).isEmpty();
        assertThat(last("mode.csv", "x")).isCloseTo(1, within(1e-4));
    }

    @ParameterizedTest
    @CsvSource({
        "sample algorithm=fixed_parm, hmc or fixed_param",
        "sample metric=dense, diag_e or dense_e",
        "sample engine=static, engine=nuts",
        "sample random seed=1.5, whole number",
        "sample adapt save_metric=1, lacks CmdStan's save_metric",
        "optimize algorithm=adam, lbfgs",
        "method=variational algorithm=meanfield grad_samples=2, pathfinder is the nearest"
    })
    void whatWouldBeIgnoredIsRefused(String line, String message) {
        assertThatThrownBy(() -> model(line + " output file=@out.csv"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theToolsSpeakInCmdStansTerms() throws IOException {
        model("sample num_samples=50 max_depth=2 adapt save_metric=0 random seed=1 output file=@out.csv");
        assertThat(tool("diagnose @out.csv"))
                .contains("max_treedepth", "num_chains")
                .doesNotContain("--", "resuming", "no problems")
                .endsWith("Processing complete.\n");
        tool("stansummary -p 0,100 -s 17 --csv_filename @summary.csv @out.csv");
        assertThat(last("summary.csv", "100%"))
                .isEqualTo(Arrays.stream(Fit.open(folder.resolve("out.csv")).draws("twice")[0])
                        .max()
                        .orElseThrow());
    }
}
