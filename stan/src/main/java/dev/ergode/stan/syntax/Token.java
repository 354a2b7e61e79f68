package dev.ergode.stan.syntax;

import dev.ergode.model.Words;

/** A word, a number, a string or a symbol. */
record Token(Kind kind, String text, Span span) {
    enum Kind {
        WORD,
        INTEGER,
        REAL,
        TEXT,
        SYMBOL,
        END
    }

    boolean is(String spelling) {
        return kind != Kind.TEXT && text.equals(spelling);
    }

    String describe() {
        return kind == Kind.END ? "the end of the program" : Words.quote(text);
    }
}
