package dev.ergode.model;

/** A density that cannot be sampled: it is nowhere finite, say, or has no finite integral. */
public final class SamplingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SamplingException(String message) {
        super(message);
    }
}
