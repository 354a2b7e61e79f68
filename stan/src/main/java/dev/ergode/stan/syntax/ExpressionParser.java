package dev.ergode.stan.syntax;

import dev.ergode.stan.syntax.Node.Kind;
import java.util.ArrayList;
import java.util.List;

/** Parses expressions, by precedence climbing. */
final class ExpressionParser {
    private static final int SUMS = 5;

    private final Tokens tokens;

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    private static int precedence(Token token) {
        if (token.kind() != Token.Kind.SYMBOL) {
            return 0;
        }
        return switch (token.text()) {
            case "||" -> 1;
            case "&&" -> 2;
            case "==", "!=" -> 3;
            case "<", "<=", ">", ">=" -> 4;
            case "+", "-" -> SUMS;
            case "*", "/", "%", ".*", "./" -> 6;
            case "\\", "%/%" -> 7;
            default -> 0;
        };
    }

    Node expression() {
        tokens.enter();
        Node node = binary(1);
        if (tokens.accept("?")) {
            Node ifTrue = expression();
            tokens.expect(":", "between the two values after ?");
            Node ifFalse = expression();
            node = Node.of(Kind.TERNARY, "", tokens.since(node.span()), node, ifTrue, ifFalse);
        }
        tokens.leave(1);
        return node;
    }

    /** An expression without comparisons, as between the angle brackets of a type. */
    Node bound() {
        return binary(SUMS);
    }

    /** A chain is flat, so a sum of any number of terms is one level deep. */
    private Node binary(int least) {
        Node left = unary();
        for (int level = precedence(tokens.peek()); level >= least; level = precedence(tokens.peek())) {
            List<Node> parts = new ArrayList<>(List.of(left));
            while (precedence(tokens.peek()) == level) {
                Token operator = tokens.next();
                parts.add(Node.of(Kind.OPERAND, operator.text(), operator.span(), binary(level + 1)));
            }
            left = new Node(Kind.CHAIN, "", parts, tokens.since(left.span()));
        }
        return left;
    }

    private Node unary() {
        tokens.enter();
        Node node;
        if (tokens.at("-") || tokens.at("+") || tokens.at("!")) {
            Token operator = tokens.next();
            Node operand = unary();
            node = Node.of(Kind.UNARY, operator.text(), tokens.since(operator.span()), operand);
        } else {
            node = postfix();
            if (tokens.at("^") || tokens.at(".^")) {
                Token operator = tokens.next();
                Node exponent = Node.of(Kind.OPERAND, operator.text(), operator.span(), unary());
                node = Node.of(Kind.CHAIN, "", tokens.since(node.span()), node, exponent);
            }
        }
        tokens.leave(1);
        return node;
    }

    Node postfix() {
        Node node = primary();
        for (int levels = 0; ; levels++) {
            Token token = tokens.peek();
            if (tokens.accept("[")) {
                List<Node> parts = new ArrayList<>(List.of(node));
                do {
                    parts.add(index());
                } while (tokens.accept(","));
                tokens.expect("]", "to close the indexes");
                node = new Node(Kind.INDEX, "", parts, tokens.since(node.span()));
            } else if (tokens.accept("'")) {
                node = Node.of(Kind.UNARY, "'", tokens.since(node.span()), node);
            } else if (token.kind() == Token.Kind.REAL && token.text().startsWith(".")) {
                tokens.next();
                node = Node.of(Kind.MEMBER, token.text().substring(1), tokens.since(node.span()), node);
            } else {
                tokens.leave(levels);
                return node;
            }
            tokens.enter();
        }
    }

    private Node index() {
        Span start = tokens.peek().span();
        Node low = tokens.at(":") ? Node.absent(start) : optional();
        if (!tokens.accept(":") && low.isPresent()) {
            return low;
        }
        Node high = optional();
        return Node.of(Kind.RANGE, "", tokens.since(start), low, high);
    }

    /** An expression, unless a comma or a bracket comes first. */
    Node optional() {
        return tokens.at(",") || tokens.at("]") ? Node.absent(tokens.peek().span()) : expression();
    }

    private Node primary() {
        Token token = tokens.peek();
        Kind kind = switch (token.kind()) {
            case INTEGER -> Kind.INTEGER;
            case REAL -> Kind.REAL;
            case TEXT -> Kind.TEXT;
            case WORD -> Kind.NAME;
            case SYMBOL, END ->
                token.is("{") ? Kind.ARRAY : token.is("[") ? Kind.ROW : token.is("(") ? Kind.TUPLE : Kind.ABSENT;
        };
        if (kind == Kind.ABSENT) {
            throw tokens.unexpected(
                    "an expression", token.is("*") && tokens.peek(-1).is("*") ? "A power is written with ^." : "");
        }
        tokens.next();
        if (kind == Kind.NAME && tokens.at("(")) {
            return call(token, new ArrayList<>());
        }
        if (token.kind() != Token.Kind.SYMBOL) {
            return Node.of(kind, token.text(), token.span());
        }
        List<Node> parts = new ArrayList<>();
        list(parts, kind == Kind.ARRAY ? "}" : kind == Kind.ROW ? "]" : ")");
        if (kind == Kind.TUPLE && parts.size() == 1 && !tokens.peek(-2).is(",")) {
            return new Node(
                    parts.getFirst().kind(),
                    parts.getFirst().text(),
                    parts.getFirst().parts(),
                    tokens.since(token.span()));
        }
        if (parts.isEmpty() && kind != Kind.ROW) {
            throw tokens.since(token.span())
                    .error("there is nothing between these brackets", "An empty array is rep_array(0, 0).");
        }
        return new Node(kind, "", parts, tokens.since(token.span()));
    }

    /** Adds the arguments in parentheses to any that are given. */
    Node call(Token name, List<Node> arguments) {
        tokens.expect("(", "before the arguments of " + name.text());
        boolean given = false;
        if (!tokens.at(")")) {
            arguments.add(expression());
            given = tokens.accept("|");
            if (!given && !tokens.at(")")) {
                tokens.expect(",", "or ) after an argument");
            }
        }
        list(arguments, ")");
        return new Node(given ? Kind.GIVEN : Kind.CALL, name.text(), arguments, tokens.since(name.span()));
    }

    /** Expressions with commas between them, and the closing bracket. */
    void list(List<Node> parts, String closer) {
        while (!tokens.accept(closer)) {
            parts.add(expression());
            if (!tokens.at(closer)) {
                tokens.expect(",", "or " + closer);
            }
        }
    }
}
