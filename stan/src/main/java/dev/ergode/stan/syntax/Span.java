package dev.ergode.stan.syntax;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;

/** A stretch of a source, for messages. */
public final class Span {
    private static final int SHOWN = 110;

    public final Source source;
    final int start;
    final int end;

    public Span(Source source, int start, int end) {
        this.source = source;
        this.start = start;
        this.end = end;
    }

    /** From here to the end of a later span. */
    public Span to(Span last) {
        return source.equals(last.source) && last.end >= start ? new Span(source, start, last.end) : this;
    }

    /** The text, on one line and not too long. */
    public String text() {
        String text = source.text.substring(start, Math.min(end, start + SHOWN)).replaceAll("\\s+", " ");
        return Words.printable(text) + (end > start + SHOWN ? "..." : "");
    }

    public int line() {
        int line = 1;
        for (int at = source.text.indexOf('\n'); at >= 0 && at < start; at = source.text.indexOf('\n', at + 1)) {
            line++;
        }
        return line;
    }

    public String where() {
        return Words.printable(source.name) + ", line " + line();
    }

    /** The place and the cause, the source line with carets under this span, and the fix if there is one. */
    public String explain(String cause, String fix) {
        int lineStart = source.text.lastIndexOf('\n', start - 1) + 1;
        int lineEnd = source.text.indexOf('\n', start);
        int from = start - lineStart > SHOWN - 20 ? start - SHOWN / 2 : lineStart;
        int to = Math.min(lineEnd < 0 ? source.text.length() : lineEnd, from + SHOWN);
        String number = Integer.toString(line());
        return where() + ": " + cause + "\n  " + number + " | "
                + Words.printable(source.text.substring(from, to)).stripTrailing() + "\n  "
                + " ".repeat(number.length()) + " | "
                + " ".repeat(start - from) + "^".repeat(Math.max(1, Math.min(end, to) - start))
                + (fix.isEmpty() ? "" : "\n" + fix);
    }

    public InputException error(String cause, String fix) {
        return new InputException(explain(cause, fix));
    }
}
