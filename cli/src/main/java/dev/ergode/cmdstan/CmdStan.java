package dev.ergode.cmdstan;

import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import dev.ergode.sampling.Fit;
import dev.ergode.stan.StanModel;
import dev.ergode.store.Json;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The programs that a client of CmdStan starts: a model's executable, and the tools in {@code $CMDSTAN/bin}. */
public final class CmdStan {
    /** The release whose arguments and files these follow. Clients choose by it which columns to expect. */
    static final Map<String, Object> VERSION =
            new TreeMap<>(Map.of("stan_version_major", 2, "stan_version_minor", 36, "stan_version_patch", 0));

    private CmdStan() {}

    /** The first word names the program. Returns the exit status. */
    public static int run(List<String> words, PrintWriter out) {
        try {
            dispatch(words, out);
            return 0;
        } catch (InputException | SamplingException | UncheckedIOException e) {
            // CmdStanPy shows only the lines that start so, and takes a status of 2 for a missing file.
            String.valueOf(e.getMessage()).lines().forEach(line -> out.println("Error: " + Words.printable(line)));
            return 1;
        }
    }

    private static void dispatch(List<String> words, PrintWriter out) {
        List<String> rest = words.subList(1, words.size());
        switch (words.getFirst()) {
            case "model" -> {
                InputException.require(!rest.isEmpty(), "name the executable");
                Path file = Path.of(rest.getFirst());
                new Invocation(
                                Executable.read(file),
                                String.valueOf(file.getFileName()),
                                Call.parse(rest.subList(1, rest.size())),
                                out)
                        .run();
            }
            case "stansummary" -> StanSummary.run(rest, out);
            case "diagnose" ->
                out.print(Diagnosis.of(
                        Fit.ofFiles(rest.stream().map(Path::of).toList()).summary()));
            case "stanc" -> out.println(info(rest));
            case "make" ->
                Executable.write(compile(rest), Path.of(rest.getLast().replaceFirst("\\.stan$", "")));
            default ->
                throw new InputException(
                        "CmdStan has no program " + Words.quote(words.getFirst()) + " that Ergode stands in for");
        }
    }

    /** The program is the last word. Of stanc's options only the folders to include from matter. */
    private static StanModel compile(List<String> words) {
        InputException.require(!words.isEmpty(), "name a Stan program");
        Path[] folders = words.stream()
                .filter(word -> word.startsWith("--include-paths="))
                .flatMap(word ->
                        Arrays.stream(word.substring(word.indexOf('=') + 1).split(",", -1)))
                .map(Path::of)
                .toArray(Path[]::new);
        return StanModel.compile(Path.of(words.getLast()), folders);
    }

    private static String info(List<String> words) {
        InputException.require(words.contains("--info"), "of stanc, Ergode has only --info");
        return Json.write(compile(words).outline());
    }
}
