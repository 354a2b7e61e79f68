package dev.ergode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.diagnostics.Words;
import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code ergode} command: finds the subcommand, and turns what goes wrong into a message and an exit status. */
@Command(
        name = "ergode",
        description = "Samples from exp(-f) with Hamiltonian dynamics.",
        footer = {"", "Example:", "  ergode regress examples/breast_cancer.csv --response label"},
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT,
        subcommands = {RegressCommand.class, PredictCommand.class, ResumeCommand.class, SummaryCommand.class})
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Interrupts.install();
        int status;
        try {
            status = run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments);
        } finally {
            Interrupts.release();
        }
        System.exit(status);
    }

    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        int status;
        try {
            status = new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .registerConverter(Duration.class, Durations::parse)
                    .setParameterExceptionHandler((exception, _) -> explainUsage(exception, err))
                    .setExecutionExceptionHandler((exception, _, _) -> explain(exception, err))
                    .execute(arguments);
        } catch (OutOfMemoryError e) {
            status = fail(err, "out of memory. Give Java more, as with ERGODE_JAVA_OPTS=-Xmx16g", ExitCode.SOFTWARE);
        }
        return out.checkError() ? fail(err, "cannot write the result to standard output", ExitCode.SOFTWARE) : status;
    }

    private static int explainUsage(ParameterException exception, PrintWriter err) {
        CommandLine command = exception.getCommandLine();
        int status = fail(err, String.valueOf(exception.getMessage()), ExitCode.USAGE);
        UnmatchedArgumentException.printSuggestions(exception, err);
        if (command.getParent() == null) {
            command.usage(err);
        } else {
            err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        }
        return status;
    }

    private static int explain(Exception exception, PrintWriter err) throws Exception {
        String message = String.valueOf(exception.getMessage());
        return switch (exception) {
            case InputException _ -> fail(err, message, ExitCode.USAGE);
            case SamplingException _ -> fail(err, message, ExitCode.SOFTWARE);
            case UncheckedIOException wrapped when wrapped.getCause() != null -> explain(wrapped.getCause(), err);
            case AccessDeniedException _ -> fail(err, message + ": permission denied", ExitCode.SOFTWARE);
            case NoSuchFileException _ -> fail(err, message + ": no such file or folder", ExitCode.SOFTWARE);
            case IOException _ -> fail(err, message, ExitCode.SOFTWARE);
            default -> throw exception;
        };
    }

    private static int fail(PrintWriter err, String message, int status) {
        err.println("error: " + Words.printable(message));
        return status;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"ergode " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
