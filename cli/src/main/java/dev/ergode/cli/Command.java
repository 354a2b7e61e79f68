package dev.ergode.cli;

import java.util.List;
import org.apache.commons.cli.Option;

/** A subcommand of {@code ergode}. */
interface Command {
    /**
     * What the help says of a command.
     *
     * @param operands the names of the arguments that are not options
     * @param example the arguments of a typical call
     */
    record Usage(String name, List<String> operands, String purpose, String example) {}

    Usage usage();

    /** Its own options; those of the {@link Console} are added. */
    List<Option> options();

    /** Returns the exit status. */
    int run(Arguments arguments, Console console);
}
