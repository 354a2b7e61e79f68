package dev.ergode.stan.check;

import static dev.ergode.stan.check.ExpressionChecker.article;

import dev.ergode.stan.ir.Assign;
import dev.ergode.stan.ir.Index;
import dev.ergode.stan.ir.Statement;
import dev.ergode.stan.ir.Statements;
import dev.ergode.stan.ir.Term;
import dev.ergode.stan.ir.Terms;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.ir.Variable;
import dev.ergode.stan.ir.Variable.Role;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Node.Kind;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.List;

/** Checks assignments, among them those to the target. */
final class Assignments {
    private final Context context;
    private final ExpressionChecker expressions;

    Assignments(Context context, ExpressionChecker expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    Statement check(Node node) {
        Node left = node.part(0);
        Term value = expressions.check(node.part(1));
        boolean jacobian = left.text().equals("jacobian");
        if (left.is(Kind.NAME)
                && node.text().equals("+=")
                && (jacobian || left.text().equals("target"))
                && !context.sees(left.text())) {
            requireAccumulating(jacobian, left.span());
            if (!value.type.isNumeric()) {
                throw value.span.error(article(value.type) + " cannot be added to " + left.text(), "");
            }
            return new Statements.Target(value, jacobian);
        }
        if (node.text().equals("=")) {
            return store(left, value);
        }
        String operator = node.text().substring(0, node.text().length() - 1);
        return store(left, expressions.operators.binary(operator, expressions.check(left), value, node.span()));
    }

    void requireAccumulating(boolean jacobian, Span span) {
        boolean allowed = jacobian
                ? context.isIn("transformed parameters") || context.suffix == Suffix.JACOBIAN || context.library
                : context.isIn("model") || context.suffix == Suffix.TARGET;
        if (!allowed) {
            String fix = context.isIn("generated quantities")
                    ? "To draw a value here, assign it from a function that ends in _rng."
                    : "";
            throw span.error(
                    jacobian
                            ? "only transformed parameters, and functions that end in _jacobian, can add to the Jacobian"
                            : "only the model, and functions that end in _lp, can add to the log density",
                    fix);
        }
    }

    private Statement store(Node left, Term value) {
        if (!left.is(Kind.TUPLE)) {
            Term target = expressions.check(left);
            requireAssignable(target);
            return assign(target, value);
        }
        if (value.type.arrays > 0 || value.type.members.size() != left.parts().size()) {
            throw value.span.error(
                    article(value.type) + " cannot be unpacked into "
                            + left.parts().size() + " parts",
                    "");
        }
        Variable held = context.temporary(value.type, value.span);
        List<Statement> steps = new ArrayList<>(List.of(new Statements.Hold(held, value)));
        for (int i = 0; i < left.parts().size(); i++) {
            steps.add(store(left.part(i), new Terms.Member(new Terms.Read(held, value.span), i, value.span)));
        }
        return new Statements.Sequence(steps);
    }

    static Statement assign(Term target, Term value) {
        if (target.type.accepts(value.type)) {
            return new Assign(target, value);
        }
        boolean bothLines = target.type.rank() == 1 && value.type.rank() == 1;
        String fix = target.type.base == Type.Base.INT && target.type.promoted().equals(value.type)
                ? "Declare it as a real, or convert the value with to_int."
                : bothLines && target.type.isAlgebraic() && value.type.isAlgebraic()
                        ? "Transpose the value with '."
                        : bothLines
                                ? "Convert the value with to_" + (target.type.arrays > 0 ? "array_1d" : target.type)
                                        + "."
                                : value.type.isScalar() && target.type.isNumeric()
                                        ? "Assign to one element, or fill it with rep_"
                                                + (target.type.arrays > 0 ? "array" : target.type) + "."
                                        : "";
        throw value.span.error(
                target.span.text() + " is " + article(target.type) + ", but this is " + article(value.type), fix);
    }

    private void requireAssignable(Term target) {
        Variable variable = target.variable();
        if (variable == null || (target instanceof Index index && index.container instanceof Index)) {
            throw target.span.error(
                    "this cannot be assigned to",
                    variable == null ? "" : "Put all the indexes in one pair of brackets.");
        }
        context.changed.add(variable);
        String name = variable.name();
        if (variable.role() == Role.ARGUMENT || variable.role() == Role.LOOP) {
            throw target.span.error(
                    name + " is " + (variable.role() == Role.LOOP ? "a loop's variable" : "an argument")
                            + ", and cannot be changed",
                    "Copy it to a variable of your own.");
        }
        if (!variable.section().equals(context.section)) {
            throw target.span.error(
                    name + " belongs to the " + variable.section() + " block, and cannot be changed here",
                    variable.isParameter()
                            ? "A value that is computed goes in transformed parameters; a distribution is given with ~."
                            : "Copy it to a variable of this block.");
        }
    }
}
