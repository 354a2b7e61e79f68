package dev.ergode.program;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program's command, checked against a space, and filled in for each trial. */
final class CommandLine {
    private static final String TRIAL_DIR = "trial_dir";
    private static final String TRIAL_DIR_VARIABLE = "ERGODE_TRIAL_DIR";

    // ${name} is the shell's.
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{([^{}]+)}");

    final Program program;

    private final List<String> names;

    CommandLine(Program program, Space space) {
        this.program = program;
        names = space.parameters().stream().map(Parameter::name).toList();
        InputException.require(
                Files.isDirectory(program.directory()),
                "the program's folder " + program.directory() + " does not exist");
        InputException.require(
                !names.contains(TRIAL_DIR),
                "parameter \"" + TRIAL_DIR + "\" has the name of a trial's folder; rename it");
        for (String name : placeholders()) {
            InputException.require(
                    !program.persistent() || !names.contains(name),
                    "a persistent program starts only once, so {" + name + "} cannot be in its arguments; it gets each"
                            + " point on its standard input");
        }
        if (!PLACEHOLDER.matcher(program.command().getFirst()).find()) {
            requireRunnable(program.command().getFirst());
        }
    }

    /** Braces that name no parameter are left as they are, since awk and Python have their own. */
    List<String> doubts() {
        List<String> known = new ArrayList<>(names);
        known.add(TRIAL_DIR);
        return placeholders().stream()
                .filter(name -> !known.contains(name) && name.matches("[\\w.-]+"))
                .flatMap(name -> Words.suggestion(name, known)
                        .map(hint ->
                                "{" + name + "} in the command is no parameter, and is passed on as it is; " + hint)
                        .stream())
                .toList();
    }

    /** An inactive parameter becomes empty text. */
    ProcessBuilder filled(Point point, TrialFiles files) {
        List<String> words = new ArrayList<>();
        for (String word : program.command()) {
            words.add(PLACEHOLDER
                    .matcher(word)
                    .replaceAll(match -> Matcher.quoteReplacement(replacement(match, point, files))));
        }
        if (words.getFirst().contains("/")) {
            words.set(0, program.directory().resolve(words.getFirst()).toString());
        }
        if (program.isolated()
                && words.size() > 1
                && new File(program.directory().toFile(), words.get(1)).isFile()) {
            // An interpreter must still find its script.
            words.set(1, program.directory().resolve(words.get(1)).toString());
        }
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory((program.isolated() ? files.folder() : program.directory()).toFile());
        builder.environment().put(TRIAL_DIR_VARIABLE, files.folder().toString());
        return builder;
    }

    private String replacement(MatchResult match, Point point, TrialFiles files) {
        String name = match.group(1);
        if (point.has(name)) {
            return point.text(name);
        }
        return name.equals(TRIAL_DIR) ? files.folder().toString() : names.contains(name) ? "" : match.group();
    }

    private List<String> placeholders() {
        return program.command().stream()
                .flatMap(word -> PLACEHOLDER.matcher(word).results())
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    private void requireRunnable(String name) {
        Path here = program.directory().resolve(name);
        String cannot = "cannot run " + Words.quote(name) + ": ";
        if (name.contains("/")) {
            InputException.require(
                    Files.isRegularFile(here), cannot + "there is no such file in " + program.directory());
            InputException.require(
                    Files.isExecutable(here),
                    cannot + "it is not executable; use chmod +x, or put its interpreter first");
            return;
        }
        boolean found = Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(folder ->
                        Files.isExecutable(program.directory().resolve(folder).resolve(name)));
        String hint =
                Files.exists(here) ? "; write ./" + name : name.contains(" ") ? "; do not quote the whole command" : "";
        InputException.require(found, cannot + "it is not on the PATH" + hint);
    }
}
