package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Trace;
import java.util.function.IntConsumer;

/** A loop. */
public abstract class Repeat implements Statement {
    private final String head;
    private final Statement body;

    /** The state of one execution. */
    interface Turns {
        /** Sets up the next turn, if there is one. */
        boolean next();

        /** Says which turn failed. */
        default Failure explain(Failure failure) {
            return failure;
        }
    }

    private Repeat(String head, Statement body) {
        this.head = head;
        this.body = body;
    }

    abstract Turns start(Scope scope);

    public static Repeat range(Variable variable, Term first, Term last, Statement body) {
        return new Repeat("for " + variable.name() + " in " + first + " : " + last, body) {
            @Override
            Turns start(Scope scope) {
                return new Counting(
                        scope,
                        variable,
                        first.integer(scope),
                        last.integer(scope),
                        index -> scope.bind(variable, index));
            }
        };
    }

    /** Over the elements of a container. Those of a matrix come row by row, as in CmdStan and unlike in its manual. */
    public static Repeat each(Variable variable, Term container, Statement body) {
        return new Repeat("for " + variable.name() + " in " + container, body) {
            @Override
            Turns start(Scope scope) {
                Value all = container.type.arrays > 0
                        ? container.value(scope)
                        : Tensor.vector(container.tensor(scope).data);
                return new Counting(
                        scope, variable, 1, all.length(), index -> scope.bind(variable, all.element(index - 1, 1)));
            }
        };
    }

    /** The number of turns is fixed by guards, where it depends on the parameters. */
    public static Repeat during(Term condition, Statement body) {
        return new Repeat("while " + condition, body) {
            @Override
            Turns start(Scope scope) {
                double entered = scope.run.trace.live;
                return () -> (Graph.same(scope.run.trace.live, entered) || scope.pinLive())
                        && goesOn(scope, condition.condition(scope));
            }
        };
    }

    /** In a branch that is not taken at the point traced, the condition means nothing and might never end the loop. */
    private static boolean goesOn(Scope scope, double condition) {
        Trace trace = scope.run.trace;
        if (isNode(condition) && trace.peek(trace.live) == 0) {
            trace.giveUpIf(condition);
            return false;
        }
        return trace.pin(condition) != 0;
    }

    private static final class Counting implements Turns {
        private final Scope scope;
        private final Variable variable;
        private final int last;
        private final IntConsumer bind;
        private long index;

        Counting(Scope scope, Variable variable, int first, int last, IntConsumer bind) {
            this.scope = scope;
            this.variable = variable;
            this.last = last;
            this.bind = bind;
            this.index = first - 1L;
        }

        @Override
        public boolean next() {
            if (++index <= last) {
                bind.accept((int) index);
            }
            return index <= last;
        }

        @Override
        public Failure explain(Failure failure) {
            boolean counted = variable.type().equals(Type.INT);
            return variable.span().source.library
                    ? failure
                    : failure.during(
                            counted
                                    ? variable.name() + " = " + scope.run.integer(scope.numbers[variable.slot()])
                                    : variable.name() + " is element " + index);
        }
    }

    @Override
    public final Flow execute(Scope scope) {
        Turns turns = start(scope);
        double entered = scope.mask();
        double outerBroken = scope.broken;
        scope.broken = 0;
        Flow result = Flow.NEXT;
        while (turns.next()) {
            double mask = scope.mask();
            Flow flow;
            try {
                flow = body.execute(scope);
            } catch (Failure e) {
                throw turns.explain(e);
            }
            if ((flow == Flow.BREAK || flow == Flow.RETURN) && Graph.same(scope.mask(), mask)) {
                result = flow == Flow.RETURN && Graph.same(mask, entered) ? flow : result;
                break;
            }
            if (scope.mask() != 1 || flow != Flow.NEXT) {
                scope.setMask(scope.graph.and(entered, scope.graph.not(scope.broken)));
            }
        }
        scope.broken = outerBroken;
        scope.setMask(entered);
        return result;
    }

    @Override
    public String toString() {
        return (head + "\n" + body.toString().indent(2)).stripTrailing();
    }
}
