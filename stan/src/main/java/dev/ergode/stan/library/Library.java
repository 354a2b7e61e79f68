package dev.ergode.stan.library;

import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Outdated;
import dev.ergode.stan.syntax.Parser;
import dev.ergode.stan.syntax.Source;
import dev.ergode.stan.syntax.Span;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The declarations of the library, by name. Only those that a program uses are ever parsed. */
public final class Library {
    public static final List<String> FILES = List.of(
            "scalars", "containers", "matrices", "transforms", "continuous", "discrete", "multivariate", "processes");

    private static final Map<String, List<Span>> DECLARATIONS = index();

    private Library() {}

    public static Set<String> names() {
        return Collections.unmodifiableSet(DECLARATIONS.keySet());
    }

    public static boolean isHidden(String name) {
        return name.contains("__")
                && (DECLARATIONS.containsKey(name) || DECLARATIONS.containsKey(name.replace("_lup", "_lp")));
    }

    public static List<Node> find(String name) {
        List<Node> functions = new ArrayList<>();
        for (Span span : DECLARATIONS.getOrDefault(name, List.of())) {
            functions.add(new Parser(span, (_, _) -> span.source, new Outdated()).function());
        }
        return functions;
    }

    /** A declaration starts with a letter in the first column, and its name is the last word before a bracket. */
    private static Map<String, List<Span>> index() {
        Map<String, List<Span>> declarations = new LinkedHashMap<>();
        for (String file : FILES) {
            Source source = new Source(file, read(file), true);
            String text = source.text;
            for (int start = nextStart(text, 0), end; start < text.length(); start = end) {
                end = nextStart(text, start);
                int bracket = text.indexOf('(', text.startsWith("tuple", start) ? text.indexOf(')', start) : start);
                String name = text.substring(text.lastIndexOf(' ', bracket) + 1, bracket);
                declarations.computeIfAbsent(name, _ -> new ArrayList<>()).add(new Span(source, start, end));
            }
        }
        return declarations;
    }

    private static int nextStart(String text, int from) {
        int start = text.indexOf('\n', from) + 1;
        while (start < text.length() && !Character.isLetter(text.charAt(start))) {
            start = text.indexOf('\n', start) + 1;
        }
        return start;
    }

    private static String read(String file) {
        try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(file + ".stan"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
