package dev.ergode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.InputException;
import dev.ergode.store.Json;
import dev.ergode.study.Study;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.Option;

/** Answers each line of its input with one line of JSON. A request is a word and its operands, or a JSON object. */
record ServeCommand(InputStream input) implements Command {
    private static final String REQUESTS =
            "a request is ask, best, tell TRIAL VALUE, or {\"trial\": 0, \"value\": 1.5}";

    @Override
    public Usage usage() {
        return new Usage(
                "serve",
                List.of("DIR"),
                "Answer the lines \"ask\", \"tell TRIAL VALUE\" and \"best\" over a pipe.",
                "runs/oven --space oven.json --budget 40");
    }

    @Override
    public List<Option> options() {
        return StudyOptions.joining(AskCommand.RETRY_AFTER);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Optional<Duration> patience = arguments.duration(AskCommand.RETRY_AFTER);
        BufferedReader lines = new BufferedReader(new InputStreamReader(input, UTF_8));
        try (Study study = StudyOptions.join(arguments)) {
            for (String line = lines.readLine(); line != null && !console.out().checkError(); line = lines.readLine()) {
                if (!line.isBlank()) {
                    console.out().println(Json.line(answer(line.strip(), study, patience)));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Main.DONE;
    }

    private static Map<String, Object> answer(String request, Study study, Optional<Duration> patience) {
        String[] words = request.split("\\s+", 4);
        try {
            if (request.startsWith("{")) {
                return told(Json.parse(request.getBytes(UTF_8), "the request"), study);
            }
            if (words[0].equals("tell") && words.length >= 3) {
                Optional<String> cause = words.length == 4 ? Optional.of(words[3]) : Optional.empty();
                return StudyJson.of(
                        TellCommand.tell(study, Arguments.trial(words[1]), TellCommand.value(words[2]), cause));
            }
            return switch (request) {
                case "ask" ->
                    AskCommand.ask(study, patience)
                            .map(StudyJson::question)
                            .orElseGet(() -> Map.of("done", AskCommand.whyNone(study)));
                case "best" -> study.best().map(StudyJson::of).orElseGet(() -> Map.of("error", study.whyNoBest()));
                default -> Map.of("error", REQUESTS);
            };
        } catch (InputException e) {
            return Map.of("error", String.valueOf(e.getMessage()));
        }
    }

    private static Map<String, Object> told(Json request, Study study) {
        InputException.require(request.fields().keySet().containsAll(List.of("trial", "value")), REQUESTS);
        Json value = request.get("value");
        Optional<String> cause =
                Optional.of(request.get("cause")).filter(Json::isPresent).map(Json::text);
        return StudyJson.of(TellCommand.tell(
                study, request.get("trial").integer(), value.isPresent() ? value.number() : Double.NaN, cause));
    }
}
