package dev.ergode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** The {@code ergode} command: finds the subcommand, and turns what goes wrong into a message and an exit status. */
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int INTERRUPTED = 130;

    private static final List<Command> COMMANDS = List.of(
            new RegressCommand(),
            new PredictCommand(),
            new SampleCommand(),
            ApproximateCommand.MODE,
            ApproximateCommand.LAPLACE,
            ApproximateCommand.PATHFINDER,
            new GenerateCommand(),
            new CompileCommand(),
            new OptimizeCommand(),
            new InferCommand(),
            new AskCommand(),
            new TellCommand(),
            new ServeCommand(System.in),
            new ImportCommand(),
            new AmendCommand(),
            new RetractCommand(),
            new PolytopeCommand(),
            new ResumeCommand(),
            new SummaryCommand(),
            new ReportCommand(),
            new LooCommand(),
            new ExportCommand(),
            new LabCommand(),
            new CmdStanCommand(),
            new CompletionCommand(() -> Main.COMMANDS));
    private static final Option HELP = new Option("h", "help", false, "Show this help.");

    private Main() {}

    public static void main(String[] words) {
        System.exit(runOn(Cluster.NONE, words));
    }

    /** The whole command line of a process. Returns the exit status. */
    public static int runOn(Cluster cluster, String[] words) {
        Interrupts.install();
        try {
            return run(cluster, writer(FileDescriptor.out), writer(FileDescriptor.err), words);
        } finally {
            Interrupts.release();
        }
    }

    public static int run(PrintWriter out, PrintWriter err, String... words) {
        return run(Cluster.NONE, out, err, words);
    }

    private static int run(Cluster cluster, PrintWriter out, PrintWriter err, String[] words) {
        try {
            int status = dispatch(cluster, out, err, words);
            return out.checkError() ? fail(err, "cannot write the result to standard output", FAILED) : status;
        } catch (InputException e) {
            return fail(err, e.getMessage(), BAD_INPUT);
        } catch (InvalidPathException e) {
            return fail(
                    err,
                    Words.quote(e.getInput())
                            + " cannot be the name of a file here. If it has accents, set LC_ALL=C.UTF-8",
                    BAD_INPUT);
        } catch (SamplingException e) {
            return fail(err, e.getMessage(), FAILED);
        } catch (UncheckedIOException e) {
            return fail(err, explain(e.getCause()), FAILED);
        } catch (OutOfMemoryError e) {
            return fail(err, "out of memory. " + Words.MORE_MEMORY, FAILED);
        }
    }

    private static int dispatch(Cluster cluster, PrintWriter out, PrintWriter err, String[] words) {
        if (words.length == 0) {
            err.print(Help.overview(COMMANDS));
            err.flush();
            return BAD_INPUT;
        }

        switch (words[0]) {
            case "--help", "-h", "help" -> out.print(Help.overview(COMMANDS));
            case "--version" -> out.println("ergode " + Main.class.getPackage().getImplementationVersion());
            default -> {
                return run(command(words[0]), Arrays.copyOfRange(words, 1, words.length), cluster, out, err);
            }
        }
        return DONE;
    }

    static Command command(String name) {
        List<String> names = new ArrayList<>();
        for (Command command : COMMANDS) {
            if (command.usage().name().equals(name)) {
                return command;
            }
            names.add(command.usage().name());
        }
        throw new InputException("there is no command " + name + Help.suggestion(name, names));
    }

    static List<Option> options(Command command) {
        List<Option> options = new ArrayList<>(command.options());
        options.addAll(Console.OPTIONS);
        options.add(HELP);
        return options;
    }

    private static int run(Command command, String[] words, Cluster cluster, PrintWriter out, PrintWriter err) {
        OptionalInt status = command.runRaw(List.of(words), out);
        if (status.isPresent()) {
            return status.getAsInt();
        }
        List<Option> options = options(command);
        Arguments arguments =
                Arguments.parse(options, words, !command.usage().program().isEmpty());
        if (arguments.has(HELP)) {
            out.print(Help.of(command.usage(), options));
            return DONE;
        }
        List<String> given = arguments.operands();
        List<String> wanted = command.usage().operands();
        if (given.size() < wanted.size()
                || (given.size() > wanted.size() && !wanted.getLast().endsWith(Command.Usage.REPEATED))) {
            String cause = given.size() < wanted.size()
                    ? wanted.get(given.size()) + " is missing"
                    : Words.quote(given.get(wanted.size())) + " is one argument too many";
            throw new InputException(cause + "; the usage is: " + Help.synopsis(command.usage()));
        }
        return command.run(arguments, Console.of(arguments, cluster, out, err));
    }

    /** These exceptions name only the file. */
    private static @Nullable String explain(@Nullable IOException exception) {
        return switch (exception) {
            case null -> null;
            case AccessDeniedException e -> e.getMessage() + ": permission denied";
            case NoSuchFileException e -> e.getMessage() + ": no such file or folder";
            case FileAlreadyExistsException e -> e.getMessage() + ": a file is in the way";
            default -> exception.getMessage();
        };
    }

    private static int fail(PrintWriter err, @Nullable String message, int status) {
        err.println("error: "
                + String.valueOf(message).lines().map(Words::printable).collect(Collectors.joining("\n")));
        return status;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }
}
