package dev.ergode.stan.syntax;

import dev.ergode.model.InputException;
import java.util.List;

/** A parser's place among the tokens. */
final class Tokens {
    static final int MAX_DEPTH = 250;

    final Outdated outdated;
    private final List<Token> tokens;
    private int depth;
    int position;

    Tokens(List<Token> tokens, Outdated outdated) {
        this.tokens = tokens;
        this.outdated = outdated;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(position + ahead, tokens.size() - 1));
    }

    Token next() {
        Token token = peek();
        position++;
        return token;
    }

    boolean at(String spelling) {
        return peek().is(spelling);
    }

    boolean accept(String spelling) {
        boolean found = at(spelling);
        position += found ? 1 : 0;
        return found;
    }

    /** From a span to the last token taken. */
    Span since(Span start) {
        return start.to(peek(-1).span());
    }

    void expect(String spelling, String purpose) {
        if (accept(spelling)) {
            return;
        }
        if (spelling.equals(";") && peek(-1).span().line() != peek().span().line()) {
            Span last = peek(-1).span();
            throw new Span(last.source, last.end, last.end)
                    .error("a semicolon is missing " + purpose, "Add ; at the end of this line.");
        }
        throw unexpected(spelling + " " + purpose, at("=") ? "A comparison is written ==." : "");
    }

    Token word(String what) {
        if (peek().kind() != Token.Kind.WORD) {
            throw unexpected(what, "");
        }
        return next();
    }

    InputException unexpected(String wanted, String fix) {
        return peek().span().error("expected " + wanted + ", but found " + peek().describe(), fix);
    }

    /** Goes a level deeper. Every later stage recurses on the tree, so this bounds them all. */
    void enter() {
        if (++depth > MAX_DEPTH) {
            throw peek().span()
                    .error(
                            "the program nests more than " + MAX_DEPTH + " levels deep",
                            "Give some parts variables of their own.");
        }
    }

    void leave(int levels) {
        depth -= levels;
    }
}
