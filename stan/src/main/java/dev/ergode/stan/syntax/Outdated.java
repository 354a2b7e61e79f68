package dev.ergode.stan.syntax;

import dev.ergode.model.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a program's uses of syntax that Stan has removed, for one warning. */
public final class Outdated {
    private @Nullable Span first;
    private String modern = "";
    private int count;

    public void add(Span span, String modernForm) {
        if (first == null) {
            first = span;
            modern = modernForm;
        }
        count++;
    }

    public List<String> warnings() {
        if (first == null) {
            return List.of();
        }
        return List.of(first.where() + ": Stan has removed this syntax, which Ergode still reads: for \"" + first.text()
                + "\" write \"" + modern + "\""
                + (count > 1 ? " (and " + Words.count(count - 1, "more place") + " like it)" : ""));
    }
}
