package dev.ergode.regression;

import dev.ergode.model.InputException;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import dev.ergode.table.DecimalMark;
import dev.ergode.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What a run records of its regression, and the way back from that to its table. */
final class Provenance {
    private Provenance() {}

    static Map<String, Object> describe(Terms terms, Options options) {
        Map<String, Object> description = new LinkedHashMap<>();
        description.put("kind", Regression.KIND);
        description.putAll(options.toJson());
        description.put("data", describe(terms.data.table.source(), terms.data.rows.length));
        description.put("terms", terms.encodings.stream().map(Encoding::toJson).toList());
        return description;
    }

    private static Map<String, Object> describe(Table.Source source, int rows) {
        Map<String, Object> fields = new LinkedHashMap<>();
        // The rows of a stream or a cluster have no file to go back to.
        if (!source.crc32c().isEmpty()) {
            fields.put("path", source.path().toAbsolutePath().toString());
            fields.put("path_as_given", source.path().toString());
        }
        fields.put("crc32c", source.crc32c());
        fields.put("rows", rows);
        fields.put("decimal_commas", source.usesDecimalComma());
        DecimalMark mark = source.decimalMark();
        if (mark != null) {
            fields.put("decimal", mark.name().toLowerCase(Locale.ROOT));
        }
        return fields;
    }

    static Path storedFile(Path run) {
        Json data = storedModel(run).get("data");
        requireWhole(data, run.toString());
        return Stream.of(
                        RunFolder.checkpoints(run).resolve(Regression.KEPT_TABLE),
                        Path.of(data.get("path").text()),
                        Path.of(data.get("path_as_given").text()))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new InputException("the table that " + run + " was sampled from is not at "
                        + data.get("path").text() + "; say where it is with --data"));
    }

    private static void requireWhole(Json data, String run) {
        InputException.require(
                !data.get("crc32c").text().isEmpty(),
                run + " took its rows from a stream or a cluster, and this needs a run of regress on one whole file");
    }

    static Table table(Json model, Path file, String run) {
        requireWhole(model.get("data"), run);
        Json mark = model.get("data").get("decimal");
        Table table = Table.read(file, mark.isPresent() ? mark.choice(DecimalMark.class) : null);
        InputException.require(
                table.source().crc32c().equals(model.get("data").get("crc32c").text()),
                file + " has changed since " + run
                        + " was sampled from it. Give the original with --data, or start a new run");
        return table;
    }

    static Json storedModel(Path run) {
        Json model = RunFolder.factsOfDraws(run).get("model");
        InputException.require(
                model.get("kind").isPresent() && model.get("kind").text().equals(Regression.KIND),
                run + " is not a regression, but a run of a Stan program or of a potential given from Java");
        return model;
    }
}
