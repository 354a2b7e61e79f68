package dev.ergode.stan.check;

import dev.ergode.stan.ir.Type;
import dev.ergode.stan.ir.Variable;
import dev.ergode.stan.ir.Variable.Role;
import dev.ergode.stan.syntax.Hints;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the checker is: the variables in sight, and the block or the function that it is in. */
final class Context {
    final Functions functions;
    final boolean library;
    /** Of the function being checked. */
    final Suffix suffix;

    String section = "functions";
    /** What a return statement must give. Null outside functions, and while a library function's is not yet known. */
    @Nullable
    Type result;

    int loops;
    /** The variables that have been declared or assigned to since this was last cleared. */
    final List<Variable> changed = new ArrayList<>();

    private final Map<String, Variable> visible = new LinkedHashMap<>();
    private final List<String> declared = new ArrayList<>();
    private final Map<String, Variable> gone = new HashMap<>();
    private int slots;

    Context(Functions functions, boolean library, Suffix suffix) {
        this.functions = functions;
        this.library = library;
        this.suffix = suffix;
    }

    static Context ofFunction(Functions functions, Signature signature, @Nullable Type result) {
        Context context = new Context(functions, signature.isLibrary(), Suffix.of(signature.name));
        context.result = result;
        return context;
    }

    int slots() {
        return slots;
    }

    boolean isIn(String... sections) {
        return Arrays.asList(sections).contains(section);
    }

    Variable declare(String name, Type type, Role role, Span span) {
        Variable earlier = visible.get(name);
        if (earlier != null) {
            throw span.error(
                    name + " is already declared, at line " + earlier.span().line(),
                    "Give this one another name, or leave out its type to assign to the first.");
        }
        Variable variable = new Variable(name, type, slots++, role, section, span);
        visible.put(name, variable);
        declared.add(name);
        return variable;
    }

    /** A variable of the compiler's own, which no name finds. */
    Variable temporary(Type type, Span span) {
        return new Variable("temporary" + slots + "__", type, slots++, Role.LOCAL, section, span);
    }

    boolean sees(String name) {
        return visible.containsKey(name);
    }

    Variable find(String name, Span span) {
        Variable variable = visible.get(name);
        if (variable != null) {
            return variable;
        }
        Variable ended = gone.get(name);
        String fix = ended != null
                ? "The one declared at line " + ended.span().line() + " ended with its braces."
                : name.equals("lp__") || name.equals("target")
                        ? "Add to the log density with target +=, and read it with target()."
                        : Hints.nearest(name, visible.keySet());
        if (fix.isEmpty()) {
            fix = functions.exists(name)
                    ? "To call the function, write " + name + "(...)."
                    : isIn("functions")
                            ? "A function sees only its own arguments and variables."
                            : "Declare it before its first use.";
        }
        throw span.error(name + " is not declared", fix);
    }

    /** Runs a check whose declarations end with it. */
    <T> T nested(Supplier<T> check) {
        int outer = declared.size();
        T checked = check.get();
        while (declared.size() > outer) {
            String name = declared.removeLast();
            gone.put(name, Objects.requireNonNull(visible.remove(name)));
        }
        return checked;
    }

    /** Refuses a call that cannot be made from here. */
    void requireCallable(String name, Span span) {
        Suffix called = name.equals("target") ? Suffix.TARGET : Suffix.of(name);
        String places = switch (library ? Suffix.NONE : called) {
            case RANDOM ->
                suffix == called || isIn("transformed data", "generated quantities")
                        ? ""
                        : "transformed data, generated quantities, and functions that end in _rng";
            case TARGET ->
                suffix == called || isIn("model", "transformed parameters")
                        ? ""
                        : "transformed parameters, the model, and functions that end in _lp";
            case JACOBIAN ->
                suffix == called
                                || suffix == Suffix.TARGET
                                || isIn("model", "transformed parameters")
                                || !functions.isJacobian(name)
                        ? ""
                        : "transformed parameters, and functions that end in _jacobian";
            case UNNORMALISED ->
                suffix == Suffix.DENSITY || suffix == Suffix.TARGET || isIn("model")
                        ? ""
                        : "the model, and functions that end in _lpdf, _lpmf or _lp";
            default -> "";
        };
        if (!places.isEmpty()) {
            throw span.error(name + " cannot be used here", "It is allowed in " + places + ".");
        }
    }
}
