package dev.ergode.stan.ir;

import dev.ergode.model.Words;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.syntax.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statements that neither assign nor branch. */
public final class Statements {
    private Statements() {}

    public record Sequence(List<Statement> statements) implements Statement {
        @Override
        public Flow execute(Scope scope) {
            for (int i = 0; i < statements.size(); i++) {
                Flow flow = statements.get(i).execute(scope);
                if (flow != Flow.NEXT) {
                    return flow;
                }
            }
            return Flow.NEXT;
        }

        @Override
        public String toString() {
            return statements.stream().map(Statement::toString).collect(Collectors.joining("\n"));
        }
    }

    public record Declare(Variable variable, Declared declared) implements Statement {
        @Override
        public Flow execute(Scope scope) {
            if (variable.type().isScalar()) {
                scope.bind(variable, Declared.unset(variable.type()));
            } else {
                scope.bind(variable, declared.allocate(scope));
            }
            return Flow.NEXT;
        }

        @Override
        public String toString() {
            return declared + " " + variable.name();
        }
    }

    /** Gives a variable of the compiler's own a value of any shape. */
    public record Hold(Variable variable, Term value) implements Statement {
        @Override
        public Flow execute(Scope scope) {
            scope.bind(variable, value.value(scope).copy());
            return Flow.NEXT;
        }

        @Override
        public String toString() {
            return variable.name() + " := " + value;
        }
    }

    /** Adds a scalar, or all of a container, to the log density or to the log Jacobian. */
    public record Target(Term term, boolean jacobian) implements Statement {
        public Target {
            if (term instanceof Invoke call) {
                call.blamed = !term.span.source.library;
            }
        }

        @Override
        public Flow execute(Scope scope) {
            Run run = scope.run;
            double total = term.type.isScalar() ? term.number(scope) : run.trace.total(term.tensor(scope).data);
            if (jacobian && !run.jacobian) {
                return Flow.NEXT;
            }
            if (run.explaining && !Double.isFinite(run.trace.sweep.value(total))) {
                throw term.placed(Failure.rejection(
                        "this adds " + Tensor.show(run.trace.sweep.value(total)) + " to the log density"));
            }
            run.addToTarget(total);
            return Flow.NEXT;
        }

        @Override
        public String toString() {
            return (jacobian ? "jacobian += " : "target += ") + term;
        }
    }

    public record Call(Term call) implements Statement {
        @Override
        public Flow execute(Scope scope) {
            call.value(scope);
            return Flow.NEXT;
        }

        @Override
        public String toString() {
            return call.toString();
        }
    }

    public record Return(@Nullable Term value) implements Statement {
        @Override
        public Flow execute(Scope scope) {
            if (value == null || value.type.isScalar()) {
                scope.leaveWith(value == null ? 0 : value.number(scope), null);
            } else {
                scope.leaveWith(0, value.value(scope));
            }
            return Flow.RETURN;
        }

        @Override
        public String toString() {
            return value == null ? "return" : "return " + value;
        }
    }

    /** break or continue. */
    public record Jump(Flow flow) implements Statement {
        @Override
        public Flow execute(Scope scope) {
            scope.broken = flow == Flow.BREAK ? scope.graph.or(scope.broken, scope.mask()) : scope.broken;
            return flow;
        }

        @Override
        public String toString() {
            return flow.name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * print, reject or fatal_error.
     *
     * @param pieces strings and terms
     */
    public record Print(String verb, List<Object> pieces, Span span) implements Statement {
        @Override
        public Flow execute(Scope scope) {
            Trace trace = scope.run.trace;
            if (verb.equals("reject") ? !trace.fails(0) : trace.isGeneral()) {
                // A rejection that may not happen is now a check. The rest needs numbers, and so an exact trace.
                trace.giveUpIf(verb.equals("reject") ? 0 : 1);
                return Flow.NEXT;
            }
            if (verb.equals("print")) {
                scope.run.printer.accept(text(scope));
                return Flow.NEXT;
            }
            Failure failure = verb.equals("reject") ? Failure.rejection(text(scope)) : Failure.mistake(text(scope));
            throw span.source.library ? failure : failure.at(span);
        }

        private String text(Scope scope) {
            Trace trace = scope.run.trace;
            StringBuilder text = new StringBuilder();
            for (Object piece : pieces) {
                text.append(
                        piece instanceof Term term
                                ? term.value(scope)
                                        .map(tensor -> new Tensor(
                                                tensor.shape,
                                                Arrays.stream(tensor.data)
                                                        .map(trace::peek)
                                                        .toArray()))
                                : piece);
            }
            return Words.printable(text.toString());
        }

        @Override
        public String toString() {
            return verb + " " + Words.printable(pieces.toString());
        }
    }
}
