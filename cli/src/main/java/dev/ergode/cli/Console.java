package dev.ergode.cli;

import dev.ergode.diagnostics.Words;
import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every command has, and its two output streams. */
final class Console {
    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads to use (default: all processors). Results do not depend on it.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Option(names = "--quiet", description = "Show no progress. Warnings and the result remain.")
    boolean quiet;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    PrintWriter out() {
        return command.commandLine().getOut();
    }

    PrintWriter err() {
        return command.commandLine().getErr();
    }

    void warn(String message) {
        err().println("warning: " + Words.printable(message));
    }

    /** Java can only ask whether input and output both are; the launcher knows about standard error itself. */
    static boolean isErrorTerminal() {
        return Boolean.getBoolean("ergode.terminal");
    }
}
