package dev.ergode.stan.check;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.stan.check.Signature.Match;
import dev.ergode.stan.ir.Invoke;
import dev.ergode.stan.ir.Invoke.Combine;
import dev.ergode.stan.ir.Invoke.Constants;
import dev.ergode.stan.ir.Operation;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Term;
import dev.ergode.stan.ir.Terms;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.library.Library;
import dev.ergode.stan.syntax.Hints;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Node.Kind;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the function that a call means. */
final class Calls {
    private static final int LISTED = 6;
    private static final Map<String, String> RENAMED = Map.of(
            "fabs", "abs",
            "multiply_log", "lmultiply",
            "binomial_coefficient_log", "lchoose",
            "cov_exp_quad", "gp_exp_quad_cov",
            "get_lp", "target");

    private final Context context;
    private final Functions functions;

    Calls(Context context) {
        this.context = context;
        this.functions = context.functions;
    }

    /** A call as the program has it, perhaps by a name that Stan has removed. */
    Term written(Node node, List<Term> arguments) {
        Span span = node.span();
        if (node.text().equals("if_else") && arguments.size() == 3 && !functions.exists("if_else")) {
            functions.outdated.add(
                    span,
                    arguments.get(0).span.text() + " ? " + arguments.get(1).span.text() + " : "
                            + arguments.get(2).span.text());
            return new Operators(this).choice(arguments.get(0), arguments.get(1), arguments.get(2), span);
        }
        String name = modern(node.text());
        boolean hasVariate = Suffix.of(name).hasVariate();
        if (!name.equals(node.text()) || (hasVariate && node.is(Kind.CALL) && arguments.size() > 1)) {
            String first = arguments.isEmpty() ? "" : arguments.getFirst().span.text();
            functions.outdated.add(
                    span, name + "(" + first + (arguments.size() < 2 ? ")" : hasVariate ? " | ...)" : ", ...)"));
        }
        if (node.is(Kind.GIVEN) && !hasVariate && exists(name)) {
            throw span.error(
                    name + " is not a distribution's function, so it takes no bar",
                    "Separate its arguments with commas.");
        }
        context.requireCallable(name, span);
        return require(name, arguments, span);
    }

    private String modern(String name) {
        if (exists(name)) {
            return name;
        }
        String stem = name.replaceFirst("(_c?cdf)?_log$", "");
        String renamed = name.endsWith("_ccdf_log")
                ? stem + "_lccdf"
                : name.endsWith("_cdf_log") ? stem + "_lcdf" : stem + (exists(stem + "_lpmf") ? "_lpmf" : "_lpdf");
        return RENAMED.getOrDefault(name, name.endsWith("_log") && exists(renamed) ? renamed : name);
    }

    /** The name under which a function is defined. A CDF comes from its log, and a transform from that with its Jacobian. */
    private String definedAs(String name) {
        if (Suffix.of(name) == Suffix.UNNORMALISED) {
            return Suffix.stem(name) + (name.endsWith("df") ? "_lpdf" : "_lpmf");
        }
        if (name.endsWith("_constrain")
                && !functions.exists(name)
                && Library.names().contains(Suffix.stem(name) + "_jacobian")) {
            return Suffix.stem(name) + "_jacobian";
        }
        boolean derived = name.endsWith("_cdf")
                && !functions.exists(name)
                && Library.names().contains(Suffix.stem(name) + "_lcdf");
        return derived ? Suffix.stem(name) + "_lcdf" : name;
    }

    boolean exists(String name) {
        return functions.exists(definedAs(name)) && (context.library || !Library.isHidden(name));
    }

    Term builtIn(String name, Span span, Term... arguments) {
        return Objects.requireNonNull(attempt(name, List.of(arguments), true, span), name);
    }

    Term require(String name, List<Term> arguments, Span span) {
        return require(name, arguments, Combine.SUM, span);
    }

    /** A distribution's function on containers is summed over their elements, unless the results for each are asked for. */
    Term require(String name, List<Term> arguments, Combine combine, Span span) {
        if (!exists(name)) {
            throw unknown(name, span);
        }
        String defined = definedAs(name);
        Term term = resolve(defined, Suffix.of(name), arguments, context.library, combine, span);
        if (term == null) {
            throw mismatch(name, functions.overloads(defined, context.library), arguments, span);
        }
        if (name.endsWith("_constrain") && !defined.equals(name)) {
            return new Terms.WithoutJacobian(term);
        }
        return name.endsWith("_cdf") && !defined.equals(name) ? builtIn("exp", span, term) : term;
    }

