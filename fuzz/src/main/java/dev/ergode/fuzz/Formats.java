package dev.ergode.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.glm.Family;
import dev.ergode.numerics.RandomStream;
import dev.ergode.polytope.Polytope;
import dev.ergode.program.Answers;
import dev.ergode.regression.Predictor;
import dev.ergode.regression.Regression;
import dev.ergode.sampling.Fit;
import dev.ergode.space.Cube;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.study.Observations;
import dev.ergode.study.Study;
import dev.ergode.table.RowReader;
import dev.ergode.table.Table;
import dev.ergode.table.Tabulator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Each target reads one format, and goes on to the first use of what it read. */
final class Formats {
    private static final List<Family> FAMILIES = List.of(Family.values());
    private static final int FIRST_ROWS = 3;
    /** Preparing takes time in the cube of the dimension. */
    private static final int MOST_VARIABLES = 30;

    private Formats() {}

    static Path saved(String name, byte[] input) throws IOException {
        return Files.write(Path.of(name), input);
    }

    static void table(byte[] input) throws IOException {
        Table table = Table.read(saved("input.csv", input));
        Regression.of("y")
                .family(FAMILIES.get(input.length % FAMILIES.size()))
                .dropIncomplete(input.length % 2 == 0)
                .on(table);
    }

    static void stream(byte[] input) throws IOException {
        RowReader reader = RowReader.open(Path.of("input"), new ByteArrayInputStream(input), FIRST_ROWS);
        List<RowReader.Row> rows = new ArrayList<>();
        for (RowReader.Row row = reader.next(); row != null; row = reader.next()) {
            rows.add(row);
        }
        rows.forEach(new Tabulator(reader.header(), null, rows.subList(0, Math.min(FIRST_ROWS, rows.size())))::next);
    }

    static void space(byte[] input) throws IOException {
        Space space = Space.read(saved("input.json", input));
        Cube cube = new Cube(space);
        Point point = cube.point(cube.inequalities().draw(RandomStream.of(1)));
        if (!space.admits(point)) {
            throw new AssertionError(point + " is outside the space that it was drawn from");
        }
    }

    static void polytope(String name, byte[] input) throws IOException {
        Polytope polytope = Polytope.read(saved(name, input));
        if (polytope.names().size() <= MOST_VARIABLES) {
            polytope.prepare(1);
        }
    }

    static void stanCsv(byte[] input) throws IOException {
        Fit.ofFiles(List.of(saved("input.csv", input))).toText(1);
    }

    static void manifest(byte[] input) throws IOException {
        Path run = saved("1-regress-tempered/run.json", input).resolveSibling("");
        Fit.open(run, 1).toText(1);
        Predictor.open(run).predict(Table.read(Path.of("table.csv")), 0.9, 1);
    }

    static void journal(byte[] input) throws IOException {
        Path journal = saved("1-study/study.journal", input);
        try (Study study = Study.open(journal.resolveSibling(""))) {
            study.best();
            study.ask();
            Observations.ofJournal(journal, study.space());
        }
    }

    static void answer(byte[] input) {
        Answers.number(new String(input, UTF_8));
    }
}
