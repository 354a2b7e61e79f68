package dev.ergode.stan.graph;

/** An operation on many numbers at once with a derivative of its own, such as a decomposition or an ODE solver. */
public interface Block {
    /** Its kind and its sizes. Blocks of one name, on the same operands, give the same outputs. */
    String name();

    int outputs();

    /** Scratch space for one thread. The operands that are not {@linkplain Graph#isNode nodes} will never change. */
    Work start(double[] operands);

    interface Work {
        /** Throws a {@link Failure} where the operation is not defined. */
        void forward(double[] in, double[] out);

        /** Follows {@link #forward}. Adds to the operands' adjoints, which start at 0, and may change the outputs'. */
        void backward(double[] in, double[] out, double[] outAdjoints, double[] inAdjoints);
    }
}
