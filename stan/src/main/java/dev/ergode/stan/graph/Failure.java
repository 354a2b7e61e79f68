package dev.ergode.stan.graph;

import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that goes wrong while a program runs. It gains its place and its circumstances as it unwinds. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_NOTES = 8;

    private final boolean fatal;
    private String problem;
    private String fix = "";
    private transient @Nullable Span place;
    private final transient List<String> notes = new ArrayList<>();

    private Failure(boolean fatal, String problem) {
        super(problem, null, false, false);
        this.fatal = fatal;
        this.problem = problem;
    }

    /** A value outside a function's domain: the density is 0 at this point, and may be fine elsewhere. */
    public static Failure rejection(String problem) {
        return new Failure(false, problem);
    }

    /** A mistake in the program, such as an index out of range, which ends the run. */
    public static Failure mistake(String problem) {
        return new Failure(true, problem);
    }

    public boolean isFatal() {
        return fatal;
    }

    public boolean isPlaced() {
        return place != null;
    }

    /** The first place given is the innermost, and stays. */
    public Failure at(Span span) {
        place = place == null ? span : place;
        return this;
    }

    /** Puts words before the problem, unless it is already placed. */
    public Failure about(String subject) {
        problem = place == null ? subject + problem : problem;
        return this;
    }

    public Failure withFix(String likelyFix) {
        fix = fix.isEmpty() ? likelyFix : fix;
        return this;
    }

    /** Adds a circumstance, such as a loop's index. */
    public Failure during(String note) {
        if (notes.size() < MAX_NOTES) {
            notes.add(note);
        }
        return this;
    }

    /** The file, the line and the cause, on one line. */
    public String brief() {
        return (place == null ? "" : place.where() + ": ") + cause();
    }

    private String cause() {
        return problem + (notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")");
    }

    @Override
    public String getMessage() {
        return place == null ? cause() + (fix.isEmpty() ? "" : ". " + fix) : place.explain(cause(), fix);
    }
}
