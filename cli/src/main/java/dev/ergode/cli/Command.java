package dev.ergode.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.OptionalInt;
import org.apache.commons.cli.Option;

/** A subcommand of {@code ergode}. */
interface Command {
    /**
     * What the help says of a command.
     *
     * @param operands the names of the arguments that are not options
     * @param program how the usage shows the command that follows {@code --}; empty if there can be none
     * @param example the arguments of a typical call
     */
    record Usage(String name, List<String> operands, String program, String purpose, String example) {
        /** Ends the name of a last operand that may be repeated. */
        static final String REPEATED = "...";

        Usage(String name, List<String> operands, String purpose, String example) {
            this(name, operands, "", purpose, example);
        }
    }

    Usage usage();

    /** Its own options; those of the {@link Console} are added. */
    List<Option> options();

    /** Sees the words before they are parsed. A command that has another program's syntax runs here, and gives its exit status. */
    default OptionalInt runRaw(List<String> words, PrintWriter out) {
        return OptionalInt.empty();
    }

    /** Returns the exit status. */
    int run(Arguments arguments, Console console);
}
