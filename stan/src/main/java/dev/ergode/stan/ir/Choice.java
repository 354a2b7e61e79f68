package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.syntax.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code a ? b : c}, which also serves for {@code &&} and {@code ||}. */
public final class Choice extends Term {
    private final boolean logical;

    /** If it is logical, its two values count as 1 or 0. */
    public Choice(Term condition, Term ifTrue, Term ifFalse, Type type, boolean logical, Span span) {
        super("choose", type, span, List.of(condition, ifTrue, ifFalse));
        this.logical = logical;
    }

    @Override
    boolean isBoolean() {
        return logical;
    }

    @Override
    public double number(Scope scope) {
        double condition = scope.run.trace.decide(parts.getFirst().condition(scope));
        if (isNode(condition)) {
            return ((Tensor) both(scope, condition)).data[0];
        }
        Term taken = parts.get(condition != 0 ? 1 : 2);
        return logical ? taken.condition(scope) : taken.number(scope);
    }

    @Override
    public Value value(Scope scope) {
        if (type.isScalar()) {
            return super.value(scope);
        }
        double condition = scope.run.trace.decide(parts.getFirst().condition(scope));
        return isNode(condition)
                ? both(scope, condition)
                : parts.get(condition != 0 ? 1 : 2).value(scope);
    }

    private Value both(Scope scope, double condition) {
        Value ifTrue = under(scope, condition, parts.get(1));
        Value ifFalse = under(scope, scope.graph.not(condition), parts.get(2));
        if (ifTrue != null && ifFalse != null) {
            return Value.select(scope.graph, condition, ifTrue, ifFalse);
        }
        Value survivor = ifTrue == null ? ifFalse : ifTrue;
        if (survivor == null) {
            throw Failure.mistake("neither value can be computed");
        }
        return survivor;
    }

    /** A side that fails is left to the exact trace that takes it. */
    private @Nullable Value under(Scope scope, double condition, Term side) {
        double outer = scope.mask();
        double mask = scope.graph.and(outer, condition);
        scope.setMask(mask);
        try {
            return logical ? Tensor.scalar(side.condition(scope)) : side.value(scope);
        } catch (Failure _) {
            scope.setMask(mask);
            scope.run.trace.giveUpIf(1);
            return null;
        } finally {
            scope.setMask(outer);
        }
    }
}
