package dev.ergode.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.model.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "fr-FR", "de-CH", "sv-SE"})
    void numbersReadBackAsEachLocaleWritesThem(String locale) throws IOException {
        DecimalFormat format =
                new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.forLanguageTag(locale)));
        double[] values = new Random(1)
                .ints(500)
                .mapToDouble(n -> n % 1_000_000_000 / 100.0)
                .toArray();
        values[0] = 1234;
        String rows = IntStream.range(0, values.length)
                .mapToObj(i -> format.format(values[i]) + ";" + i)
                .collect(Collectors.joining("\n"));
        assertThat(numbers(read("x;i\n" + rows, null), "x")).containsExactly(values);
    }

    @Test
    void aNumberThatCouldBeThousandsNeedsEvidenceOrAnOption() throws IOException {
        Table doubtful = read("x;y\n1,234;0\n5,678;1\n", null);
        assertThatThrownBy(() -> doubtful.requireReadable(doubtful.column("x"), false))
                .hasMessageContainingAll("line 2, column \"x\"", "\"1,234\"", "--decimal");
        assertThat(numbers(read("x;y\n1,234;0\n", DecimalMark.COMMA), "x")).containsExactly(1.234);
        assertThat(numbers(read("x;y\n1,234;0\n", DecimalMark.POINT), "x")).containsExactly(1234);
        assertThat(numbers(read("x;y\n1.234;0,5\n", null), "x")).containsExactly(1234);
        assertThat(numbers(read("x,y\n1.234,0\n", null), "x")).containsExactly(1.234);
    }

    @Test
    void everyNumberWithThreeDecimalsIsReadExactlyUnderEitherMark() throws IOException {
        int[] thousands =
                IntStream.range(1000, 1_000_000).filter(n -> n % 37 == 0).toArray();
        String rows = IntStream.of(thousands)
                .mapToObj(n -> "-" + n / 1000 + "."
                        + Integer.toString(n).substring(Integer.toString(n).length() - 3) + ";0\n")
                .collect(Collectors.joining("", "x;y\n", ""));
        assertThat(numbers(read(rows + "1,5;0\n", null), "x"))
                .startsWith(IntStream.of(thousands).mapToDouble(n -> -n).toArray());
        assertThat(numbers(read(rows + "1.5;0\n", null), "x"))
                .startsWith(
                        IntStream.of(thousands).mapToDouble(n -> -n / 1000.0).toArray());
    }

    @Test
    void anExponentOrAnotherGroupingShowsTheMark() throws IOException {
        assertThat(numbers(read("x;y\n1,234E+03;0\n2,500;1\n", null), "x")).containsExactly(1234, 2.5);
        assertThat(numbers(read("x;y\n1 234,567;0\n2,500;1\n", null), "x")).containsExactly(1234.567, 2.5);
    }

    @Test
    void whatIsNoTableOfOursIsRefusedWithTheCause() {
        assertThatThrownBy(() -> read("PK\3\4\24\0\6\0", null)).hasMessageContaining("not a table in plain text");
        assertThatThrownBy(() -> read("\"x\" \"y\"\n1 2\n", null)).hasMessageContaining("not a space");
        for (String json : List.of("{\"x\":{\"0\":1}}", "[\n {\n  \"x\": 1,\n  \"y\": 2\n }\n]")) {
            assertThatThrownBy(() -> read(json, null)).hasMessageContaining("is JSON, but a table is CSV");
        }
        assertThatThrownBy(() -> read("x y\n1 2\n", null).column("y")).hasMessageContaining("not a space");
    }

    @Test
    void equalHeadingsAreNumberedHoweverMany() throws IOException {
        Table table = read("x (3)," + "x,".repeat(30_000) + "y\n" + "1,".repeat(30_001) + "1\n", null);
        assertThat(table.columns().stream().map(Column::name))
                .startsWith("x (3)", "x", "x (2)", "x (4)")
                .endsWith("x (30001)", "y");
    }

    @Test
    void whatOnlyJavaReadsAsANumberIsText() throws IOException {
        Column column =
                read("x,y\n1d,0\n0x1p3,0\nInfinity,0\n1e999,0\n1-2,0\n", null).column("x");
        assertThat(IntStream.range(0, 5)).noneMatch(column::isNumber);
    }

    @Test
    void linesAreCountedThroughTitlesEmptyRowsAndQuotedLineBreaks() throws IOException {
        Table table = read("Trial, spring\n\nnote,x,y\n\"two\nlines\",1,2\n,,\nplain,3,4\n", null);
        assertThat(List.of(table.line(0), table.line(1))).containsExactly(4, 7);
        assertThat(table.notes().toString()).contains("title: line 1", "empty rows, the first on line 6");
    }

    @Test
    void aFirstColumnWithNoHeadingIsPassedOverOnlyIfItHoldsLabels() throws IOException {
        assertThat(read(",x\n7,1\nb,2\n3,3\na,4\n", null).columns()).hasSize(1);
        for (String labels : List.of("7,1\n3,2\n7,3\n", "a,1\n3,2\na,3\n", "1,1\n2.5,2\n", "1,1\nNA,2\n")) {
            assertThatThrownBy(() -> read(",x\n" + labels, null)).hasMessageContaining("values but no heading");
        }
    }

    @Test
    void aHeaderUnderATitleMayHoldNumbers() throws IOException {
        assertThat(numbers(read("Sales\nage,2019,y\n1,2,3\n4,5,6\n", null), "2019"))
                .containsExactly(2, 5);
    }

    @Test
    void aRowOfSumsIsRefusedInAnyLanguage() {
        assertThatThrownBy(() -> read("name,x,y\n" + "a,1,2.5\n".repeat(10) + "Summe,10,25\n", null))
                .hasMessageContainingAll("line 12", "row of totals");
    }

    @Test
    void anExactNameWinsAndALooseOneMustBeUnique() throws IOException {
        Table table = read("Age,AGE,Body Mass,x,x\n1,2,3,4,5\n", null);
        assertThat(numbers(table, "AGE")).containsExactly(2);
        assertThat(numbers(table, "body_mass")).containsExactly(3);
        assertThat(numbers(table, "x (2)")).containsExactly(5);
        assertThatThrownBy(() -> table.column("age")).hasMessageContaining("could mean \"Age\" and \"AGE\"");
        assertThatThrownBy(() -> table.column("body")).hasMessageContaining("the nearest: \"Body Mass\"");
    }

    @Test
    void columnsPastTheLimitAreRefused() throws IOException {
        assertThat(read(wide(Csv.MAX_COLUMNS), null).columns()).hasSize(Csv.MAX_COLUMNS);
        assertThatThrownBy(() -> read(wide(Csv.MAX_COLUMNS + 1), null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("more than 100000 columns");
    }

    @Property(seed = "1", tries = 1500)
    void anyTextGivesAWholeTableOrAMessageThatNamesTheFile(
            @ForAll @Chars({'a', '1', '0', '.', ',', ';', '\t', ' ', '"', '\n', '\r', '-', 'e'}) @StringLength(max = 40)
                    String text)
            throws IOException {
        try {
            Table table = read(text, null);
            for (Column column : table.columns()) {
                assertThat(column.text(table.rows() - 1)).isNotNull();
            }
        } catch (InputException e) {
            assertThat(e.getMessage()).contains(".csv");
        }
    }

    /** Lines that end in a bare carriage return all go to the CSV parser. */
    @Property(seed = "1", tries = 3000)
    void plainLinesAreReadAsTheCsvParserReadsThem(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String[] pieces = "0|1|7|25|300|1234567|.|.|,|-|+|e|E| |\t|\"|\"a;b\"|\"1\"|é|\u2212".split("\\|", -1);
        String separator = List.of(",", ";", "\t").get(random.nextInt(3));
        StringBuilder text =
                new StringBuilder(random.nextBoolean() ? "\ufeff" : "").append("\"x\"" + separator + "y\n");
        for (int cell = 0; cell < 8; cell++) {
            random.ints(random.nextInt(5), 0, random.nextInt(4) == 0 ? pieces.length : 8)
                    .forEach(piece -> text.append(pieces[piece]));
            text.append(cell % 2 == 0 ? separator : random.nextInt(8) == 0 ? "\n\n" : "\n");
        }
        String expected = outcome(text.toString().replace('\n', '\r'));
        assertThat(outcome(text.toString())).as(text.toString()).isEqualTo(expected);
        assertThat(outcome(text.toString().replace("\n", "\r\n"))).isEqualTo(expected);
    }

    @Test
    void aLongTableIsReadExactlyBeforeAndAfterItsFirstAwkwardCell() throws IOException {
        Random random = new Random(1);
        List<String> cells = IntStream.range(0, 60_000)
                .mapToObj(i -> String.format(
                        Locale.ROOT,
                        "%." + i % 19 + (i % 7 == 0 ? "e" : "f"),
                        random.nextGaussian() * Math.pow(10, i % 5)))
                .toList();
        String rows = IntStream.range(0, cells.size())
                .mapToObj(i -> cells.get(i) + (i == 50_000 ? ",\"two\nlines\"" : ",a"))
                .collect(Collectors.joining("\n", "x,note\n", ""));
        Table table = read(rows, null);
        assertThat(numbers(table, "x"))
                .isEqualTo(cells.stream().mapToDouble(Double::parseDouble).toArray());
        assertThat(List.of(table.line(49_999), table.line(59_999))).containsExactly(50_001, 60_002);
    }

    private static String outcome(String text) throws IOException {
        StringBuilder all = new StringBuilder();
        try {
            Table table = read(text, null);
            for (Column column : table.columns()) {
                table.requireReadable(column, true);
                for (int row = 0; row < table.rows(); row++) {
                    all.append(List.of(table.line(row), column.number(row), column.text(row)));
                    all.append(column.areSpeltAlike(0, row));
                }
            }
            all.append(table.notes());
        } catch (InputException e) {
            all.append(e.getMessage().replaceFirst(".*\\.csv", ""));
        }
        return all.toString().replaceAll("[\r\n ]+", " ");
    }

    private static String wide(int columns) {
        return IntStream.range(0, columns).mapToObj(i -> "c" + i).collect(Collectors.joining(",")) + "\n"
                + "1,".repeat(columns - 1) + "1\n";
    }

    private static double[] numbers(Table table, String name) {
        return IntStream.range(0, table.rows())
                .mapToDouble(table.column(name)::number)
                .toArray();
    }

    private static Table read(String text, DecimalMark mark) throws IOException {
        Path file = Files.writeString(Files.createTempFile("table", ".csv"), text);
        try {
            return Table.read(file, mark);
        } finally {
            Files.delete(file);
        }
    }
}
