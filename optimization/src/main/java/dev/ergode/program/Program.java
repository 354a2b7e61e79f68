package dev.ergode.program;

import dev.ergode.model.InputException;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import dev.ergode.study.Evaluator;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A program as the objective. It gets the point as a line of JSON on its standard input, and in place of each
 * <code>{name}</code> in its arguments. Its last line of output is the value. Its study needs a folder, for the logs.
 *
 * @param command started without a shell
 * @param directory where it starts
 * @param persistent whether one process for each worker answers line after line
 * @param isolated whether it starts in a fresh folder of its own instead
 * @param timeout for each evaluation; zero for none
 */
public record Program(List<String> command, Path directory, boolean persistent, boolean isolated, Duration timeout)
        implements Evaluator {
    public Program {
        command = List.copyOf(command);
        directory = directory.toAbsolutePath().normalize();
        InputException.require(!command.isEmpty() && !command.getFirst().isEmpty(), "the command is empty");
    }

    public static Program of(String... command) {
        return new Program(List.of(command), Path.of(""), false, false, Duration.ZERO);
    }

    /** The program that has this {@link #description}, if it is one's. */
    public static Optional<Program> fromJson(Json json) {
        return !json.get("command").isPresent()
                ? Optional.empty()
                : Optional.of(new Program(
                        json.get("command").texts(),
                        Path.of(json.get("directory").text()),
                        json.get("persistent").flag(),
                        json.get("isolate").flag(),
                        Duration.ofMillis(Math.round(1e3 * json.get("timeout").number()))));
    }

    public Program persistent(boolean value) {
        return new Program(command, directory, value, isolated, timeout);
    }

    public Program isolated(boolean value) {
        return new Program(command, directory, persistent, value, timeout);
    }

    /** An evaluation that takes longer is ended, with all processes that it started, and recorded as a failure. */
    public Program timeout(Duration limit) {
        InputException.require(limit.toMillis() > 0, "the timeout must be positive");
        return new Program(command, directory, persistent, isolated, limit);
    }

    /** Refuses a command that cannot run on this space, and returns warnings about one that may be mistyped. */
    public List<String> check(Space space) {
        return new CommandLine(this, space).doubts();
    }

    @Override
    public Worker worker(Space space, Optional<Path> folder) {
        CommandLine line = new CommandLine(this, space);
        Path output =
                folder.orElseThrow(() -> new InputException("a study that runs a program needs an output folder"));
        return persistent ? new PersistentWorker(line, output) : new OneShotWorker(line, output, new Watchdog());
    }

    @Override
    public boolean hearsSignals() {
        return true;
    }

    @Override
    public Map<String, Object> description() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("command", command);
        fields.put("directory", directory.toString());
        fields.put("persistent", persistent);
        fields.put("isolate", isolated);
        fields.put("timeout", timeout.toMillis() / 1e3);
        return fields;
    }

    long patienceMillis() {
        return timeout.isZero() ? Long.MAX_VALUE : timeout.toMillis();
    }
}
