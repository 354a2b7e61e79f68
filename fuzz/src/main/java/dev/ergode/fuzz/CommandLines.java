package dev.ergode.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.cli.Main;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Pattern;

/** Ergode's own command line and CmdStan's, on the fixtures. */
final class CommandLines {
    /** What could leave the current folder, start a program, wait for input, or rightly take long. */
    private static final Pattern LEFT_OUT = Pattern.compile(
            "[/\\x00]|\\.\\.| --?( |$)|^(optimize|infer|resume|serve|lab) |\\d{3}|\\d[eE]\\d|until-ess",
            Pattern.DOTALL);

    private CommandLines() {}

    static void run(byte[] input) {
        String line = new String(input, UTF_8).strip();
        if (!LEFT_OUT.matcher(line).find()) {
            PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
            Main.run(nowhere, nowhere, line.split(" ", -1));
        }
    }
}
