package dev.ergode.stan.check;

import dev.ergode.stan.check.Signature.Match;
import dev.ergode.stan.ir.Choice;
import dev.ergode.stan.ir.Invoke;
import dev.ergode.stan.ir.Invoke.Combine;
import dev.ergode.stan.ir.Invoke.Constants;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Procedure.Parameter;
import dev.ergode.stan.ir.Term;
import dev.ergode.stan.ir.Terms.Literal;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.library.MapRect;
import dev.ergode.stan.library.Solver;
import dev.ergode.stan.syntax.Hints;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Node.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a call whose first argument is a function. */
public final class HigherOrder {
    public static final List<String> NAMES = List.of(
            "reduce_sum",
            "reduce_sum_static",
            "map_rect",
            "integrate_1d",
            "ode_rk45",
            "ode_rk45_tol",
            "ode_ckrk",
            "ode_ckrk_tol",
            "ode_adams",
            "ode_adams_tol",
            "ode_bdf",
            "ode_bdf_tol",
            "ode_adjoint_tol_ctl",
            "integrate_ode",
            "integrate_ode_rk45",
            "integrate_ode_adams",
            "integrate_ode_bdf",
            "dae",
            "dae_tol",
            "solve_newton",
            "solve_newton_tol",
            "solve_powell",
            "solve_powell_tol",
            "algebra_solver",
            "algebra_solver_newton");

    private static final Type REALS = Type.REAL.inArrays(1);
    private static final Type INTS = Type.INT.inArrays(1);

    private final Context context;
    private final Calls calls;
    private final Node node;
    private final String name;
    private final Deque<Term> unread;

    HigherOrder(Context context, ExpressionChecker expressions, Node node) {
        this.context = context;
        this.calls = expressions.calls;
        this.node = node;
        this.name = node.text();
        if (node.parts().isEmpty()
                || !node.part(0).is(Kind.NAME)
                || !calls.exists(node.part(0).text())) {
            Node first = node.parts().isEmpty() ? node : node.part(0);
            throw first.span()
                    .error(
                            "the first argument of " + name + " must name a function",
                            Hints.nearest(first.text(), context.functions.names()));
        }
        unread = new ArrayDeque<>(expressions.checkAll(node.partsFrom(1)));
    }

    static boolean knows(String name) {
        return NAMES.contains(name);
    }

    Term check() {
        if (name.startsWith("reduce_sum")) {
            return reduceSum();
        }
        if (name.equals("map_rect")) {
            List<Term> arguments = List.of(
                    take(Type.VECTOR, "shared parameters"),
                    take(Type.VECTOR.inArrays(1), "jobs' parameters"),
                    take(REALS.inArrays(1), "real data"),
                    take(INTS.inArrays(1), "int data"));
            return invoke(
                    new MapRect(
                            callee(List.of(Type.VECTOR, Type.VECTOR, REALS, INTS), Type.VECTOR), parameters(arguments)),
                    arguments);
        }
        if (name.equals("integrate_1d")) {
            List<Term> own = List.of(take(Type.REAL, "lower limit"), take(Type.REAL, "upper limit"));
            List<Term> fixed = oldStyleArguments(REALS);
            Term tolerance = unread.isEmpty() ? number(Math.sqrt(Math.ulp(1.0))) : take(Type.REAL, "tolerance");
            return solver(
                    Solver.Kind.INTEGRAL,
                    own,
                    List.of(tolerance, number(1), number(1)),
                    fixed,
                    List.of(Type.REAL, Type.REAL),
                    Type.REAL);
        }
        return name.contains("ode") ? ode() : name.startsWith("dae") ? dae() : root();
    }

    /** The slices would be summed anyway, so there is just one. */
    private Term reduceSum() {
        Term sliced = take(
                unread.isEmpty() || unread.getFirst().type.arrays == 0 ? REALS : unread.getFirst().type,
                "array to slice");
        take(Type.INT, "grain size");
        List<Term> arguments = new ArrayList<>(
                List.of(sliced, new Literal(1, Type.INT, node.span()), calls.builtIn("size", node.span(), sliced)));
        arguments.addAll(unread);
        context.requireCallable(node.part(0).text(), node.part(0).span());
        Term sum = calls.require(node.part(0).text(), arguments, node.span());
        if (!sum.type.equals(Type.REAL)) {
            throw node.part(0).span().error("the function of " + name + " must return a real", "");
        }
        return new Choice(arguments.get(2), sum, number(0), Type.REAL, false, node.span());
    }

    private Term ode() {
        boolean old = name.startsWith("integrate_");
        Type state = old ? REALS : Type.VECTOR;
        List<Term> own = List.of(take(state, "initial state"), take(Type.REAL, "initial time"), take(REALS, "times"));
        List<Term> fixed = old ? oldStyleArguments(REALS) : List.of();
        boolean multistep = name.contains("bdf") || name.contains("adams");
        List<Term> tolerances = name.endsWith("_ctl")
                ? adjointTolerances()
                : (old ? !unread.isEmpty() : name.endsWith("_tol"))
                        ? tolerances()
                        : defaults(multistep ? 1e-10 : 1e-6, multistep ? 1e-10 : 1e-6, multistep ? 1e8 : 1e6);
        return solver(Solver.Kind.ODE, own, tolerances, old ? fixed : rest(), List.of(Type.REAL, state), state);
    }

