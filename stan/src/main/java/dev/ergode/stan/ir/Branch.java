package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;

/** if and else. Where the condition is a node both sides run, each under its mask. */
public record Branch(Term condition, Statement ifTrue, Statement ifFalse) implements Statement {
    /** How a side ended, and the mask of what goes on after it. What has returned does no harm there. */
    private record Exit(Flow flow, double mask) {}

    @Override
    public Flow execute(Scope scope) {
        double holds = scope.run.trace.decide(condition.condition(scope));
        if (!isNode(holds)) {
            return (holds != 0 ? ifTrue : ifFalse).execute(scope);
        }
        Graph graph = scope.graph;
        double outer = scope.mask();
        double trueMask = graph.and(outer, holds);
        double falseMask = graph.and(outer, graph.not(holds));
        Exit first = run(scope, ifTrue, trueMask);
        Exit second = run(scope, ifFalse, falseMask);
        boolean unchanged = Graph.same(first.mask, trueMask) && Graph.same(second.mask, falseMask);
        scope.setMask(unchanged ? outer : graph.or(first.mask, second.mask));
        if (first.flow == Flow.NEXT || second.flow == Flow.NEXT) {
            return Flow.NEXT;
        }
        return unchanged ? Flow.RETURN : Flow.CONTINUE;
    }

    /** A side that fails is left to the exact trace that takes it. */
    private static Exit run(Scope scope, Statement side, double mask) {
        scope.setMask(mask);
        double broken = scope.broken;
        try {
            Flow flow = side.execute(scope);
            boolean allReturned = flow == Flow.RETURN && Graph.same(scope.mask(), mask);
            return new Exit(flow, flow == Flow.NEXT || allReturned ? scope.mask() : 0);
        } catch (Failure _) {
            scope.broken = broken;
            scope.setMask(mask);
            scope.run.trace.giveUpIf(1);
            return new Exit(Flow.NEXT, mask);
        }
    }

    @Override
    public String toString() {
        String otherwise = ifFalse.toString();
        return ("if " + condition + "\n" + ifTrue.toString().indent(2)
                        + (otherwise.isEmpty() ? "" : "else\n" + otherwise.indent(2)))
                .stripTrailing();
    }
}
