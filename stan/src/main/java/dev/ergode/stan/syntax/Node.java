package dev.ergode.stan.syntax;

import dev.ergode.model.Words;
import java.util.List;
import java.util.Locale;

/** A node of the syntax tree. Each kind says what its text and its parts are. */
public record Node(Kind kind, String text, List<Node> parts, Span span) {
    public enum Kind {
        /** Stands for an optional part that is left out. */
        ABSENT,
        INTEGER,
        REAL,
        TEXT,
        NAME,
        /** A function's name; its arguments. */
        CALL,
        /** A call with a bar after its first argument. */
        GIVEN,
        /** The operator, which may be the postfix '; its operand. */
        UNARY,
        /** Operators of one precedence: the first operand, then an {@link #OPERAND} for each operator. */
        CHAIN,
        /** The operator; what is on its right. */
        OPERAND,
        /** The condition and both values. */
        TERNARY,
        /** The container, then its indexes. */
        INDEX,
        /** Two bounds, either of which may be absent. */
        RANGE,
        /** The number; the tuple. */
        MEMBER,
        ARRAY,
        ROW,
        TUPLE,
        /** The name; its {@link #BOUND}s and then its sizes. */
        TYPE,
        /** lower, upper, offset or multiplier; its value. */
        BOUND,
        /** The type of the elements, then the sizes, which a function's types leave absent. */
        ARRAY_TYPE,
        TUPLE_TYPE,
        /** The name; the type, and the value or absent. Also a function's parameter. */
        DECLARE,
        /** The operator; both sides. */
        ASSIGN,
        /** The distribution as a call with the variate first, and the truncation as a range or absent. */
        TILDE,
        /** The condition, and two statements, the second of which may be absent. */
        IF,
        WHILE,
        /** The variable; a range or a container, and the body. */
        FOR,
        BLOCK,
        /** The value or absent. */
        RETURN,
        BREAK,
        CONTINUE,
        /** print, reject or fatal_error; what it shows. */
        PRINT,
        /** The name; the type of the result, the body or absent, and then the parameters. */
        FUNCTION,
        /** The name of one of the program's blocks; its contents. */
        SECTION,
        PROGRAM
    }

    public static Node of(Kind kind, String text, Span span, Node... parts) {
        return new Node(kind, text, List.of(parts), span);
    }

    public static Node absent(Span span) {
        return of(Kind.ABSENT, "", span);
    }

    public Node part(int index) {
        return parts.get(index);
    }

    public List<Node> partsFrom(int index) {
        return parts.subList(index, parts.size());
    }

    public boolean is(Kind wanted) {
        return kind == wanted;
    }

    public boolean isPresent() {
        return kind != Kind.ABSENT;
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        print(out, 0);
        return out.toString();
    }

    private void print(StringBuilder out, int depth) {
        out.append("  ".repeat(depth)).append(kind.name().toLowerCase(Locale.ROOT));
        out.append(text.isEmpty() ? "" : " " + Words.printable(text)).append('\n');
        parts.forEach(part -> part.print(out, depth + 1));
    }
}