    private Term dae() {
        List<Term> own = List.of(
                take(Type.VECTOR, "initial state"),
                take(Type.VECTOR, "initial derivative"),
                take(Type.REAL, "initial time"),
                take(REALS, "times"));
        List<Term> tolerances = name.endsWith("_tol") ? tolerances() : defaults(1e-10, 1e-10, 1e8);
        return solver(
                Solver.Kind.DAE, own, tolerances, rest(), List.of(Type.REAL, Type.VECTOR, Type.VECTOR), Type.VECTOR);
    }

    /** The derivatives always come from forward sensitivities, so the backward pass's controls have no use. */
    private List<Term> adjointTolerances() {
        Term relative = take(Type.REAL, "relative tolerance");
        Term absolute = calls.builtIn("min", node.span(), take(Type.VECTOR, "absolute tolerances"));
        List.of(Type.REAL, Type.VECTOR, Type.REAL, Type.REAL).forEach(type -> take(type, "tolerance"));
        Term steps = take(Type.INT, "most steps");
        Collections.nCopies(4, Type.INT).forEach(type -> take(type, "control"));
        return List.of(relative, absolute, steps);
    }

    private Term root() {
        boolean old = name.startsWith("algebra_");
        List<Term> own = List.of(take(Type.VECTOR, "guess"));
        List<Term> fixed = old ? oldStyleArguments(Type.VECTOR) : List.of();
        List<Term> tolerances =
                (old ? !unread.isEmpty() : name.endsWith("_tol")) ? tolerances() : defaults(1e-10, 1e-6, 1000);
        return solver(Solver.Kind.ROOT, own, tolerances, old ? fixed : rest(), List.of(Type.VECTOR), Type.VECTOR);
    }

    private List<Term> oldStyleArguments(Type parameters) {
        return List.of(take(parameters, "parameters"), take(REALS, "real data"), take(INTS, "int data"));
    }

    private List<Term> tolerances() {
        return List.of(
                take(Type.REAL, "relative tolerance"),
                take(Type.REAL, "absolute tolerance"),
                take(Type.REAL, "most steps"));
    }

    private List<Term> defaults(double relative, double absolute, double steps) {
        return List.of(number(relative), number(absolute), number(steps));
    }

    private Term number(double value) {
        return new Literal(value, Type.REAL, node.span());
    }

    private List<Term> rest() {
        List<Term> rest = List.copyOf(unread);
        unread.clear();
        return rest;
    }

    private Term take(Type type, String role) {
        Term term = unread.pollFirst();
        if (term == null || !type.accepts(term.type)) {
            throw (term == null ? node.span() : term.span)
                    .error(
                            name + " needs its " + role + " next, as " + ExpressionChecker.article(type)
                                    + (term == null ? "" : ", but this is " + ExpressionChecker.article(term.type)),
                            "");
        }
        return term;
    }

    private Term solver(
            Solver.Kind kind,
            List<Term> own,
            List<Term> tolerances,
            List<Term> fixed,
            List<Type> variables,
            Type result) {
        Procedure function = callee(
                Stream.concat(variables.stream(), Calls.typesOf(fixed).stream()).toList(), result);
        List<Term> arguments =
                Stream.of(own, tolerances, fixed).flatMap(List::stream).toList();
        return invoke(
                new Solver(name, kind, function, parameters(arguments), result.inArrays(kind.hasTimes() ? 1 : 0)),
                arguments);
    }

    private Procedure callee(List<Type> types, Type result) {
        Node named = node.part(0);
        List<Signature> overloads = context.functions.overloads(named.text(), false);
        Match match = Functions.best(overloads, types);
        if (match == null
                || match.signature().isLibrary()
                || !result.accepts(match.signature().result.type())
                || Suffix.of(named.text()) == Suffix.RANDOM
                || Suffix.of(named.text()) == Suffix.TARGET) {
            throw named.span()
                    .error(
                            name + " needs a function of your own from ("
                                    + types.stream().map(Type::toString).collect(Collectors.joining(", ")) + ") to "
                                    + result,
                            overloads.isEmpty()
                                    ? ""
                                    : "This one is "
                                            + overloads.getFirst().result.type() + " " + overloads.getFirst() + ".");
        }
        return context.functions.procedure(match.signature(), types);
    }

    private static List<Parameter> parameters(List<Term> arguments) {
        return arguments.stream()
                .map(argument -> new Parameter("argument", argument.type))
                .toList();
    }

    private Term invoke(Procedure procedure, List<Term> arguments) {
        if (!unread.isEmpty()) {
            throw unread.getFirst().span.error("this is one argument too many for " + name, "");
        }
        return new Invoke(
                procedure,
                arguments,
                new int[arguments.size()],
                Combine.EACH,
                Constants.NONE,
                procedure.result(),
                node.span());
    }
}
