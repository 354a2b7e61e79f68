package dev.ergode.program;

import dev.ergode.store.RunFolder;
import dev.ergode.study.Evaluator;
import dev.ergode.study.Evaluator.Failure;
import dev.ergode.study.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;

/** Starts a process for each evaluation. Its three streams are files, so no pipe can fill up or be held open. */
record OneShotWorker(CommandLine line, Path study, Watchdog watchdog) implements Evaluator.Worker {
    @Override
    public double evaluate(Trial trial) throws Failure, InterruptedException {
        try {
            long began = System.nanoTime();
            TrialFiles files = TrialFiles.create(study, trial.number());
            Files.writeString(files.input().toPath(), trial.point() + "\n");
            Child child = new Child(
                    line.filled(trial.point(), files)
                            .redirectInput(files.input())
                            .redirectOutput(files.output())
                            .redirectError(files.errors()),
                    watchdog);
            boolean ended = false;
            try {
                ended = child.process.waitFor(line.program.patienceMillis(), TimeUnit.MILLISECONDS);
            } finally {
                if (ended) {
                    watchdog.release();
                } else {
                    child.end();
                }
            }
            if (!ended) {
                throw Answers.failure(Answers.timedOut(line.program), files);
            }
            Child.allowForSignalSince(began);
            return value(child.process.exitValue(), files);
        } catch (IOException e) {
            throw new UncheckedIOException(RunFolder.cannotWrite(study, e));
        }
    }

    @Override
    public void close() {
        watchdog.close();
    }

    private static double value(int exitCode, TrialFiles files) throws IOException, Failure, InterruptedException {
        List<String> lines = TrialFiles.tail(files.output());
        OptionalDouble value = lines.isEmpty() ? OptionalDouble.empty() : Answers.number(lines.getLast());
        if (exitCode == 0 && value.isPresent()) {
            files.requireRoom();
            return value.getAsDouble();
        }
        Child.allowForSignal(exitCode);
        String cause = exitCode != 0
                ? Answers.exited(exitCode)
                : lines.isEmpty() ? "the program printed no value" : Answers.notANumber(lines.getLast());
        throw Answers.failure(cause, files);
    }
}
