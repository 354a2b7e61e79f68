package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Graph;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The variables of the program's blocks, or of one call of a function.
 *
 * <p>Where a branch depends on the parameters both sides run, each under a mask: the condition that it really runs. An
 * assignment under a mask keeps the old value where the mask is 0.
 */
public final class Scope {
    private static final Value[] NO_VALUES = {};

    public final Run run;
    final Graph graph;
    final double[] numbers;
    private Value[] values = NO_VALUES;
    private double @Nullable [] declaredUnder;

    /** The call that this scope serves, if its arguments' types matter. */
    @Nullable
    Site site;

    private final double callerLive;
    private double mask = 1;
    /** The condition that the innermost loop has been left by a break. */
    double broken;

    private double returned;
    double resultNumber = Double.NaN;

    @Nullable
    Value resultValue;

    public Scope(Run run, int slots) {
        this.run = run;
        this.graph = run.graph;
        this.numbers = new double[slots];
        this.callerLive = run.trace.live;
    }

    /** For another run, with the same variables. Neither may then assign to those that are set. */
    public Scope copyFor(Run other) {
        Scope copy = new Scope(other, numbers.length);
        System.arraycopy(numbers, 0, copy.numbers, 0, numbers.length);
        copy.values = values.clone();
        return copy;
    }

    public Value get(Variable variable) {
        return variable.type().isScalar() ? Tensor.scalar(numbers[variable.slot()]) : values[variable.slot()];
    }

    /** Starts a variable's life, with a value that it may change. */
    public void bind(Variable variable, Value value) {
        if (variable.type().isScalar()) {
            bind(variable, ((Tensor) value).data[0]);
            return;
        }
        values = values.length > 0 ? values : new Value[numbers.length];
        values[variable.slot()] = value;
        noteMask(variable.slot());
    }

    void bind(Variable variable, double number) {
        numbers[variable.slot()] = number;
        noteMask(variable.slot());
    }

    private void noteMask(int slot) {
        if (declaredUnder == null && mask != 1) {
            declaredUnder = new double[numbers.length];
            Arrays.fill(declaredUnder, 1);
        }
        if (declaredUnder != null) {
            declaredUnder[slot] = mask;
        }
    }

    /** The condition on an assignment to a variable. One that lives only under this mask needs none. */
    double maskFor(Variable variable) {
        return declaredUnder != null && Graph.same(declaredUnder[variable.slot()], mask) ? 1 : mask;
    }

    double mask() {
        return mask;
    }

    void setMask(double newMask) {
        mask = newMask;
        run.trace.live = graph.and(graph.and(callerLive, mask), graph.not(returned));
    }

    /** Fixes by a guard whether the code now running really runs, so that a loop or a recursion can end. */
    boolean pinLive() {
        double live = run.trace.live;
        run.trace.live = 1;
        boolean runs = run.trace.pin(live) != 0;
        run.trace.live = live;
        return runs;
    }

    /** Sets the function's result, where it has none yet. */
    void leaveWith(double number, @Nullable Value value) {
        resultNumber = graph.select(returned, resultNumber, number);
        if (value != null) {
            // Other turns of a loop may yet assign to the variable that is returned.
            Value kept = mask == 1 ? value : value.copy();
            resultValue = resultValue == null ? kept : Value.select(graph, returned, resultValue, kept);
        }
        returned = graph.or(returned, mask);
    }

    boolean hasReturned() {
        return returned != 0;
    }

    /** Gives the trace back to the caller. */
    void close() {
        run.trace.live = callerLive;
    }
}
