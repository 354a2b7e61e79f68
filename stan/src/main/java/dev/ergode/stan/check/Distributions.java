package dev.ergode.stan.check;

import dev.ergode.stan.ir.Branch;
import dev.ergode.stan.ir.Invoke.Combine;
import dev.ergode.stan.ir.Statement;
import dev.ergode.stan.ir.Statements;
import dev.ergode.stan.ir.Statements.Target;
import dev.ergode.stan.ir.Term;
import dev.ergode.stan.ir.Terms.Literal;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.syntax.Hints;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers {@code y ~ d(...) T[a, b]} to additions to the target. */
final class Distributions {
    private final Context context;
    private final ExpressionChecker expressions;
    private final Calls calls;
    private final Operators operators;
    private final Node call;
    private final Node truncation;
    private final List<Term> arguments;

    Distributions(Context context, ExpressionChecker expressions, Node tilde) {
        this.context = context;
        this.expressions = expressions;
        calls = expressions.calls;
        operators = expressions.operators;
        call = tilde.part(0);
        truncation = tilde.part(1);
        Absent.refuse(call, context.functions);
        arguments = expressions.checkAll(call.parts());
    }

    Statement check() {
        String density = density();
        Statement added = new Target(calls.require(density, arguments, call.span()), false);
        boolean truncated =
                truncation.isPresent() && truncation.parts().stream().anyMatch(Node::isPresent);
        return truncated ? new Statements.Sequence(List.of(added, truncate(density.endsWith("mf")))) : added;
    }

    private String density() {
        String name = call.text();
        boolean discrete = calls.exists(name + "_lpmf")
                && (arguments.getFirst().type.holdsInts() || !calls.exists(name + "_lpdf"));
        if (discrete || calls.exists(name + "_lpdf")) {
            return name + (discrete ? "_lupmf" : "_lupdf");
        }
        if (calls.exists(name + "_log")) {
            context.functions.outdated.add(
                    call.span(), name + "(...), with " + name + "_log renamed " + name + "_lpdf");
            return name + "_log";
        }
        List<String> known = context.functions.names().stream()
                .filter(other -> Suffix.of(other) == Suffix.DENSITY)
                .map(Suffix::stem)
                .toList();
        throw call.span()
                .error(
                        "there is no distribution " + name,
                        Suffix.of(name) != Suffix.NONE
                                ? "After ~, leave off the ending: " + Suffix.stem(name) + "."
                                : Hints.nearest(name, known));
    }

    private Statement truncate(boolean discrete) {
        Span span = truncation.span();
        Term variate = arguments.getFirst();
        Term low = bound(0);
        Term high = bound(1);
        Term outside = new Literal(0, Type.INT, span);
        Term mass = outside;
        if (high != null) {
            outside = operators.binary(">", extreme("max", variate), high, span);
            mass = cumulative("_lcdf", high);
        }
        if (low != null) {
            outside = operators.binary("||", operators.binary("<", extreme("min", variate), low, span), outside, span);
            Term below = discrete ? operators.binary("-", low, new Literal(1, Type.INT, span), span) : low;
            mass = high == null
                    ? cumulative("_lccdf", below)
                    : calls.builtIn("log_diff_exp", span, mass, cumulative("_lcdf", below));
        }
        Term total = mass.type.isScalar()
                ? operators.binary("*", mass, calls.builtIn("size", span, variate), span)
                : calls.builtIn("sum", span, mass);
        return new Branch(
                outside,
                new Target(new Literal(Double.NEGATIVE_INFINITY, Type.REAL, span), false),
                new Target(operators.unary("-", total, span), false));
    }

    private @Nullable Term bound(int side) {
        Term bound = truncation.part(side).isPresent() ? expressions.check(truncation.part(side)) : null;
        Term variate = arguments.getFirst();
        if (bound != null && !(bound.type.isScalar() && variate.type.isNumeric() && variate.type.rank() <= 1)) {
            throw bound.span.error(
                    "only a distribution of single numbers can be truncated, and only by single numbers", "");
        }
        return bound;
    }

    private Term extreme(String function, Term variate) {
        return variate.type.isScalar() ? variate : calls.builtIn(function + "_real__", truncation.span(), variate);
    }

    private Term cumulative(String ending, Term at) {
        String name = call.text() + ending;
        String old = call.text() + (ending.equals("_lcdf") ? "_cdf_log" : "_ccdf_log");
        if (!calls.exists(name) && !calls.exists(old)) {
            throw truncation.span().error("this truncation needs the function " + name + ", and there is none", "");
        }
        List<Term> given = new ArrayList<>(arguments);
        given.set(0, at);
        return calls.require(calls.exists(name) ? name : old, given, Combine.EACH, truncation.span());
    }
}
