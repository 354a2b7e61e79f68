package dev.ergode.stan.syntax;

/** The text of a program, of a file that it includes, or of a part of the library. */
public final class Source {
    public final String name;
    public final String text;
    /** Errors point at the user's call, and never into the library. */
    public final boolean library;

    public Source(String name, String text, boolean library) {
        this.name = name;
        this.text = text;
        this.library = library;
    }
}
