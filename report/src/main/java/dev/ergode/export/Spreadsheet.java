package dev.ergode.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.ergode.draws.Draws;
import dev.ergode.draws.StanCsv;
import dev.ergode.model.Words;
import dev.ergode.sampling.Fit;
import dev.ergode.space.Parameter;
import dev.ergode.store.WholeFile;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plain CSV, in which no text can become a formula. */
final class Spreadsheet {
    private Spreadsheet() {}

    static void write(Fit fit, Path file) {
        Draws draws = fit.draws();
        int first = draws.firstVariable();
        List<String> place = List.of("chain__", "draw__");
        List<String> statistics = draws.columns().subList(0, first).stream()
                .map(Spreadsheet::asText)
                .toList();
        List<String> own = Stream.concat(place.stream(), statistics.stream()).toList();
        table(file, out -> {
            out.writeRecord(Stream.of(place, headings(fit.labels(), own), statistics)
                    .flatMap(List::stream)
                    .toList());
            for (int chain = 0; chain < draws.chains(); chain++) {
                String number = draws.chainNumbers().get(chain).toString();
                draws.forEachRow(chain, (row, draw) -> {
                    String[] cells = new String[row.length + 2];
                    cells[0] = number;
                    cells[1] = Integer.toString(draw + 1);
                    for (int i = 0; i < row.length; i++) {
                        cells[i + 2] = asNumber(row[(i + first) % row.length]);
                    }
                    out.writeRecord(cells);
                });
            }
        });
    }

    static void write(Study study, Path file) {
        List<Trial> trials = study.trials();
        List<String> names = Stream.concat(
                        study.space().parameters().stream().map(Parameter::name),
                        trials.stream().flatMap(trial -> trial.point().values().keySet().stream()))
                .distinct()
                .toList();
        List<String> own = List.of("trial", "state", "value", "seconds", "cause");
        table(file, out -> {
            out.writeRecord(
                    Stream.concat(own.stream(), headings(names, own).stream()).toList());
            for (Trial trial : trials) {
                Stream<Object> facts =
                        Stream.of(trial.number(), trial.state(), trial.value(), trial.seconds(), trial.cause());
                out.writeRecord(Stream.concat(
                                facts,
                                names.stream()
                                        .map(name -> trial.point().values().getOrDefault(name, "")))
                        .map(cell -> cell instanceof Double number
                                ? asNumber(number)
                                : cell instanceof Number ? cell.toString() : asText(cell.toString()))
                        .toList());
            }
        });
    }

    /** The user's names, of which none may repeat one of the table's own, or another. */
    private static List<String> headings(List<String> names, List<String> own) {
        Set<String> taken = new HashSet<>(own);
        List<String> headings = new ArrayList<>();
        for (String name : names) {
            String heading = asText(name);
            while (!taken.add(heading)) {
                heading = "params_" + heading;
            }
            headings.add(heading);
        }
        return headings;
    }

    private static void table(Path file, Consumer<CsvWriter> rows) {
        WholeFile.replace(file, unfinished -> {
            try (CsvWriter out = CsvWriter.builder().build(unfinished)) {
                rows.accept(out);
            }
        });
    }

    /** A spreadsheet takes a cell that starts with one of these for a formula, and one that starts with an apostrophe for text. */
    private static String asText(String text) {
        String visible = text.stripLeading();
        boolean formula = !visible.isEmpty() && "=+-@\uff1d\uff0b\uff0d\uff20".indexOf(visible.charAt(0)) >= 0;
        // Where a spreadsheet splits at semicolons or tabs, a cell could also start after one.
        return (formula ? "'" : "") + Words.printable(text).replaceAll(";(?=\\s*[-=+@])", ";'");
    }

    private static String asNumber(double value) {
        return Double.isNaN(value) ? "" : StanCsv.number(value);
    }
}
