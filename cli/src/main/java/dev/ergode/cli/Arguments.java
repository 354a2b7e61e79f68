package dev.ergode.cli;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.program.Answers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** The parsed arguments of a command, as typed values. Each mistake in them is an {@link InputException}. */
final class Arguments {
    // Keeps the parser from taking a negative number for an option. No real argument can hold this character.
    private static final String SHIELD = "\0";

    private final CommandLine line;

    private final List<String> program;

    private Arguments(CommandLine line, List<String> program) {
        this.line = line;
        this.program = program;
    }

    static Option flag(String name, String help) {
        return new Option(null, name, false, help);
    }

    static Option option(String name, String valueName, String help) {
        Option option = new Option(null, name, true, help);
        option.setArgName(valueName);
        return option;
    }

    /** If the command takes a program, all that follows the first {@code --} is that program's. */
    static Arguments parse(List<Option> known, String[] all, boolean takesProgram) {
        int end = takesProgram ? List.of(all).indexOf("--") : -1;
        List<String> program = end < 0 ? List.of() : List.of(all).subList(end + 1, all.length);
        String[] words = end < 0 ? all.clone() : Arrays.copyOf(all, end);
        Arrays.setAll(words, i -> isNegativeNumber(words[i]) ? SHIELD + words[i] : words[i]);
        Options options = new Options();
        for (Option option : known) {
            options.addOption(option);
        }
        try {
            // Abbreviations would break scripts as soon as a new option began with the same letters.
            return new Arguments(
                    DefaultParser.builder()
                            .setAllowPartialMatching(false)
                            .setStripLeadingAndTrailingQuotes(false)
                            .get()
                            .parse(options, words),
                    program);
        } catch (UnrecognizedOptionException e) {
            List<String> names =
                    known.stream().map(option -> "--" + option.getLongOpt()).toList();
            throw new InputException("there is no option " + e.getOption() + Help.suggestion(e.getOption(), names), e);
        } catch (MissingArgumentException e) {
            throw new InputException(
                    "--" + e.getOption().getLongOpt() + " needs a value: "
                            + e.getOption().getArgName(),
                    e);
        } catch (ParseException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    List<String> operands() {
        return line.getArgList().stream().map(Arguments::unshielded).toList();
    }

    List<String> program() {
        return program;
    }

    int trial(int index) {
        return trial(operands().get(index));
    }

    static int trial(String text) {
        InputException.require(text.matches("\\d{1,9}"), Words.quote(text) + " is not the number of a trial");
        return Integer.parseInt(text);
    }

    /** Refuses any of the options; the cause continues a sentence that begins with its name. */
    void refuse(List<Option> options, String cause) {
        options.forEach(option -> InputException.require(!has(option), "--" + option.getLongOpt() + " " + cause));
    }

    Path operand(int index) {
        return place(operands().get(index), "an argument");
    }

    boolean has(Option option) {
        return line.hasOption(option);
    }

    Optional<String> text(Option option) {
        String[] values = line.getOptionValues(option);
        if (values != null && values.length > 1) {
            throw new InputException("--" + option.getLongOpt() + " is given more than once");
        }
        return values == null ? Optional.empty() : Optional.of(unshielded(values[0]));
    }

    /** The option may be repeated, and each value may be a list with commas. A backslash protects a comma in a name. */
    String[] names(Option option) {
        List<String> names = new ArrayList<>();
        if (has(option)) {
            for (String value : line.getOptionValues(option)) {
                for (String name : unshielded(value).split("(?<!\\\\),(?![\\d, ]+])", -1)) {
                    names.add(name.replace("\\,", ",").strip());
                }
            }
        }
        return names.toArray(new String[0]);
    }

    Optional<Integer> integer(Option option) {
        return value(option, "a whole number below 2^31", Integer::valueOf);
    }

    Optional<Long> longInteger(Option option) {
        return value(option, "a whole number below 2^63", Long::valueOf);
    }

    Optional<Double> number(Option option) {
        return value(option, "a number", text -> Answers.number(text).orElseThrow(IllegalArgumentException::new));
    }

    Optional<Path> path(Option option) {
        return text(option).map(text -> place(text, "--" + option.getLongOpt()));
    }

    /** An empty word would mean the current folder, but is more likely a shell's variable that was never set. */
    private static Path place(String word, String role) {
        InputException.require(!word.isEmpty(), role + " is empty, but should name a file or a folder");
        return Path.of(word);
    }

    Optional<Duration> duration(Option option) {
        return value(option, "a time such as 90s, 10m or 1h30m", Durations::parse);
    }

    <E extends Enum<E>> Optional<E> choice(Option option, Class<E> type) {
        String choices = "one of " + List.of(type.getEnumConstants()).toString().toLowerCase(Locale.ROOT);
        return value(option, choices, text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)));
    }

    private static boolean isNegativeNumber(String word) {
        return word.startsWith("-")
                && !word.startsWith("--")
                && Answers.number(word).isPresent();
    }

    private static String unshielded(String word) {
        return word.replace(SHIELD, "");
    }

    private <T> Optional<T> value(Option option, String expected, Function<String, T> parser) {
        Optional<String> text = text(option);
        try {
            return text.map(parser);
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "--" + option.getLongOpt() + " takes " + expected + ", not " + Words.quote(text.orElse("")), e);
        }
    }
}
