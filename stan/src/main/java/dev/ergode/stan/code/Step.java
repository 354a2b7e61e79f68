package dev.ergode.stan.code;

/** A part of a plan. It is shared by all threads, and keeps what it must in the frames. */
interface Step {
    void forward(Frame frame);

    void backward(Frame frame);

    /** A step that reads much data overrides this, to read it once for all the frames. */
    default void forward(Frame[] frames, int count) {
        for (int i = 0; i < count; i++) {
            forward(frames[i]);
        }
    }

    default void backward(Frame[] frames, int count) {
        for (int i = 0; i < count; i++) {
            backward(frames[i]);
        }
    }
}
