package dev.ergode.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.Words;
import dev.ergode.store.RunFolder;
import dev.ergode.study.Evaluator;
import dev.ergode.study.Evaluator.Failure;
import dev.ergode.study.Trial;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one process, which answers each point with one line. After anything else it is started anew, since its answers
 * could otherwise be taken for those to later points.
 */
final class PersistentWorker implements Evaluator.Worker {
    private static final int LONGEST_ANSWER = 1 << 16;
    private static final long SETTLING_MILLIS = 20;
    private static final long EXIT_SECONDS = 2;

    private final CommandLine line;
    private final Path study;
    private final Watchdog watchdog = new Watchdog();
    /** Reading a pipe cannot be interrupted, so another thread does it. */
    private final ExecutorService pipes =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

    private @Nullable Session session;

    /** @param errors collects the process's standard error, until that is moved to a trial's log */
    private record Session(Child child, File errors, List<Integer> answered) {}

    PersistentWorker(CommandLine line, Path study) {
        this.line = line;
        this.study = study;
    }

    @Override
    public double evaluate(Trial trial) throws Failure, InterruptedException {
        try {
            return evaluate(
                    trial,
                    session == null
                            ? TrialFiles.create(study, trial.number())
                            : TrialFiles.named(study, Integer.toString(trial.number())));
        } catch (IOException e) {
            throw new UncheckedIOException(RunFolder.cannotWrite(study, e));
        }
    }

    private double evaluate(Trial trial, TrialFiles files) throws IOException, Failure, InterruptedException {
        long began = System.nanoTime();
        boolean fresh = session == null;
        if (session == null) {
            File errors = new File(files.errors() + ".live");
            session = new Session(
                    new Child(
                            line.filled(trial.point(), files).redirectError(ProcessBuilder.Redirect.appendTo(errors)),
                            watchdog),
                    errors,
                    new ArrayList<>());
        }
        Session current = session;
        Process process = current.child.process;
        String cause;
        try {
            String stray = unread(process);
            String answer = stray.isEmpty() ? exchange(process, trial) : "";
            if (fresh) {
                Thread.sleep(SETTLING_MILLIS);
            }
            stray += unread(process);
            OptionalDouble value = Answers.number(answer);
            if (value.isPresent() && stray.isEmpty()) {
                Child.allowForSignalSince(began);
                moveLog(current, files);
                current.answered.add(trial.number());
                return value.getAsDouble();
            }
            Files.writeString(files.output().toPath(), answer + "\n" + stray);
            if ((value.isPresent() || answer.isEmpty()) && hasNumber(stray)) {
                end(current, files);
                throw breach(current);
            }
            cause = !answer.isEmpty() && value.isEmpty()
                    ? Answers.notANumber(answer)
                    : !stray.isEmpty()
                            ? "the program printed more than one line for a point: " + Words.quote(stray)
                            : "";
        } catch (TimeoutException _) {
            cause = Answers.timedOut(line.program);
        } catch (InterruptedException e) {
            end(current, files);
            throw e;
        }
        boolean died = cause.isEmpty();
        if (died) {
            boolean exited = process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS);
            cause = exited
                    ? Answers.exited(process.exitValue()) + " before it answered"
                    : "the program closed its output";
            Child.allowForSignal(exited ? process.exitValue() : 0);
        }
        // One that has served other points and then simply ends has nothing against this one.
        boolean retired = died && !fresh && !process.isAlive() && process.exitValue() == 0;
        end(current, files);
        if (retired) {
            return evaluate(trial);
        }
        throw Answers.failure(cause, files);
    }

    /** The next line that is not blank, or nothing if the process has closed its output. */
    private String exchange(Process process, Trial trial) throws InterruptedException, TimeoutException {
        try {
            return pipes.submit(() -> {
                        OutputStream input = process.getOutputStream();
                        input.write((trial.point() + "\n").getBytes(UTF_8));
                        input.flush();
                        return readLine(process.getInputStream());
                    })
                    .get(line.program.patienceMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException _) {
            return "";
        }
    }

    private static String readLine(InputStream output) throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        for (int next = output.read(); next >= 0; next = output.read()) {
            if (answer.size() == LONGEST_ANSWER) {
                return answer.toString(UTF_8) + "...";
            }
            if (next == '\n' && answer.size() > 0) {
                return answer.toString(UTF_8).strip();
            }
            if (answer.size() > 0 || next > ' ') {
                answer.write(next);
            }
        }
        // A line that lacks its end may have been cut short by a crash.
        return "";
    }

    private static String unread(Process process) {
        try {
            InputStream output = process.getInputStream();
            return new String(output.readNBytes(output.available()), UTF_8).strip();
        } catch (IOException _) {
            return "";
        }
    }

    private static boolean hasNumber(String lines) {
        return lines.lines().anyMatch(each -> Answers.number(each).isPresent());
    }

    private static Evaluator.Breach breach(Session session) {
        return new Evaluator.Breach(
                "the persistent program printed more numbers than it was sent points; it must answer each with one line,"
                        + " and write anything else to standard error",
                session.answered.stream().mapToInt(Integer::intValue).toArray());
    }

    private static void moveLog(Session session, TrialFiles files) throws IOException {
        if (session.errors.length() > 0) {
            try (OutputStream log = new FileOutputStream(files.errors(), true);
                    RandomAccessFile live = new RandomAccessFile(session.errors, "rw")) {
                Files.copy(session.errors.toPath(), log);
                live.setLength(0);
            }
        }
    }

    private void end(Session ending, TrialFiles files) throws IOException {
        session = null;
        ending.child.end();
        moveLog(ending, files);
        Files.deleteIfExists(ending.errors.toPath());
    }

    /** Closes the program's input, and gives it a moment to end by itself. */
    @Override
    public void close() {
        pipes.shutdownNow();
        try (watchdog) {
            if (session != null) {
                dismiss(session);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void dismiss(Session session) throws IOException {
        try {
            session.child.process.getOutputStream().close();
            session.child.process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS);
        } catch (IOException | InterruptedException _) {
            // It is ended below in any case.
        }
        String last = unread(session.child.process);
        session.child.end();
        boolean _ = session.errors.length() == 0 && session.errors.delete();
        if (hasNumber(last)) {
            throw breach(session);
        }
    }
}
