package dev.ergode.stan.syntax;

import dev.ergode.model.Words;
import dev.ergode.stan.syntax.Node.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses programs, functions and statements. It takes any statement in any block, and leaves the rest to the checker. */
public final class Parser {
    private static final List<String> SECTIONS = List.of(
            "functions",
            "data",
            "transformed data",
            "parameters",
            "transformed parameters",
            "model",
            "generated quantities");

    private static final List<String> ASSIGNMENTS = List.of("=", "+=", "-=", "*=", "/=", ".*=", "./=");
    private static final Set<String> KEYWORDS = Set.of(
            "for",
            "in",
            "while",
            "if",
            "else",
            "break",
            "continue",
            "return",
            "void",
            "int",
            "real",
            "vector",
            "row_vector",
            "matrix",
            "target");

    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final TypeParser types;

    public Parser(Span text, Lexer.Includer includer, Outdated outdated) {
        tokens = new Tokens(new Lexer(text, includer, outdated).tokens, outdated);
        expressions = new ExpressionParser(tokens);
        types = new TypeParser(tokens, expressions);
    }

    public Node program() {
        Span start = tokens.peek().span();
        List<Node> sections = new ArrayList<>();
        while (tokens.peek().kind() != Token.Kind.END) {
            sections.add(section(
                    sections.isEmpty()
                            ? -1
                            : SECTIONS.indexOf(sections.getLast().text())));
        }
        return new Node(Kind.PROGRAM, "", sections, start);
    }

    private Node section(int previous) {
        if (tokens.at("}")) {
            throw tokens.peek().span().error("this brace closes nothing", "Look for a missing { above it.");
        }
        Token first = tokens.word("a block such as data, parameters or model");
        String name = first.text()
                + (tokens.peek().kind() == Token.Kind.WORD ? " " + tokens.next().text() : "");
        Span span = tokens.since(first.span());
        if (!SECTIONS.contains(name)) {
            String nearest = Hints.nearest(name, SECTIONS);
            throw span.error(
                    Words.quote(name) + " is not one of Stan's blocks",
                    nearest.isEmpty() ? "Everything in a program goes inside a block, such as model { }." : nearest);
        }
        if (SECTIONS.indexOf(name) <= previous) {
            throw span.error(
                    "the " + name + " block cannot follow the " + SECTIONS.get(previous) + " block",
                    "Each block comes once, in this order: " + String.join(", ", SECTIONS) + ".");
        }
        return new Node(Kind.SECTION, name, braced(name.equals("functions")), span);
    }

    private List<Node> braced(boolean functions) {
        Span opening = tokens.peek().span();
        tokens.expect("{", "to open the block");
        List<Node> parts = new ArrayList<>();
        while (!tokens.accept("}")) {
            if (tokens.peek().kind() == Token.Kind.END || atSection()) {
                throw opening.error(
                        "this brace is never closed",
                        "Add } before line " + tokens.peek().span().line() + " ends.");
            }
            if (functions) {
                parts.add(function());
            } else {
                addStatement(parts);
            }
        }
        return parts;
    }

    private boolean atSection() {
        return (tokens.peek(1).is("{") && SECTIONS.contains(tokens.peek().text()))
                || (tokens.peek(2).is("{") && (tokens.at("transformed") || tokens.at("generated")));
    }

    public Node function() {
        List<Node> parts = new ArrayList<>(List.of(types.type(false)));
        Token name = name("the function's name");
        tokens.expect("(", "before the function's parameters");
        while (!tokens.accept(")")) {
            tokens.accept("data");
            Node type = types.type(false);
            Token parameter = name("the parameter's name");
            parts.add(Node.of(Kind.DECLARE, parameter.text(), parameter.span(), type, Node.absent(parameter.span())));
            if (!tokens.at(")")) {
                tokens.expect(",", "or ) after a parameter");
            }
        }
        parts.add(1, tokens.accept(";") ? Node.absent(name.span()) : statement());
        return new Node(Kind.FUNCTION, name.text(), parts, name.span());
    }

    private Token name(String what) {
        Token name = tokens.word(what);
        if ((KEYWORDS.contains(name.text()) || name.text().endsWith("__")) && !name.span().source.library) {
            throw name.span()
                    .error(
                            name.text() + " is reserved, and cannot be " + what,
                            "Choose another, which does not end in __.");
        }
        return name;
    }

    private void addStatement(List<Node> parts) {
        if (!types.atType()) {
            if (!tokens.accept(";")) {
                parts.add(statement());
            }
            return;
        }
        Node shared = types.type(true);
        do {
            Token name = name("a variable's name");
            Node type = tokens.at("[") ? types.oldArray(shared, name.text(), true) : shared;
            Node value = tokens.accept("=") ? expressions.expression() : Node.absent(name.span());
            parts.add(Node.of(Kind.DECLARE, name.text(), name.span(), type, value));
        } while (tokens.accept(","));
        tokens.expect(";", "after the declaration");
    }

    private Node statement() {
        tokens.enter();
        Node statement = unnestedStatement(tokens.peek());
        tokens.leave(1);
        return statement;
    }

