package dev.ergode.fuzz;

import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import java.io.IOException;

/** What Jazzer calls. It works in the current folder, which {@code fuzz/run} fills with the fixtures. */
public final class Fuzzer {
    private static final Target TARGET = target(System.getProperty("fuzz.target", ""));

    @FunctionalInterface
    private interface Target {
        void read(byte[] input) throws IOException;
    }

    private Fuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            TARGET.read(input);
        } catch (InputException | SamplingException _) {
            // These reach the user as a message.
        }
    }

    private static Target target(String name) {
        return switch (name) {
            case "table" -> Formats::table;
            case "stream" -> Formats::stream;
            case "space" -> Formats::space;
            case "ine" -> input -> Formats.polytope("input.ine", input);
            case "polytope" -> input -> Formats.polytope("input.json", input);
            case "sbml" -> input -> Formats.polytope("input.xml", input);
            case "stan-csv" -> Formats::stanCsv;
            case "run" -> Formats::manifest;
            case "journal" -> Formats::journal;
            case "answer" -> Formats::answer;
            case "stan" -> StanInputs::program;
            case "stan-data" -> input -> StanInputs.data("input.json", input);
            case "dump" -> input -> StanInputs.data("input.R", input);
            case "inits" -> StanInputs::inits;
            case "words" -> CommandLines::run;
            default -> throw new IllegalArgumentException("there is no target called " + name);
        };
    }
}
