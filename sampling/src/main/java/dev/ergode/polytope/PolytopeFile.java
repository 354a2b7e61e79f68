package dev.ergode.polytope;

import dev.ergode.model.InputException;
import dev.ergode.model.InputFile;
import dev.ergode.store.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;

/** Reads a polytope in whichever format its file has. */
final class PolytopeFile {
    private static final int MAX_MEGABYTES = 1024;

    private PolytopeFile() {}

    static Polytope read(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        byte[] content = InputFile.bytes(file, (int)
                Math.min(MAX_MEGABYTES, (Runtime.getRuntime().maxMemory() >> 20) / 8));
        String source = file.toString();
        return switch (name.replaceFirst("\\.gz$", "").replaceFirst(".*\\.", "")) {
            case "json" -> JsonFormat.read(Json.parse(content, source), source);
            case "ine", "ext" -> IneFormat.read(new String(content, StandardCharsets.UTF_8), source);
            case "xml", "sbml" -> SbmlFormat.read(content, source);
            default ->
                throw new InputException(file
                        + ": the name of a polytope's file ends in .json, .ine, .xml or .sbml, and then perhaps .gz");
        };
    }
}