    private Node unnestedStatement(Token first) {
        Span span = first.span();
        if (first.is("profile") && tokens.peek(2).kind() == Token.Kind.TEXT) {
            expressions.postfix();
        }
        if (tokens.at("{") && !atArrayVariate()) {
            return new Node(Kind.BLOCK, "", braced(false), span);
        }
        if (first.is(";") || types.atType()) {
            List<Node> parts = new ArrayList<>();
            addStatement(parts);
            return new Node(Kind.BLOCK, "", parts, span);
        }
        if (tokens.accept("if")) {
            return Node.of(
                    Kind.IF,
                    "",
                    span,
                    condition(),
                    statement(),
                    tokens.accept("else") ? statement() : Node.absent(span));
        }
        if (tokens.accept("while")) {
            return Node.of(Kind.WHILE, "", span, condition(), statement());
        }
        if (tokens.accept("for")) {
            return loop();
        }
        Node simple = simple(first);
        tokens.expect(";", "after the statement");
        return simple;
    }

    /** Tells {a, b} ~ normal(0, 1) from a block, which has a semicolon before any closing brace but its own. */
    private boolean atArrayVariate() {
        int ahead = 0;
        for (int open = 0; ahead == 0 || open > 0; ahead++) {
            Token token = tokens.peek(ahead);
            if (token.is(";") || token.kind() == Token.Kind.END || open > Tokens.MAX_DEPTH) {
                return false;
            }
            open += token.is("{") ? 1 : token.is("}") ? -1 : 0;
        }
        return tokens.peek(ahead).is("~");
    }

    private Node condition() {
        tokens.expect("(", "before the condition");
        Node condition = expressions.expression();
        tokens.expect(")", "after the condition");
        return condition;
    }

    private Node loop() {
        tokens.expect("(", "after for");
        Token variable = name("the loop's variable");
        tokens.expect("in", "after the loop's variable, as in for (n in 1:N)");
        Node over = expressions.expression();
        if (tokens.accept(":")) {
            Node last = expressions.expression();
            over = Node.of(Kind.RANGE, "", tokens.since(over.span()), over, last);
        }
        tokens.expect(")", "after the loop's range");
        return Node.of(Kind.FOR, variable.text(), variable.span(), over, statement());
    }

    private Node simple(Token first) {
        Span span = first.span();
        if (tokens.accept("break") || tokens.accept("continue")) {
            return Node.of(first.is("break") ? Kind.BREAK : Kind.CONTINUE, first.text(), span);
        }
        if (tokens.accept("return")) {
            return Node.of(Kind.RETURN, "", span, tokens.at(";") ? Node.absent(span) : expressions.expression());
        }
        if (first.is("else")) {
            throw span.error("this else follows no if", "Put the statements after the if in braces.");
        }
        if (first.kind() == Token.Kind.WORD
                && tokens.peek(1).kind() == Token.Kind.WORD
                && tokens.peek(1).span().line() == span.line()) {
            throw Declarable.unknown(first.text(), span);
        }
        int start = tokens.position;
        Node left = first.kind() == Token.Kind.WORD || first.is("(") ? expressions.postfix() : Node.absent(span);
        if (left.isPresent() && ASSIGNMENTS.contains(tokens.peek().text())) {
            return assignment(left, tokens.next().text());
        }
        if (tokens.at("<") && tokens.peek(1).is("-")) {
            Span arrow = tokens.next().span().to(tokens.next().span());
            tokens.outdated.add(arrow, "=");
            return assignment(left, "=");
        }
        if (left.is(Kind.CALL) && tokens.at(";")) {
            return callStatement(left);
        }
        tokens.position = start;
        return tilde();
    }

    private Node assignment(Node left, String operator) {
        Node right = expressions.expression();
        return Node.of(Kind.ASSIGN, operator, tokens.since(left.span()), left, right);
    }

    private Node callStatement(Node call) {
        if (call.text().equals("increment_log_prob") && call.parts().size() == 1) {
            tokens.outdated.add(call.span(), "target += " + call.part(0).span().text());
            return Node.of(Kind.ASSIGN, "+=", call.span(), Node.of(Kind.NAME, "target", call.span()), call.part(0));
        }
        boolean prints = List.of("print", "reject", "fatal_error").contains(call.text());
        return prints ? new Node(Kind.PRINT, call.text(), call.parts(), call.span()) : call;
    }

    private Node tilde() {
        Node variate = expressions.expression();
        if (variate.is(Kind.CALL) && !tokens.at("~")) {
            tokens.expect(";", "after the statement");
        }
        if (variate.is(Kind.INDEX)
                && tokens.peek().kind() == Token.Kind.WORD
                && variate.part(0).is(Kind.NAME)) {
            throw Declarable.unknown(variate.part(0).text(), variate.part(0).span());
        }
        if (!tokens.accept("~")) {
            throw tokens.unexpected(
                    "= or ~ after " + Words.quote(variate.span().text()),
                    variate.is(Kind.GIVEN) ? "To add it to the log density, put target += before it." : "");
        }
        Node distribution = expressions.call(tokens.word("a distribution"), new ArrayList<>(List.of(variate)));
        Node truncation = Node.absent(variate.span());
        if (tokens.at("T") && tokens.peek(1).is("[")) {
            Span start = tokens.next().span();
            tokens.next();
            Node low = expressions.optional();
            tokens.expect(",", "between the bounds, as in T[0, ]");
            Node high = expressions.optional();
            tokens.expect("]", "to close the truncation");
            truncation = Node.of(Kind.RANGE, "", tokens.since(start), low, high);
        }
        return Node.of(Kind.TILDE, "", tokens.since(variate.span()), distribution, truncation);
    }
}
