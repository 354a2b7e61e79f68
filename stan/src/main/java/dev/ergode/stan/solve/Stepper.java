package dev.ergode.stan.solve;

/** A one-step method, for states that begin with the values and their derivatives as {@link Sensitivities} lays them out. */
interface Stepper {
    int stateSize();

    /** Takes the operands of a new solution, and the state that it starts from. */
    void begin(double[] operands, double[] state);

    /** Writes the next state, and returns its error in tolerances: NaN if it found none. */
    double attempt(double time, double[] state, double step, double[] next);

    /** The power of the step that the next attempt's error grows with. */
    int errorOrder();

    /** The rates of the values alone. */
    void rates(double time, double[] state, double[] rates);
}