    /** Null if no overload fits. */
    @Nullable
    Term attempt(String name, List<Term> arguments, boolean libraryOnly, Span span) {
        return resolve(definedAs(name), Suffix.of(name), arguments, libraryOnly, Combine.SUM, span);
    }

    private @Nullable Term resolve(
            String name, Suffix suffix, List<Term> arguments, boolean libraryOnly, Combine combine, Span span) {
        List<Type> types = typesOf(arguments);
        Match match = Functions.best(functions.overloads(name, libraryOnly), types);
        if (match == null) {
            return null;
        }
        Procedure procedure;
        try {
            procedure = functions.procedure(match.signature(), types);
        } catch (InputException e) {
            // The body of a function with patterns says which types it really takes.
            if (match.signature().slots.stream().allMatch(slot -> slot.pattern() == null)) {
                throw e;
            }
            return null;
        }
        Type type = procedure.result();
        Combine used = suffix.hasVariate() ? combine : Combine.EACH;
        boolean lifted = false;
        for (int i = 0; i < types.size(); i++) {
            if (match.depths()[i] > 0 && used == Combine.EACH) {
                boolean keepsKind =
                        match.signature().isElementwise() && types.get(i).rank() > types.get(i).arrays;
                type = keepsKind
                        ? types.get(i)
                        : lifted && type.rank() > type.arrays
                                ? type
                                : procedure.result().inArrays(match.depths()[i]);
            }
            lifted |= match.depths()[i] > 0;
        }
        Term inlined = !lifted && procedure instanceof Operation operation
                ? operation.inline(arguments, span).orElse(null)
                : null;
        Constants constants = suffix == Suffix.UNNORMALISED
                ? Constants.DROPPED
                : suffix.hasVariate() ? Constants.KEPT : Constants.NONE;
        return inlined != null
                ? inlined
                : new Invoke(procedure, arguments, match.depths(), used, constants, type, span);
    }

    static List<Type> typesOf(List<Term> terms) {
        List<Type> types = new ArrayList<>();
        terms.forEach(term -> types.add(term.type));
        return types;
    }

    private InputException unknown(String name, Span span) {
        String other = name.matches(".*_lu?p[dm]f")
                ? name.substring(0, name.length() - 2) + (name.endsWith("df") ? "mf" : "df")
                : "";
        String fix = context.sees(name)
                ? "That is a variable: index it with square brackets."
                : exists(other) ? "Did you mean " + other + "?" : Hints.nearest(name, functions.names());
        if (exists(name + "_lpdf") || exists(name + "_lpmf")) {
            fix = "A distribution is used as y ~ " + name + "(...), or through " + name
                    + (exists(name + "_lpdf") ? "_lpdf" : "_lpmf") + " and " + name + "_rng.";
        }
        return span.error("there is no function " + name, fix);
    }

    static InputException mismatch(String name, List<Signature> overloads, List<Term> arguments, Span span) {
        List<Type> types = typesOf(arguments);
        StringJoiner taken = new StringJoiner("\n  ", "It takes:\n  ", overloads.size() > LISTED ? "\n  and more" : "");
        overloads.stream().limit(LISTED).forEach(signature -> taken.add(signature.toString()));
        List<Signature> sameCount = overloads.stream()
                .filter(signature -> signature.slots.size() == types.size())
                .toList();
        if (sameCount.isEmpty()) {
            return span.error(
                    name + " cannot take " + Words.count(types.size(), "argument")
                            + (Suffix.of(name).hasVariate() ? ", counting the variate" : ""),
                    taken.toString());
        }
        // If one argument is to blame, giving it its parameter's own type makes the call fit.
        for (int i = 0; i < types.size() && sameCount.size() == 1; i++) {
            Signature.Slot slot = sameCount.getFirst().slots.get(i);
            List<Type> mended = new ArrayList<>(types);
            mended.set(i, slot.type());
            if (slot.pattern() == null
                    && !slot.type().accepts(types.get(i))
                    && sameCount.getFirst().match(mended) != null) {
                return arguments
                        .get(i)
                        .span
                        .error(
                                name + " cannot take " + ExpressionChecker.article(types.get(i)) + " as its "
                                        + slot.name(),
                                taken.toString());
            }
        }
        return span.error(
                name + " cannot take (" + types.stream().map(Type::toString).collect(Collectors.joining(", ")) + ")",
                taken.toString());
    }
}
