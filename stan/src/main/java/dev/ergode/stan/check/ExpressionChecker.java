package dev.ergode.stan.check;

import dev.ergode.stan.ir.Index;
import dev.ergode.stan.ir.Selector;
import dev.ergode.stan.ir.Term;
import dev.ergode.stan.ir.Terms;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.ir.Type.Base;
import dev.ergode.stan.ir.Variable;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Node.Kind;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives expressions their types. */
final class ExpressionChecker {
    /** A chain of operators is cut into stages of this length, so that no later recursion goes deep. */
    private static final int STAGE = 16;

    final Calls calls;
    final Operators operators;
    private final Context context;

    ExpressionChecker(Context context) {
        this.context = context;
        this.calls = new Calls(context);
        this.operators = new Operators(calls);
    }

    Term check(Node node) {
        Term term = checkAllowingVoid(node);
        if (term.type.base == Base.VOID) {
            throw node.span().error(node.text() + " returns nothing, so it cannot be part of an expression", "");
        }
        return term;
    }

    List<Term> checkAll(List<Node> nodes) {
        List<Term> terms = new ArrayList<>();
        for (Node node : nodes) {
            terms.add(check(node));
        }
        return terms;
    }

    Term integer(Node node, String role) {
        Term term = check(node);
        if (!term.type.equals(Type.INT)) {
            throw node.span()
                    .error(
                            role + " must be an int, but this is " + article(term.type),
                            term.type.equals(Type.REAL) ? "Declare it as an int, or convert it with to_int." : "");
        }
        return term;
    }

    Term condition(Node node) {
        Term term = check(node);
        if (!term.type.isScalar()) {
            throw node.span().error("a condition must be an int, but this is " + article(term.type), "");
        }
        return term;
    }

    static String article(Type type) {
        return (type.arrays > 0 || type.base == Base.INT ? "an " : "a ") + type;
    }

    Term checkAllowingVoid(Node node) {
        Span span = node.span();
        return switch (node.kind()) {
            case INTEGER, REAL -> literal(node);
            case NAME -> new Terms.Read(context.find(node.text(), span), span);
            case CALL, GIVEN -> call(node);
            case UNARY -> operators.unary(node.text(), check(node.part(0)), span);
            case CHAIN -> chain(node);
            case TERNARY -> operators.choice(condition(node.part(0)), check(node.part(1)), check(node.part(2)), span);
            case INDEX ->
                index(
                        check(node.part(0)),
                        node.partsFrom(1).stream().map(this::selector).toList(),
                        span);
            case MEMBER -> member(check(node.part(0)), node.text(), span);
            case ARRAY, ROW, TUPLE -> gathered(node, checkAll(node.parts()));
            default -> throw span.error("a string can only be given to print, reject or fatal_error", "");
        };
    }

    private Term call(Node node) {
        Absent.refuse(node, context.functions);
        boolean takesFunction = HigherOrder.knows(node.text()) && !context.functions.exists(node.text());
        return takesFunction
                ? new HigherOrder(context, this, node).check()
                : calls.written(node, checkAll(node.parts()));
    }

    private static Term literal(Node node) {
        double number = Double.parseDouble(node.text());
        if (node.is(Kind.INTEGER) && number > Integer.MAX_VALUE) {
            throw node.span().error("this is too large for an int", "Write it as a real, with .0 at its end.");
        }
        return new Terms.Literal(number, node.is(Kind.INTEGER) ? Type.INT : Type.REAL, node.span());
    }

    private Term chain(Node node) {
        List<Variable> stages = new ArrayList<>();
        List<Term> parts = new ArrayList<>();
        Term left = check(node.part(0));
        for (int i = 1; i < node.parts().size(); i++) {
            Term right = check(node.part(i).part(0));
            left = operators.binary(node.part(i).text(), left, right, left.span.to(right.span));
            if (i % STAGE == 0) {
                stages.add(context.temporary(left.type, left.span));
                parts.add(left);
                left = new Terms.Read(stages.getLast(), left.span);
            }
        }
        parts.add(left);
        return stages.isEmpty() ? left : new Terms.Staged(stages, parts);
    }

