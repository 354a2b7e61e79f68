package dev.ergode.cli;

import dev.ergode.cmdstan.CmdStan;
import dev.ergode.cmdstan.Executable;
import java.io.PrintWriter;
import java.util.List;
import java.util.OptionalInt;
import org.apache.commons.cli.Option;

/** Tells where the stand-in for CmdStan is. With more words it is what that folder's scripts call. */
final class CmdStanCommand implements Command {
    private static final String NAME = "cmdstan";

    @Override
    public Usage usage() {
        return new Usage(
                NAME, List.of("path"), "Print the folder that stands in for CmdStan, to set CMDSTAN to.", "path");
    }

    @Override
    public List<Option> options() {
        return List.of();
    }

    @Override
    public OptionalInt runRaw(List<String> words, PrintWriter out) {
        return words.isEmpty() || words.getFirst().matches("path|-.*")
                ? OptionalInt.empty()
                : OptionalInt.of(CmdStan.run(words, out));
    }

    @Override
    public int run(Arguments arguments, Console console) {
        console.out().println(Executable.home().resolve(NAME));
        return Main.DONE;
    }
}
