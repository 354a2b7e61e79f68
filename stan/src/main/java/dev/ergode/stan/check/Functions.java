package dev.ergode.stan.check;

import dev.ergode.model.InputException;
import dev.ergode.stan.check.Signature.Match;
import dev.ergode.stan.check.Signature.Pattern;
import dev.ergode.stan.check.Signature.Slot;
import dev.ergode.stan.ir.Defined;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Procedure.Parameter;
import dev.ergode.stan.ir.Statement;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.ir.Variable;
import dev.ergode.stan.library.Library;
import dev.ergode.stan.library.Native;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Outdated;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that one program can call: its own, and those of the library, which are checked as they are used. */
final class Functions {
    final Outdated outdated;
    private final Map<String, List<Signature>> own = new LinkedHashMap<>();
    private final Map<String, List<Signature>> library = new HashMap<>();

    Functions(Outdated outdated) {
        this.outdated = outdated;
    }

    /** Declares all the user's functions before it checks any, so that they may come in any order. */
    List<Defined> define(List<Node> nodes) {
        List<Signature> signatures = new ArrayList<>();
        for (Node node : nodes) {
            if (node.part(1).isPresent()) {
                signatures.add(declare(new Signature(node)));
            }
        }
        for (Node node : nodes) {
            List<Type> types = new Signature(node).types();
            if (own.getOrDefault(node.text(), List.of()).stream()
                    .noneMatch(defined -> defined.types().equals(types))) {
                throw node.span()
                        .error(
                                node.text() + " is declared, but never defined",
                                "Ergode cannot call C++: give it a body in Stan.");
            }
        }
        return signatures.stream()
                .map(signature -> (Defined) instantiate(signature, signature.types()))
                .toList();
    }

    private Signature declare(Signature signature) {
        Span span = signature.node.span();
        List<Signature> overloads = own.computeIfAbsent(signature.name, _ -> new ArrayList<>());
        if (overloads.stream().anyMatch(other -> other.types().equals(signature.types()))) {
            throw span.error(signature + " is defined twice", "");
        }
        Suffix suffix = Suffix.of(signature.name);
        if (suffix == Suffix.UNNORMALISED) {
            throw span.error(
                    "a function cannot be defined with this ending",
                    "Define " + signature.name.replace("_lup", "_lp") + ", which gives both.");
        }
        if (suffix == Suffix.DENSITY
                && (signature.slots.isEmpty() || !signature.result.type().equals(Type.REAL))) {
            throw span.error("a density takes its variate first, and returns a real", "");
        }
        overloads.add(signature);
        signature.instances.put(
                signature.types(),
                new Defined(signature.name, parameters(signature, signature.types()), signature.result.type(), false));
        return signature;
    }

    /** The user's overloads come first, and win ties. The library sees only itself. */
    List<Signature> overloads(String name, boolean fromLibrary) {
        List<Signature> found = new ArrayList<>(fromLibrary ? List.of() : own.getOrDefault(name, List.of()));
        found.addAll(library.computeIfAbsent(
                name, _ -> Library.find(name).stream().map(Signature::new).toList()));
        return found;
    }

    boolean exists(String name) {
        return own.containsKey(name) || Library.names().contains(name);
    }

    /** Older programs use the ending for functions that know nothing of it. */
    boolean isJacobian(String name) {
        return !own.containsKey(name)
                || own.get(name).stream().anyMatch(signature -> mentionsJacobian(signature.node.part(1)));
    }

    private static boolean mentionsJacobian(Node node) {
        return node.text().endsWith("jacobian") || node.parts().stream().anyMatch(Functions::mentionsJacobian);
    }

    List<String> names() {
        return Stream.concat(own.keySet().stream(), Library.names().stream()).toList();
    }

    static @Nullable Match best(List<Signature> overloads, List<Type> types) {
        Match best = null;
        for (Signature signature : overloads) {
            Match match = signature.match(types);
            best = match != null && (best == null || match.cost() < best.cost()) ? match : best;
        }
        return best;
    }

    /** A library function that the compiler itself calls. */
    Procedure builtIn(String name, List<Type> types) {
        return procedure(
                Objects.requireNonNull(best(overloads(name, true), types), name).signature(), types);
    }

    Procedure procedure(Signature signature, List<Type> given) {
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            types.add(
                    signature.slots.get(i).pattern() == null
                            ? signature.slots.get(i).type()
                            : given.get(i));
        }
        Procedure known = signature.instances.get(types);
        return known != null ? known : instantiate(signature, types);
    }

    private Procedure instantiate(Signature signature, List<Type> types) {
        List<Parameter> parameters = parameters(signature, types);
        Type result = resultOf(signature, types);
        if (!signature.node.part(1).isPresent()) {
            Procedure procedure = Native.of(signature.name, parameters, result);
            signature.instances.put(types, procedure);
            return procedure;
        }
        Defined defined = (Defined)
                signature.instances.computeIfAbsent(types, _ -> new Defined(signature.name, parameters, result, true));
        try {
            checkBody(signature, defined);
        } catch (InputException e) {
            signature.instances.remove(types);
            throw e;
        }
        return defined;
    }

    private void checkBody(Signature signature, Defined defined) {
        Pattern pattern = signature.result.pattern();
        Context context = Context.ofFunction(
                this,
                signature,
                pattern == Pattern.ANY ? null : pattern == Pattern.REALS ? Type.VECTOR : defined.result());
        List<Variable> arguments = new ArrayList<>();
        for (Parameter parameter : defined.parameters) {
            Span span = signature.node.part(2 + arguments.size()).span();
            arguments.add(context.declare(parameter.name(), parameter.type(), Variable.Role.ARGUMENT, span));
        }
        Statement body = new StatementChecker(context).functionBody(signature);
        defined.define(
                arguments,
                body,
                context.slots(),
                pattern == Pattern.ANY ? Objects.requireNonNull(context.result) : defined.result());
    }

    private List<Parameter> parameters(Signature signature, List<Type> types) {
        List<Parameter> parameters = new ArrayList<>();
        for (Slot slot : signature.slots) {
            Pattern pattern = slot.pattern();
            Type type = pattern == null ? slot.type() : pattern.seenAs(types.get(parameters.size()));
            Procedure check = slot.structure() == null ? null : builtIn(slot.structure() + "_check__", List.of(type));
            parameters.add(new Parameter(
                    slot.name(), type, slot.domain(), check, pattern == Pattern.VALUES || pattern == Pattern.INTEGERS));
        }
        return parameters;
    }

    /** With a body, a result of any type is then found from its return statement. */
    private static Type resultOf(Signature signature, List<Type> types) {
        Pattern pattern = signature.result.pattern();
        if (pattern == null) {
            return signature.result.type();
        }
        Type joined = types.getFirst();
        for (int i = 1; i < types.size() && !signature.node.part(1).isPresent(); i++) {
            joined = signature.slots.get(i).pattern() == null ? joined : joined.join(types.get(i));
            if (joined == null) {
                throw signature.node.span().error("the types differ", "");
            }
        }
        return pattern == Pattern.REALS ? joined.promoted() : joined.inArrays(signature.result.type().arrays);
    }
}
