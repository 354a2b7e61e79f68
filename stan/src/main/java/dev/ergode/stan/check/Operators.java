package dev.ergode.stan.check;

import static dev.ergode.stan.check.ExpressionChecker.article;

import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Special;
import dev.ergode.stan.ir.Choice;
import dev.ergode.stan.ir.Invoke;
import dev.ergode.stan.ir.Operation;
import dev.ergode.stan.ir.Procedure.Parameter;
import dev.ergode.stan.ir.Term;
import dev.ergode.stan.ir.Terms.Literal;
import dev.ergode.stan.ir.Terms.Not;
import dev.ergode.stan.ir.Terms.Primitive;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.syntax.Span;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each operator means at each pair of types. */
final class Operators {
    private final Calls calls;

    Operators(Calls calls) {
        this.calls = calls;
    }

    Term unary(String operator, Term operand, Span span) {
        Type type = operand.type;
        if (operator.equals("'") ? !type.isAlgebraic() : operator.equals("!") ? !type.isScalar() : !type.isNumeric()) {
            throw span.error(
                    operator + " cannot be applied to " + article(type),
                    operator.equals("'") && type.rank() == 1 ? "Convert it with to_vector or to_row_vector." : "");
        }
        return switch (operator) {
            case "'" -> calls.builtIn("transpose", span, operand);
            case "!" -> new Not(operand, span);
            case "-" -> arithmetic(Op.MULTIPLY, 0, type, operand, new Literal(-1, Type.INT, span), span);
            default -> operand;
        };
    }

    Term choice(Term condition, Term ifTrue, Term ifFalse, Span span) {
        Type type = ifTrue.type.join(ifFalse.type);
        if (type == null) {
            throw span.error(
                    "the two values must be of one type, but are " + article(ifTrue.type) + " and "
                            + article(ifFalse.type),
                    "");
        }
        return new Choice(condition, ifTrue, ifFalse, type, false, span);
    }

    Term binary(String operator, Term left, Term right, Span span) {
        Term term = left.type.isScalar() && right.type.isScalar()
                ? onScalars(operator, left, right, span)
                : onContainers(operator, left, right, span);
        if (term == null) {
            throw span.error(
                    operator + " cannot be applied to " + article(left.type) + " and " + article(right.type),
                    fix(operator, left.type, right.type));
        }
        return term;
    }

    private static String fix(String operator, Type left, Type right) {
        if (operator.contains("%")) {
            return "It is for ints; for reals use fmod or floor.";
        }
        if ("<= >= == != && ||".contains(operator)) {
            return "Compare the elements one by one, in a loop.";
        }
        if (left.arrays > 0 || right.arrays > 0) {
            return "Arithmetic is for vectors and matrices: convert an array with to_vector, or declare it as a vector.";
        }
        if (left.equals(right)) {
            return "For each element in turn use ." + operator
                    + (operator.equals("*") ? ", and for the sum of their products dot_product." : "");
        }
        return "Is a transpose, written ', missing?";
    }

    private static @Nullable Term onScalars(String operator, Term left, Term right, Span span) {
        Type type = Objects.requireNonNull(left.type.join(right.type));
        boolean ints = type.equals(Type.INT);
        return switch (operator) {
            case "+" -> new Primitive(Op.ADD, 0, type, span, left, right);
            case "-" -> new Primitive(Op.SUBTRACT, 0, type, span, left, right);
            case "*", ".*" -> new Primitive(Op.MULTIPLY, 0, type, span, left, right);
            case "/", "./" ->
                ints
                        ? special(Special.QUOTIENT, type, left, right, span)
                        : new Primitive(Op.DIVIDE, 0, type, span, left, right);
            case "%/%" -> ints ? special(Special.QUOTIENT, type, left, right, span) : null;
            case "%" -> ints ? special(Special.FMOD, type, left, right, span) : null;
            case "^", ".^" -> special(Special.POW, Type.REAL, left, right, span);
            case "<", "<=" ->
                new Primitive(operator.length() == 1 ? Op.LESS : Op.LESS_EQUAL, 0, Type.INT, span, left, right);
            case ">", ">=" ->
                new Primitive(operator.length() == 1 ? Op.LESS : Op.LESS_EQUAL, 0, Type.INT, span, right, left);
            case "==" -> new Primitive(Op.EQUAL, 0, Type.INT, span, left, right);
            case "!=" -> new Not(new Primitive(Op.EQUAL, 0, Type.INT, span, left, right), span);
            case "&&" -> new Choice(left, right, new Literal(0, Type.INT, span), Type.INT, true, span);
            case "||" -> new Choice(left, new Literal(1, Type.INT, span), right, Type.INT, true, span);
            default -> null;
        };
    }

    private static Term special(Special function, Type type, Term left, Term right, Span span) {
        return new Primitive(Op.SPECIAL, function.code(), type, span, left, right);
    }

    private @Nullable Term onContainers(String operator, Term left, Term right, Span span) {
        Type container =
                left.type.isScalar() ? right.type : right.type.isScalar() ? left.type : left.type.join(right.type);
        if (container != null && container.isNumeric() && operator.endsWith("^")) {
            return arithmetic(Op.SPECIAL, Special.POW.code(), container.promoted(), left, right, span);
        }
        Op op = switch (operator) {
            case "+" -> Op.ADD;
            case "-" -> Op.SUBTRACT;
            case ".*" -> Op.MULTIPLY;
            case "./" -> Op.DIVIDE;
            case "*" -> left.type.isScalar() || right.type.isScalar() ? Op.MULTIPLY : null;
            case "/" -> left.type.isScalar() || right.type.isScalar() ? Op.DIVIDE : null;
            default -> null;
        };
        if (op != null) {
            return container != null && container.isAlgebraic()
                    ? arithmetic(op, 0, container, left, right, span)
                    : null;
        }
        String function = operator.equals("*")
                ? "product__"
                : operator.equals("/") ? "mdivide_right" : operator.equals("\\") ? "mdivide_left" : "";
        return calls.attempt(function, List.of(left, right), true, span);
    }

    private static Term arithmetic(Op op, int detail, Type type, Term left, Term right, Span span) {
        if (type.isScalar()) {
            return new Primitive(op, detail, type, span, left, right);
        }
        List<Parameter> parameters = List.of(new Parameter("left", Type.REAL), new Parameter("right", Type.REAL));
        return new Invoke(
                new Operation(op.name().toLowerCase(Locale.ROOT), parameters, Type.REAL, op, detail),
                List.of(left, right),
                new int[] {left.type.rank(), right.type.rank()},
                Invoke.Combine.EACH,
                Invoke.Constants.NONE,
                type,
                span);
    }
}
