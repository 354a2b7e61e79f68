package dev.ergode.stan;

import dev.ergode.model.InputException;
import dev.ergode.stan.syntax.Source;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What {@code run.json} keeps of a Stan program: its whole text, and where its data is. */
public final class StoredModel {
    /** The {@code kind} in its description. */
    public static final String KIND = "stan";

    private StoredModel() {}

    static Map<String, Object> describe(Specialised program, boolean jacobian) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("kind", KIND);
        fields.putAll(sources(program.model));
        Path file = program.data.file;
        if (file != null) {
            fields.put(
                    "data",
                    new TreeMap<>(Map.of("path", file.toAbsolutePath().toString(), "path_as_given", file.toString())));
        }
        fields.put("seed", program.seed);
        fields.put("jacobian", jacobian);
        return fields;
    }

    /** A program's whole text, for {@link #program}. */
    public static Map<String, Object> sources(StanModel model) {
        return Map.of(
                "sources",
                model.sources.stream()
                        .map(source -> new TreeMap<>(Map.of("name", source.name, "text", source.text)))
                        .toList());
    }

    public static StanModel program(Json stored) {
        List<Source> sources = stored.get("sources").items().stream()
                .map(source ->
                        new Source(source.get("name").text(), source.get("text").text(), false))
                .toList();
        if (sources.isEmpty()) {
            throw stored.error("has lost its program");
        }
        return StanModel.compile(sources.getFirst(), StanModel.replaying(sources));
    }

    /** From a posterior's description, and its data. */
    public static StanPosterior rebuild(Json description, StanData data) {
        return new StanPosterior(
                        new Specialised(
                                program(description),
                                data,
                                description.get("seed").longInteger()),
                        description.get("jacobian").flag())
                .compiled();
    }

    public static boolean isIn(Path run) {
        if (!RunFolder.hasManifest(run)) {
            return false;
        }
        Json kind = stored(run).get("kind");
        return kind.isPresent() && kind.text().equals(KIND);
    }

    private static Json stored(Path run) {
        return RunFolder.manifest(run, "draws").get("model");
    }

    /** The posterior of a stored run, for resuming it. The data is looked for where it was, and must be unchanged. */
    public static StanPosterior reopen(Path run) {
        return reopen(run, data(run));
    }

    /** The same, for data that has moved or that came from Java. */
    public static StanPosterior reopen(Path run, StanData data) {
        InputException.require(isIn(run), run + " is not a run of a Stan program");
        return rebuild(stored(run), data);
    }

    /** The seed of a stored run's transformed data. */
    public static long seed(Path run) {
        return stored(run).get("seed").longInteger();
    }

    /** The data file of a stored run, read from where it was. */
    public static StanData data(Path run) {
        Json data = stored(run).get("data");
        if (!data.isPresent()) {
            return StanData.none();
        }
        return Stream.of("path", "path_as_given")
                .map(place -> Path.of(data.get(place).text()))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(StanData::read)
                .orElseThrow(() -> new InputException("the data that " + run + " was sampled from is not at "
                        + data.get("path").text() + "; say where it is with --data"));
    }
}
