package dev.ergode.stan.syntax;

import dev.ergode.stan.syntax.Node.Kind;
import java.util.ArrayList;
import java.util.List;

/** Parses the types of variables, which have sizes, and those of functions, which have none. */
final class TypeParser {
    private static final List<String> BOUNDS = List.of("lower", "upper", "offset", "multiplier");

    private static final int MAX_DIMENSIONS = 32;

    private final Tokens tokens;
    private final ExpressionParser expressions;

    TypeParser(Tokens tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    /** Whether a declaration starts here. */
    boolean atType() {
        Token first = tokens.peek();
        Token second = tokens.peek(1);
        if (first.kind() != Token.Kind.WORD) {
            return false;
        }
        if (first.is("array") || first.is("tuple")) {
            return second.is(first.is("array") ? "[" : "(");
        }
        return first.text().startsWith("complex_")
                ? second.is("[") || second.is("<")
                : first.is("complex") || Declarable.of(first.text()) != null;
    }

    Node type(boolean sized) {
        tokens.enter();
        Token name = tokens.word("a type");
        List<Node> parts = new ArrayList<>();
        Kind kind = name.is("array") ? Kind.ARRAY_TYPE : name.is("tuple") ? Kind.TUPLE_TYPE : Kind.TYPE;
        if (name.text().startsWith("complex")) {
            throw name.span().error("Ergode does not have complex numbers, so not the type " + name.text(), "");
        }
        if (kind == Kind.ARRAY_TYPE) {
            sizes(parts, sized);
            parts.addFirst(type(sized));
        } else if (kind == Kind.TUPLE_TYPE) {
            tokens.expect("(", "after tuple");
            do {
                parts.add(type(sized));
            } while (tokens.accept(",") && !tokens.at(")"));
            tokens.expect(")", "to close the tuple");
        } else if (sized) {
            bounds(parts);
            sizesOf(name, parts);
        }
        tokens.leave(1);
        Node type = new Node(kind, kind == Kind.TYPE ? name.text() : "", parts, tokens.since(name.span()));
        return !sized && tokens.at("[") ? oldArray(type, "", false) : type;
    }

    /** The brackets that once came after a variable's name, or after a function's type. */
    Node oldArray(Node element, String name, boolean sized) {
        Span start = tokens.peek().span();
        List<Node> parts = new ArrayList<>(List.of(element));
        sizes(parts, sized);
        Span whole = tokens.since(element.span());
        tokens.outdated.add(
                whole,
                ("array" + tokens.since(start).text() + " " + element.span().text() + " " + name).strip());
        return new Node(Kind.ARRAY_TYPE, "", parts, whole);
    }

    private void bounds(List<Node> parts) {
        if (!tokens.accept("<")) {
            return;
        }
        do {
            if (!BOUNDS.contains(tokens.peek().text())) {
                throw tokens.unexpected("lower, upper, offset or multiplier", "");
            }
            Token name = tokens.next();
            tokens.expect("=", "after " + name.text());
            parts.add(Node.of(Kind.BOUND, name.text(), name.span(), expressions.bound()));
        } while (tokens.accept(","));
        tokens.expect(">", "to close the bounds");
    }

    private void sizesOf(Token name, List<Node> parts) {
        Declarable declarable = Declarable.of(name.text());
        if (declarable == null) {
            throw Declarable.unknown(name.text(), name.span());
        }
        int bounds = parts.size();
        if (tokens.at("[")) {
            sizes(parts, true);
        }
        if (!declarable.takes(parts.size() - bounds)) {
            throw tokens.since(name.span())
                    .error(
                            "the type " + name.text() + " is written " + declarable.form(),
                            declarable.rank == 0 ? "An array is declared as array[N] " + name.text() + " x." : "");
        }
    }

    private void sizes(List<Node> parts, boolean sized) {
        tokens.expect("[", "before the sizes");
        int dimensions = 0;
        do {
            if (++dimensions > MAX_DIMENSIONS) {
                throw tokens.peek().span().error("an array may have at most " + MAX_DIMENSIONS + " dimensions", "");
            }
            if (!sized && !tokens.at(",") && !tokens.at("]")) {
                throw tokens.peek()
                        .span()
                        .error("the types of a function have no sizes", "Write vector x, or array[] real x.");
            }
            parts.add(
                    sized ? expressions.expression() : Node.absent(tokens.peek().span()));
        } while (tokens.accept(","));
        tokens.expect("]", "to close the sizes");
    }
}
