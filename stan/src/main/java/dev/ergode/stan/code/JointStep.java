package dev.ergode.stan.code;

/** A step that always works on several frames at once, so that one alone is only the smallest case. */
interface JointStep extends Step {
    @Override
    void forward(Frame[] frames, int count);

    @Override
    default void forward(Frame frame) {
        forward(frame.alone, 1);
    }

    @Override
    void backward(Frame[] frames, int count);

    @Override
    default void backward(Frame frame) {
        backward(frame.alone, 1);
    }
}
