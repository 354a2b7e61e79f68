package dev.ergode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.store.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs command lines one after another in a JVM of its own, whose heap is small and whose locale knows accents. */
final class CommandLoop implements AutoCloseable {
    /** Not a command of Ergode's: it copies a file, to a name that the tests' own JVM may be unable to spell. */
    static final String COPY = "copy";

    private static final int CRASHED = -1;

    private final Process process;

    record Outcome(int status, String errors) {}

    CommandLoop(Path folder, int megabytes) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of("src/main/jvm.options").toAbsolutePath(),
                "-Xmx" + megabytes + "m",
                "-Dergode.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                CommandLoop.class.getName());
        builder.environment().put("LC_ALL", "C.UTF-8");
        process = builder.directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    Outcome run(List<String> words) throws IOException {
        process.outputWriter(UTF_8)
                .append(String.join("\t", words))
                .append('\n')
                .flush();
        Json answer = Json.parse(process.inputReader(UTF_8).readLine().getBytes(UTF_8), "the answer");
        return new Outcome(answer.get("status").integer(), answer.get("errors").text());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] unused) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.setIn(InputStream.nullInputStream());
        PrintWriter answers = new PrintWriter(System.out, true, UTF_8);
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            StringWriter errors = new StringWriter();
            int status = status(line.split("\t", -1), new PrintWriter(errors));
            answers.println(Json.line(Map.of("status", status, "errors", errors.toString())));
        }
    }

    private static int status(String[] words, PrintWriter errors) throws IOException {
        if (words[0].equals(COPY)) {
            Files.copy(Path.of(words[1]), Path.of(words[2]));
            return Main.DONE;
        }
        try {
            // CmdStan's clients look for errors in the output.
            return Main.run(words[0].equals("cmdstan") ? errors : new PrintWriter(Writer.nullWriter()), errors, words);
        } catch (RuntimeException | StackOverflowError e) {
            e.printStackTrace(errors);
            return CRASHED;
        }
    }
}
