package dev.ergode.cli;

import dev.ergode.model.Words;
import java.util.List;
import org.apache.commons.cli.Option;

/** The text of {@code --help}, and hints for misspelt names. */
final class Help {
    private static final int NAME_WIDTH = 25;

    private Help() {}

    static String overview(List<Command> commands) {
        StringBuilder text =
                new StringBuilder("Samples from exp(-f), or minimises f, with Langevin and Hamiltonian dynamics.\n\n");
        text.append("Usage: ergode COMMAND [options]\n\n");
        for (Command command : commands) {
            appendEntry(text, command.usage().name(), command.usage().purpose());
        }
        text.append('\n');
        appendEntry(text, "COMMAND --help", "Show a command's options.");
        appendEntry(text, "--version", "Show the version.");
        return text + example(commands.getFirst().usage());
    }

    static String of(Command.Usage usage, List<Option> options) {
        StringBuilder text = new StringBuilder(usage.purpose()).append("\n\nUsage: " + synopsis(usage) + "\n\n");
        for (Option option : options) {
            String value = option.hasArg() ? " " + option.getArgName() : "";
            appendEntry(text, "--" + option.getLongOpt() + value, option.getDescription());
        }
        return text + example(usage);
    }

    static String synopsis(Command.Usage usage) {
        return "ergode " + usage.name() + " " + String.join(" ", usage.operands())
                + (" [options] " + usage.program()).stripTrailing();
    }

    static String suggestion(String word, List<String> candidates) {
        return "; " + Words.suggestion(word, candidates).orElse("see --help");
    }

    private static String example(Command.Usage usage) {
        return "\nExample: ergode " + usage.name() + " " + usage.example() + "\n";
    }

    private static void appendEntry(StringBuilder text, String name, String meaning) {
        text.append("  ").append(name).repeat(' ', Math.max(1, NAME_WIDTH - name.length()));
        text.append(meaning).append('\n');
    }
}
