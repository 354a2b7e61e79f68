package dev.ergode.stan.syntax;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.stan.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Cuts a source into tokens, and puts those of each included file in place of its {@code #include}. */
public final class Lexer {
    public static final int MAX_CHARACTERS = 32 << 20;

    private static final int MAX_INCLUDES = 1000;
    private static final int MAX_INCLUDE_DEPTH = 20;
    private static final String INCLUDE = "#include";
    private static final List<String> LONG_SYMBOLS =
            List.of(".*=", "./=", "%/%", "+=", "-=", "*=", "/=", ".*", "./", ".^", "==", "!=", "<=", ">=", "&&", "||");
    private static final String SYMBOLS = "{}()[]<>,;|?:!-+*/%\\^'=~";

    /** Finds the file that an {@code #include} names, or throws an error at it. */
    @FunctionalInterface
    public interface Includer {
        Source find(String name, Span directive);
    }

    final List<Token> tokens = new ArrayList<>();
    private final Includer includer;
    private final Outdated outdated;
    private long characters;
    private int includes;

    Lexer(Span whole, Includer includer, Outdated outdated) {
        this.includer = includer;
        this.outdated = outdated;
        scan(whole, 0);
        int end = tokens.isEmpty() || !tokens.getLast().span().source.equals(whole.source)
                ? whole.end
                : tokens.getLast().span().end;
        tokens.add(new Token(Kind.END, "", new Span(whole.source, end, end)));
    }

    private void scan(Span whole, int depth) {
        Source source = whole.source;
        String text = source.text;
        characters += whole.end - whole.start;
        InputException.require(
                characters <= MAX_CHARACTERS,
                source.name + ": a program may have at most " + (MAX_CHARACTERS >> 20) + " MB, with its includes");
        for (int at = whole.start; at < whole.end; ) {
            char first = text.charAt(at);
            if (Character.isWhitespace(first) || Character.isSpaceChar(first) || first == '\ufeff') {
                at++;
            } else if (first == '#' || text.startsWith("//", at)) {
                at = directiveOrComment(source, at, depth);
            } else if (text.startsWith("/*", at)) {
                at = closing(source, at, "*/", "this comment is never closed");
            } else {
                tokens.add(token(source, at));
                at = tokens.getLast().span().end;
            }
        }
    }

    private int directiveOrComment(Source source, int at, int depth) {
        int end = at;
        while (end < source.text.length() && source.text.charAt(end) != '\n' && source.text.charAt(end) != '\r') {
            end++;
        }
        Span line = new Span(source, at, end);
        if (!source.text.startsWith(INCLUDE, at)) {
            if (source.text.charAt(at) == '#') {
                outdated.add(new Span(source, at, at + 1), "//");
            }
            return end;
        }
        if (depth >= MAX_INCLUDE_DEPTH || ++includes > MAX_INCLUDES) {
            throw line.error(
                    "a program may include at most " + MAX_INCLUDES + " files, " + MAX_INCLUDE_DEPTH + " deep",
                    "Does a file include itself?");
        }
        String name = source.text
                .substring(at + INCLUDE.length(), end)
                .replaceFirst("\\s(//|/\\*).*", "")
                .strip();
        Source included = includer.find(name.replaceFirst("^[\"<'](.*)[\">'];?$", "$1"), line);
        scan(new Span(included, 0, included.text.length()), depth + 1);
        return end;
    }

    private static int closing(Source source, int at, String closer, String otherwise) {
        int end = source.text.indexOf(closer, at + closer.length());
        if (end < 0) {
            throw new Span(source, at, at + closer.length()).error(otherwise, "End it with " + closer);
        }
        return end + closer.length();
    }

    private static Token token(Source source, int at) {
        String text = source.text;
        char first = text.charAt(at);
        if (isLetter(first)) {
            int end = at;
            while (isLetter(charAt(text, end)) || isDigit(charAt(text, end)) || charAt(text, end) == '_') {
                end++;
            }
            return new Token(Kind.WORD, text.substring(at, end), new Span(source, at, end));
        }
        if (isDigit(first) || (first == '.' && isDigit(charAt(text, at + 1)))) {
            return number(source, at);
        }
        if (first == '"') {
            int end = closing(source, at, "\"", "this string is never closed");
            return new Token(Kind.TEXT, text.substring(at + 1, end - 1), new Span(source, at, end));
        }
        for (String symbol : LONG_SYMBOLS) {
            if (symbol.charAt(0) == first && text.startsWith(symbol, at)) {
                return new Token(Kind.SYMBOL, symbol, new Span(source, at, at + symbol.length()));
            }
        }
        Span span = new Span(source, at, at + 1);
        if (SYMBOLS.indexOf(first) < 0) {
            throw span.error(
                    "Stan has no use for the character " + Words.quote(Character.toString(text.codePointAt(at))),
                    characterFix(first));
        }
        return new Token(Kind.SYMBOL, String.valueOf(first), span);
    }

    private static String characterFix(char character) {
        return switch (character) {
            case '.' -> "A name may hold letters, digits and _, but no dot.";
            case '_' -> "A name must start with a letter.";
            case '&' -> "The logical and is &&.";
            default -> character > 127 ? "Outside comments and strings, a program must be plain ASCII." : "";
        };
    }

    private static Token number(Source source, int at) {
        String text = source.text;
        int whole = digits(text, at);
        int end = charAt(text, whole) == '.' ? digits(text, whole + 1) : whole;
        int exponent = end + ("+-".indexOf(charAt(text, end + 1)) >= 0 ? 2 : 1);
        if (Character.toLowerCase(charAt(text, end)) == 'e' && isDigit(charAt(text, exponent))) {
            end = digits(text, exponent);
        }
        if (charAt(text, end) == 'i' && !isLetter(charAt(text, end + 1))) {
            throw new Span(source, at, end + 1).error("Ergode does not have complex numbers", "");
        }
        return new Token(
                end == whole ? Kind.INTEGER : Kind.REAL,
                text.substring(at, end).replace("_", ""),
                new Span(source, at, end));
    }

    private static int digits(String text, int from) {
        int end = from;
        while (isDigit(charAt(text, end))
                || (end > from && charAt(text, end) == '_' && isDigit(charAt(text, end + 1)))) {
            end++;
        }
        return end;
    }

    private static char charAt(String text, int at) {
        return at < text.length() ? text.charAt(at) : ' ';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }
}
