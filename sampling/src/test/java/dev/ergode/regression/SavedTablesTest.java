package dev.ergode.regression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ergode.glm.Family;
import dev.ergode.model.InputException;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Targets;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table as people save it gives the clean file's draws, or a message with the place and the cause. */
class SavedTablesTest {
    private static final String CLEAN = """
            age,dose,site,cured
            50,0.5,east,1
            61,1.25,west,0
            43,-2.5,east,0
            70,1.125,north,1
            38,1000.5,west,1
            """;
    private static final Regression REGRESSION = Regression.of("cured");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> variantsGiveTheCleanFilesDraws() {
        String semicolons = CLEAN.replace(',', ';').replace('.', ',');
        return Stream.of(
                        Map.entry("byte-order mark", "\ufeff" + CLEAN),
                        Map.entry("CRLF", CLEAN.replace("\n", "\r\n")),
                        Map.entry("CR", CLEAN.replace('\n', '\r')),
                        Map.entry("no last line end", CLEAN.strip()),
                        Map.entry("semicolons and decimal commas", semicolons),
                        Map.entry("thousands", semicolons.replace("1000,5", "1.000,5")),
                        Map.entry("Excel's separator line", "sep=;\n" + semicolons),
                        Map.entry("tabs", CLEAN.replace(',', '\t')),
                        Map.entry("tabs and decimal commas", semicolons.replace(';', '\t')),
                        Map.entry(
                                "quoted decimal commas",
                                semicolons.replaceAll("[^;\n]+", "\"$0\"").replace(';', ',')),
                        Map.entry("stray spaces", CLEAN.replace(",", " ,\u00a0").replace("\n", "  \n ")),
                        Map.entry("spaces round quotes", CLEAN.replace("west", " \"west\" ")),
                        Map.entry("empty rows", "\n" + CLEAN.replace("\n", "\n\n,,,\n \n")),
                        Map.entry("empty columns", CLEAN.replaceAll("(?m)^.+$", ",$0,,")),
                        Map.entry("upper case", CLEAN.toUpperCase(Locale.ROOT)),
                        Map.entry("yes and no", CLEAN.replace(",1\n", ",Yes\n").replace(",0\n", ",no\n")),
                        Map.entry(
                                "true and false",
                                CLEAN.replace(",1\n", ",TRUE\n").replace(",0\n", ",FALSE\n")),
                        Map.entry("title", "Trial 7, spring\n\n" + CLEAN),
                        Map.entry("padded title", "Trial 7;;;\n;;;\n" + semicolons),
                        Map.entry("pandas index", indexed("")),
                        Map.entry("pandas index saved again", indexed("Unnamed: 0")),
                        Map.entry("R row names", indexed("").replaceAll("(?m)^\\d*", "\"$0\"")))
                .map(variant -> dynamicTest(
                        variant.getKey(),
                        () -> assertThat(draws(REGRESSION, write(variant.getValue())))
                                .isDeepEqualTo(draws(REGRESSION, write(CLEAN)))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            61,1.25,west,0 | 61,,west,0           | line 3, column "dose": the value is missing
            61,1.25,west,0 | 61,1.25,NA,0         | line 3, column "site": the value is missing ("NA")
            61,1.25,west,0 | 61,1.25,west,        | line 3, column "cured": the value is missing
            61,1.25,west,0 | 61,1.25,west         | line 3: the row has 3 cells, but the header on line 1 has 4; it ends before column "cured"
            61,1.25,west,0 | 61,1,25,west,0       | line 3: the row has 5 cells, but the header on line 1 has 4; column 5 has no heading
            61,1.25,west,0 | 61,1.25 mg,west,0    | line 3, column "dose": "1.25 mg" is not a number
            61,1.25,west,0 | 61,1.25,7,0          | line 3, column "site": "7" is a number among text
            61,1.25,west,0 | 61,1.25,East,0       | line 3, column "site": "East" looks like another spelling of "east"
            61,1.25,west,0 | 61,1.25,west,2       | line 3, column "cured": a logistic response is 0 or 1
            61,1.25,west,0 | 61,1.25,"west,0      | line 3 is not valid CSV
            1000.5,west    | 1000.5,Total         | line 6, column "site": "Total" looks like a row of totals
            age,dose,site  | age,,site            | line 1, column 2: the column has values but no heading
            age,dose,site  | dose,site            | line 2: the row has 4 cells, but the header on line 1 has 3
            age,dose,site  | cured,dose,site      | two columns called "cured"
            cured          | cure                 | no column called "cured"; the nearest: "cure"
            """)
    void aFaultIsRefusedWithItsPlaceAndCause(String good, String bad, String message) throws IOException {
        assertRefused(REGRESSION, write(CLEAN.replace(good, bad)), message);
    }

    @Test
    void textThatIsNotCategoriesIsRefused() throws IOException {
        assertRefused(REGRESSION, write(CLEAN.replaceAll("(?m)^\\d+", "\\$$0")), "\"$50\" is not a plain number");
        assertRefused(REGRESSION, write(CLEAN.replaceAll("(?m)^\\d+", "19$0-01-02")), "turn dates into numbers");
        String people = IntStream.range(0, 20)
                .mapToObj(i -> "p" + i + "," + i % 2 + "\n")
                .collect(Collectors.joining());
        assertRefused(REGRESSION, write("who,cured\n" + people), "probably an identifier");
    }

    @Test
    void distinctLevelsAreNeverMerged() throws IOException {
        assertThat(REGRESSION
                        .on(Table.read(write("kind,arm,sign,cured\nF,T1,+,0\nN,T2,-,1\nT,T1,-,1\n")))
                        .labels())
                .containsExactly("intercept", "kind=N", "kind=T", "arm=T2", "sign=-");
        assertRefused(
                REGRESSION, write("x,cured\n1,F\n2,T\n3,N\n"), "line 4, column \"cured\": a logistic response is");
        assertRefused(
                REGRESSION.categorical("code"),
                write("code,cured\n250.1,0\n250.10,1\n"),
                "line 3, column \"code\": read as a number");
        assertRefused(
                REGRESSION.categorical("code"),
                write("code,cured\n12345678901234567,0\n12345678901234568,1\n"),
                "over 15 digits");
    }

    @Test
    void naIsALevelOnlyWhereDeclaredAndNotDropped() throws IOException {
        Table table = Table.read(write("cyl,cured\n4,0\n6,1\nNA,1\n"));
        assertThat(REGRESSION.categorical("cyl").on(table).notes())
                .singleElement()
                .asString()
                .contains("NA is a level");
        assertThat(REGRESSION.categorical("cyl").dropIncomplete(true).on(table).labels())
                .containsExactly("intercept", "cyl=6");
    }

    @Test
    void aCountMustBeWhole() throws IOException {
        assertRefused(
                Regression.of("dose").family(Family.POISSON),
                write(CLEAN),
                "line 2, column \"dose\": a Poisson response is a whole number");
    }

    @Test
    void utf16IsReadAndOtherEncodingsAreNamed() throws IOException {
        assertThat(draws(REGRESSION, Files.writeString(folder.resolve("wide.csv"), CLEAN, UTF_16)))
                .isDeepEqualTo(draws(REGRESSION, write(CLEAN)));
        assertRefused(
                REGRESSION,
                Files.writeString(folder.resolve("latin.csv"), CLEAN.replace("west", "süd"), ISO_8859_1),
                "is not UTF-8");
    }

    @Test
    void otherLabelsForTheResponseNeedAPositiveOne() throws IOException {
        double[][][] expected = draws(REGRESSION, write(CLEAN));
        Path words = write(CLEAN.replace(",1\n", ",well\n").replace(",0\n", ",ill\n"));
        assertRefused(REGRESSION, words, "--positive");
        assertRefused(REGRESSION.positive("wel"), words, "there are \"well\" and \"ill\"");
        assertThat(draws(REGRESSION.positive("Well"), words)).isDeepEqualTo(expected);
        assertThat(draws(
                        REGRESSION.positive("2.0"),
                        write(CLEAN.replace(",1\n", ",2.0\n").replace(",0\n", ",1.0\n"))))
                .isDeepEqualTo(expected);
    }

    @Test
    void incompleteRowsAreDroppedOnlyOnRequestAndNamed() throws IOException {
        double[][][] expected = draws(REGRESSION, write(CLEAN));
        Path gappy = write(CLEAN + "44,NA,south,1\n45,1,east,\n");
        Regression dropping = REGRESSION.dropIncomplete(true);
        assertThat(draws(dropping, gappy)).isDeepEqualTo(expected);
        assertThat(dropping.on(Table.read(gappy)).notes())
                .containsExactly("left out 2 of 7 rows for a missing value: lines 7 and 8");
    }

    private static String indexed(String heading) {
        List<String> lines = CLEAN.lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> (i == 0 ? heading : i) + "," + lines.get(i) + "\n")
                .collect(Collectors.joining());
    }

    private static void assertRefused(Regression regression, Path file, String message) {
        assertThatThrownBy(() -> regression.on(Table.read(file)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private static double[][][] draws(Regression regression, Path file) {
        return Targets.everything(
                Sampler.nuts().seed(1).chains(1).warmup(10).draws(5).sample(regression.on(Table.read(file))));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("table.csv"), text);
    }
}
