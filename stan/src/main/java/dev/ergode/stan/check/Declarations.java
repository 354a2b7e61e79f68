package dev.ergode.stan.check;

import dev.ergode.stan.ir.Declared;
import dev.ergode.stan.ir.Declared.Constraint;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Term;
import dev.ergode.stan.ir.Terms;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.syntax.Declarable;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Node.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Checks the types that variables are declared with. */
final class Declarations {
    private final Context context;
    private final ExpressionChecker expressions;

    Declarations(Context context, ExpressionChecker expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    Declared check(Node type, boolean global) {
        boolean array = type.is(Kind.ARRAY_TYPE);
        Node element = array ? type.part(0) : type;
        if (element.is(Kind.ARRAY_TYPE)) {
            throw type.span().error("an array's dimensions go in one pair of brackets", "Write array[M, N].");
        }
        List<Term> sizes = new ArrayList<>();
        (array ? type.partsFrom(1) : List.<Node>of()).forEach(size -> sizes.add(size(size, global)));
        int arrays = sizes.size();
        if (element.is(Kind.TUPLE_TYPE)) {
            List<Declared> members = element.parts().stream()
                    .map(member -> check(member, global))
                    .toList();
            return new Declared(
                    Type.tuple(members.stream().map(Declared::type).toList()).inArrays(arrays),
                    null,
                    sizes,
                    members,
                    Constraint.NONE,
                    type.span());
        }
        Declarable kind = Objects.requireNonNull(Declarable.of(element.text()));
        element.parts().stream().filter(part -> !part.is(Kind.BOUND)).forEach(size -> sizes.add(size(size, global)));
        if (sizes.size() < arrays + kind.rank) {
            sizes.add(sizes.getLast());
        }
        if (kind == Declarable.INT && global && context.isIn("parameters", "transformed parameters")) {
            throw element.span()
                    .error(
                            "a parameter cannot be an int",
                            "Sum over its values in the model; the Stan User's Guide shows how, under latent discrete parameters.");
        }
        Map<String, Term> bounds = bounds(element, kind);
        if (!global && (kind.isStructured() || !bounds.isEmpty())) {
            throw element.span()
                    .error(
                            "a local variable cannot have a constraint",
                            "Declare it as plain " + Type.of(kind) + ", or in transformed parameters.");
        }
        return new Declared(
                Type.of(kind).inArrays(arrays), kind, sizes, List.of(), constraint(kind, bounds), type.span());
    }

    private Term size(Node node, boolean global) {
        if (global) {
            requireData(node);
        }
        return expressions.integer(node, "a size");
    }

    private void requireData(Node node) {
        boolean varies = node.is(Kind.NAME)
                ? context.sees(node.text())
                        && !context.find(node.text(), node.span()).isData()
                : Suffix.of(node.text()) == Suffix.RANDOM;
        if (varies && !context.isIn("transformed data")) {
            throw node.span()
                    .error(
                            "the size of a variable that is part of each draw may depend only on data",
                            "Compute it in transformed data.");
        }
        node.parts().forEach(this::requireData);
    }

    /** In the order that the library's transforms take them. An offset and a multiplier always come together. */
    private Map<String, Term> bounds(Node type, Declarable kind) {
        Map<String, Term> bounds =
                new TreeMap<>(Comparator.comparingInt(List.of("lower", "upper", "offset", "multiplier")::indexOf));
        for (Node bound :
                type.parts().stream().filter(part -> part.is(Kind.BOUND)).toList()) {
            Term term = expressions.check(bound.part(0));
            if (kind.isStructured() || !term.type.isNumeric() || bounds.put(bound.text(), term) != null) {
                throw bound.span().error("a " + kind + " cannot take this " + bound.text(), "");
            }
        }
        if (bounds.containsKey("offset") || bounds.containsKey("multiplier")) {
            bounds.putIfAbsent("offset", new Terms.Literal(0, Type.REAL, type.span()));
            bounds.putIfAbsent("multiplier", new Terms.Literal(1, Type.REAL, type.span()));
            if (bounds.size() > 2) {
                throw type.span().error("a variable has either bounds, or an offset and a multiplier", "");
            }
        }
        return new LinkedHashMap<>(bounds);
    }

    private Constraint constraint(Declarable kind, Map<String, Term> bounds) {
        Functions functions = context.functions;
        Procedure check = kind.isStructured() ? functions.builtIn(kind + "_check__", List.of(Type.of(kind))) : null;
        if (!context.isIn("parameters") || (check == null && bounds.isEmpty())) {
            return new Constraint(bounds, check, null, null);
        }
        if (check == null) {
            String stem = String.join("_", bounds.keySet()) + (bounds.containsKey("offset") ? "" : "_bound");
            List<Type> types = Collections.nCopies(1 + bounds.size(), Type.REAL);
            return new Constraint(
                    bounds,
                    null,
                    functions.builtIn(stem + "_jacobian", types),
                    functions.builtIn(stem + "_unconstrain", types));
        }
        List<Type> free = new ArrayList<>(Collections.nCopies(kind.sizesToConstrain(), Type.INT));
        free.addFirst(kind.rank == 2 && free.isEmpty() ? Type.MATRIX : Type.VECTOR);
        return new Constraint(
                bounds,
                check,
                functions.builtIn(kind.stem() + "_jacobian", free),
                functions.builtIn(kind.stem() + "_unconstrain", List.of(Type.of(kind))));
    }
}
