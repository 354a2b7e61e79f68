package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.syntax.Span;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A typed expression. One of a scalar type overrides {@link #number}, any other {@link #value}, and some both. */
public abstract class Term {
    public final Type type;
    public final Span span;
    final List<Term> parts;
    private final String label;

    Term(String label, Type type, Span span, List<Term> parts) {
        this.label = label;
        this.type = type;
        this.span = span;
        this.parts = parts;
    }

    public double number(Scope scope) {
        return tensor(scope).data[0];
    }

    /** It may be a variable's own value, so it must not be changed. */
    public Value value(Scope scope) {
        return Tensor.scalar(number(scope));
    }

    final Tensor tensor(Scope scope) {
        return (Tensor) value(scope);
    }

    final int integer(Scope scope) {
        return scope.run.integer(number(scope));
    }

    /** Whether it is 1 or 0, as a number or as a node. */
    boolean isBoolean() {
        return false;
    }

    final double condition(Scope scope) {
        double number = number(scope);
        return isBoolean() ? number : scope.graph.not(scope.graph.equal(number, 0));
    }

    /** Whether its type, as Stan sees it, rules out that it depends on the parameters. */
    boolean isData(Scope scope) {
        for (int i = 0; i < parts.size() && type.base != Type.Base.INT; i++) {
            if (!parts.get(i).isData(scope)) {
                return false;
            }
        }
        return true;
    }

    /** The variable that this is, or is a part of. */
    public @Nullable Variable variable() {
        return null;
    }

    /** Places a failure here, unless this is in the library. */
    final Failure placed(Failure failure) {
        return span.source.library ? failure : failure.at(span);
    }

    @Override
    public String toString() {
        return parts.isEmpty()
                ? label
                : parts.stream().map(Term::toString).collect(Collectors.joining(", ", label + "(", "): " + type));
    }
}
