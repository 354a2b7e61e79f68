package dev.ergode.model;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;

/** A file or a pipe that the user named. One that cannot be read is an {@link InputException}. */
public final class InputFile {
    private InputFile() {}

    public static InputStream open(Path file) {
        try {
            return new FileInputStream(file.toFile());
        } catch (FileNotFoundException e) {
            throw new InputException("cannot read " + e.getMessage(), e);
        }
    }

    /** A parser wraps whatever is thrown while it reads. Only if that is its own complaint does this fault apply. */
    public static RuntimeException unwrap(RuntimeException wrapper, UnaryOperator<String> fault) {
        Throwable cause = Objects.requireNonNullElse(wrapper.getCause(), wrapper);
        return switch (cause) {
            case Error error -> throw error;
            case InputException ours -> ours;
            case IOException failure -> new UncheckedIOException(failure);
            default -> new InputException(fault.apply(String.valueOf(cause.getMessage())), wrapper);
        };
    }

    /** All of it, unpacked if its name ends in {@code .gz}. It reads no further than the limit. */
    public static byte[] bytes(Path file, int megabytes) {
        boolean packed = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        try (InputStream raw = open(file);
                InputStream in = packed ? new GZIPInputStream(new BufferedInputStream(raw)) : raw) {
            byte[] content = in.readNBytes(megabytes << 20);
            InputException.require(in.read() < 0, file + " holds more than " + megabytes + " MB, which is the limit");
            return content;
        } catch (IOException e) {
            throw new InputException("cannot read " + file + ": " + e.getMessage(), e);
        }
    }
}
