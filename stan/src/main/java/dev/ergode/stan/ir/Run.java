package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** What all the scopes of one run of a program share. */
public final class Run {
    public final Trace trace;
    public final Graph graph;
    public final Consumer<String> printer;

    /** Whether changes of variables add their log Jacobians to the target. */
    public boolean jacobian = true;

    /** Whether a term that is not finite is a failure, so that its cause is told. */
    public boolean explaining;

    /** Gives uniform numbers, or inputs that stand for them. */
    public DoubleSupplier uniforms = () -> Double.NaN;

    final List<Defined> calls = new ArrayList<>();
    private final Doubles terms = new Doubles();

    public Run(Trace trace, Consumer<String> printer) {
        this.trace = trace;
        this.graph = trace.graph;
        this.printer = printer;
    }

    void addToTarget(double term) {
        terms.add(graph.select(trace.live, term, 0));
    }

    public double target() {
        double total = trace.total(terms.toArray());
        while (terms.size() > 0) {
            terms.removeLast();
        }
        terms.add(total);
        return total;
    }

    /** The number that a size, an index or a loop's bound has here. */
    public int integer(double scalar) {
        return (int) (isNode(scalar) ? trace.pin(scalar) : scalar);
    }
}
