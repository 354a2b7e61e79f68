package dev.ergode.model;

/** A mistake in what the user gave. The message names the place, the cause and, where one is known, the fix. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    public static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new InputException(otherwise);
        }
    }
}
