package dev.ergode.spark;

import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import dev.ergode.store.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** What all kinds of task need. */
final class Tasks {
    /** Work in a folder that is deleted afterwards. */
    @FunctionalInterface
    interface InFolder<T> {
        T run(Path folder) throws IOException, InterruptedException;
    }

    private Tasks() {}

    /** Runs a job, and throws a user's mistake as itself and not within Spark's account of its retries. */
    static <T> T unwrapping(Callable<T> job) {
        try {
            return job.call();
        } catch (Exception e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof InputException || cause instanceof SamplingException) {
                    throw (RuntimeException) cause;
                }
                String condition = cause instanceof SparkThrowable coded ? String.valueOf(coded.getCondition()) : "";
                if (cause instanceof AnalysisException || condition.startsWith("MALFORMED")) {
                    throw new InputException("Spark cannot read the table: " + firstLine(cause), e);
                }
                if (condition.startsWith("FAILED_READ_FILE") && cause.getCause() != null) {
                    // The one names the file, and the other the fault.
                    throw new InputException(
                            "Spark cannot read the table: " + firstLine(cause) + "\n"
                                    + cause.getCause().getMessage(),
                            e);
                }
            }
            SamplingException failure = new SamplingException("the Spark job failed: " + firstLine(e));
            failure.initCause(e);
            throw failure;
        }
    }

    private static String firstLine(Throwable thrown) {
        return String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
    }

    static <T> T inScratch(InFolder<T> work) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("ergode");
        try {
            return work.run(folder);
        } finally {
            org.apache.commons.io.file.PathUtils.deleteDirectory(folder);
        }
    }

    /** The files of a folder, by their paths within it. Of each, at most its last bytes. */
    static Map<String, byte[]> pack(Path folder, long mostBytes) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                try (InputStream in = Files.newInputStream(file)) {
                    in.skipNBytes(Math.max(0, Files.size(file) - mostBytes));
                    files.put(folder.relativize(file).toString(), in.readAllBytes());
                }
            }
        }
        return files;
    }

    /** A manifest comes last, so that a folder which has one is whole. */
    static void unpack(Map<String, byte[]> files, Path folder) {
        files.entrySet().stream()
                .sorted(Comparator.comparing(file -> file.getKey().equals("run.json")))
                .forEach(file ->
                        WholeFile.replace(folder.resolve(file.getKey()), path -> Files.write(path, file.getValue())));
    }
}
