package dev.ergode.stan;

import dev.ergode.model.InputException;
import dev.ergode.model.InputFile;
import dev.ergode.stan.data.Binder;
import dev.ergode.stan.data.DumpData;
import dev.ergode.stan.data.Entry;
import dev.ergode.stan.data.JavaData;
import dev.ergode.stan.data.JsonData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of a program's data, or the initial values of its parameters. Immutable. */
public final class StanData {
    final Map<String, Entry> entries;
    final String source;
    final @Nullable Path file;

    StanData(Map<String, Entry> entries, String source, @Nullable Path file) {
        this.entries = entries;
        this.source = source;
        this.file = file;
    }

    public static StanData none() {
        return new StanData(Map.of(), "", null);
    }

    /** Reads Stan's JSON or, if the name ends in .R or .rdump, R's dump format. */
    public static StanData read(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        InputException.require(
                !name.endsWith(".csv"),
                file + " is a table, but Stan's data is JSON, with a key for each variable of the data block");
        try (InputStream in = InputFile.open(file)) {
            boolean dump = name.endsWith(".r") || name.endsWith(".rdump");
            return new StanData(
                    dump
                            ? DumpData.read(new String(in.readAllBytes(), StandardCharsets.UTF_8), file.toString())
                            : JsonData.read(in, file.toString()),
                    file.toString(),
                    file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static StanData parse(String json) {
        return new StanData(
                JsonData.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), "the data"),
                "the data",
                null);
    }

    /** From numbers, and arrays or lists of them, nested with the rows outermost. They are copied. */
    public static StanData of(Map<String, ?> values) {
        return new StanData(JavaData.read(values), "the data", null);
    }

    Binder binder() {
        return new Binder(entries, source);
    }
}
