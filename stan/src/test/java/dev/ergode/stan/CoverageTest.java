package dev.ergode.stan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergode.stan.check.Absent;
import dev.ergode.stan.check.HigherOrder;
import dev.ergode.stan.library.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The table in the docs is made from the library, and everything in it has a test. */
class CoverageTest {
    private static final Path PAGE = Path.of("../docs/stan-functions.md");
    private static final List<String> ENDINGS = List.of("_lpdf", "_lpmf", "_lcdf", "_lccdf", "_rng");

    private static List<String> names() {
        return Library.names().stream()
                .filter(name -> !Library.isHidden(name))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    @Test
    void everyFunctionIsComparedWithAnIndependentAnswer() {
        String cases = Stream.concat(
                        Programs.files("functions", ".txt").stream(), Programs.files("programs", ".stan").stream())
                .map(Programs::read)
                .collect(Collectors.joining("\n"));
        String generators = Stream.concat(
                        Stream.concat(GeneratorsTest.CONTINUOUS.stream(), GeneratorsTest.DISCRETE.stream())
                                .map(call -> call.replaceFirst("\\(", "_rng(")),
                        GeneratorsTest.OTHERS.stream())
                .collect(Collectors.joining("\n"));
        Set<String> called = Pattern.compile("(\\w+)\\(")
                .matcher(cases + "\n" + generators)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
        // A declaration calls a _jacobian function, whose values are those of its _constrain.
        assertThat(Stream.concat(names().stream(), HigherOrder.NAMES.stream())
                        .map(name -> name.replace("_jacobian", "_constrain")))
                // Stan has no log CDFs for this one, so LanguageTest and GeneratorsTest have them.
                .filteredOn(name -> !called.contains(name) && !name.matches("loglogistic_lc?cdf"))
                .isEmpty();
    }

    /** To write the page anew, run this with -Dergode.writeDocs=true. */
    @Test
    void theDocsListWhatTheLibraryHas() throws IOException {
        if (Boolean.getBoolean("ergode.writeDocs")) {
            Files.writeString(PAGE, page());
        }
        assertThat(Programs.read(PAGE)).isEqualTo(page());
    }

    private static String page() {
        StringBuilder page = new StringBuilder("""
                # Stan's functions in Ergode

                `CoverageTest` writes this page from the library. The signatures are those of the Stan 2.39 functions reference.

                ## Distributions

                A density also has its `_lupdf` or `_lupmf` form, and a `_lcdf` its `_cdf`.

                | Distribution | Functions |
                | --- | --- |
                """);
        Map<String, List<String>> distributions = new TreeMap<>();
        for (String ending : ENDINGS) {
            names().stream()
                    .filter(name -> name.endsWith(ending))
                    .forEach(name -> distributions
                            .computeIfAbsent(name.substring(0, name.length() - ending.length()), _ -> new ArrayList<>())
                            .add(ending));
        }
        distributions.forEach(
                (name, endings) -> page.append("| `" + name + "` | " + listed(endings.stream()) + " |\n"));
        page.append(
                "\n## Other functions\n\nA `_jacobian` function also has its `_constrain` form.\n\n| Kind | Functions |\n| --- | --- |\n");
        for (String file : Library.FILES) {
            String functions = listed(names().stream()
                    .filter(name -> ENDINGS.stream().noneMatch(name::endsWith))
                    .filter(name -> Library.find(name).stream()
                            .anyMatch(function -> function.span().source.name.equals(file))));
            page.append(functions.isEmpty() ? "" : "| " + file + " | " + functions + " |\n");
        }
        page.append("| of functions | " + listed(HigherOrder.NAMES.stream()) + " |\n");
        return page
                + "\n## Absent\n\nThese are refused by name: complex numbers, `laplace_marginal` and `laplace_latent` in all their forms, "
                + "`wiener_lpdf` with more than five parameters, and " + listed(Absent.NAMES.stream()) + ".\n";
    }

    private static String listed(Stream<String> names) {
        return names.map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    }
}
