package dev.ergode.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The fresh folder and the logs of one evaluation. A trial that is tried again gets others, as in {@code 7-2}. */
record TrialFiles(Path folder, File input, File output, File errors) {
    private static final int TAIL_BYTES = 4096;

    static TrialFiles create(Path study, int trial) throws IOException {
        Path root = study.toAbsolutePath().normalize();
        Files.createDirectories(root.resolve("trials"));
        Files.createDirectories(root.resolve("logs"));
        for (int attempt = 1; ; attempt++) {
            TrialFiles files = named(root, trial + (attempt == 1 ? "" : "-" + attempt));
            try {
                Files.createDirectory(files.folder);
                return files;
            } catch (FileAlreadyExistsException _) {
                // The process of an earlier attempt may still be writing there.
            }
        }
    }

    /** Only the names, for a process that has its folder already. */
    static TrialFiles named(Path study, String name) {
        File logs = study.resolve("logs").toFile();
        return new TrialFiles(
                study.resolve("trials").resolve(name),
                new File(logs, name + ".in"),
                new File(logs, name + ".out"),
                new File(logs, name + ".err"));
    }

    /** On a full disk a program fails, or its output is cut short, through no fault of its point. */
    void requireRoom() throws IOException {
        Path probe = Path.of(output + ".room");
        try {
            Files.write(probe, new byte[TAIL_BYTES]);
        } finally {
            Files.deleteIfExists(probe);
        }
    }

    /** The last lines of a log that are not blank. */
    static List<String> tail(File log) throws IOException {
        if (!log.exists()) {
            return List.of();
        }
        try (RandomAccessFile in = new RandomAccessFile(log, "r")) {
            long from = Math.max(0, in.length() - TAIL_BYTES);
            byte[] bytes = new byte[TAIL_BYTES];
            in.seek(from);
            int count = Math.max(0, in.read(bytes));
            // The dots keep the end of a cut line from passing for a number.
            String text = (from > 0 ? "..." : "") + new String(bytes, 0, count, UTF_8);
            return text.lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
    }
}