    private Selector selector(Node node) {
        if (node.is(Kind.RANGE)) {
            Term first = node.part(0).isPresent() ? integer(node.part(0), "an index") : null;
            return new Selector(
                    Selector.Kind.RANGE,
                    first,
                    node.part(1).isPresent() ? integer(node.part(1), "an index") : null,
                    node.span());
        }
        Term index = check(node);
        if (index.type.base != Base.INT || index.type.arrays > 1) {
            throw node.span()
                    .error(
                            "an index must be an int or an array of ints, but this is " + article(index.type),
                            "Declare it as int, or as array[N] int.");
        }
        return new Selector(
                index.type.arrays == 0 ? Selector.Kind.SINGLE : Selector.Kind.MULTIPLE, index, null, node.span());
    }

    /** a[i][j] becomes a[i, j], which copies no row. */
    private static Term index(Term container, List<Selector> selectors, Span span) {
        Type type = container.type;
        if (selectors.size() > type.rank()) {
            throw selectors
                    .get(type.rank())
                    .span()
                    .error(
                            container.span.text() + " is " + article(type) + ", which takes "
                                    + (type.rank() == 0 ? "no index" : "at most " + type.rank()),
                            "");
        }
        if (container instanceof Index inner && inner.selectors.stream().allMatch(Selector::isSingle)) {
            return index(
                    inner.container,
                    Stream.concat(inner.selectors.stream(), selectors.stream()).toList(),
                    span);
        }
        boolean[] dropped = new boolean[type.arrays + 2];
        int arrays = type.arrays;
        for (int d = 0; d < selectors.size(); d++) {
            dropped[d] = selectors.get(d).isSingle();
            arrays -= dropped[d] && d < type.arrays ? 1 : 0;
        }
        boolean row = dropped[type.arrays];
        boolean column = dropped[type.arrays + 1];
        Type element = type.base != Base.MATRIX
                ? (row ? Type.REAL : type.bare())
                : row ? (column ? Type.REAL : Type.ROW_VECTOR) : column ? Type.VECTOR : Type.MATRIX;
        return new Index(container, selectors, element.inArrays(arrays), span);
    }

    /** a[i].1 becomes a.1[i], as an array of tuples is stored. */
    static Term member(Term tuple, String number, Span span) {
        int count = tuple.type.arrays > 0 ? 0 : tuple.type.members.size();
        int index = number.matches("\\d{1,6}") ? Integer.parseInt(number) - 1 : -1;
        if (index < 0 || index >= count) {
            throw span.error(tuple.span.text() + " is " + article(tuple.type) + ", which has no member " + number, "");
        }
        return tuple instanceof Index element && element.selectors.stream().allMatch(Selector::isSingle)
                ? index(new Terms.Member(element.container, index, element.container.span), element.selectors, span)
                : new Terms.Member(tuple, index, span);
    }

    private static Term gathered(Node node, List<Term> elements) {
        if (node.is(Kind.TUPLE)) {
            return new Terms.Gathered(
                    Type.tuple(elements.stream().map(element -> element.type).toList()), node.span(), elements);
        }
        Type common = elements.isEmpty() ? Type.REAL : elements.getFirst().type;
        for (Term element : elements) {
            Type joined = common.join(element.type);
            if (joined == null) {
                throw element.span.error(
                        "this is " + article(element.type) + ", but the elements before it are of type " + common, "");
            }
            common = joined;
        }
        if (node.is(Kind.ROW) && !common.isScalar() && !common.equals(Type.ROW_VECTOR)) {
            throw node.span()
                    .error(
                            "square brackets hold numbers or row vectors, and not " + article(common),
                            "An array is written in braces.");
        }
        Type type = node.is(Kind.ARRAY) ? common.inArrays(1) : common.isScalar() ? Type.ROW_VECTOR : Type.MATRIX;
        return new Terms.Gathered(type, node.span(), elements);
    }
}
