package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Failure;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** A function that is written in Stan: the user's, or the library's. Its body comes later, since it may call itself. */
public final class Defined extends Procedure {
    public static final int MAX_DEPTH = 400;

    private static final Value NOTHING = Tensor.scalar(0);

    private final boolean library;
    private Type result;
    private Variable[] arguments = {};
    private Statement body = new Statements.Sequence(List.of());
    private int slots;

    public Defined(String name, List<Parameter> parameters, Type result, boolean library) {
        super(name, parameters);
        this.result = result;
        this.library = library;
    }

    public void define(List<Variable> argumentVariables, Statement statements, int slotCount, Type resultType) {
        arguments = argumentVariables.toArray(new Variable[0]);
        body = statements;
        slots = slotCount;
        result = resultType;
    }

    @Override
    public Type result() {
        return result;
    }

    @Override
    public boolean isLibrary() {
        return library;
    }

    @Override
    public Value call(Site site, Value... values) {
        Scope scope = new Scope(site.caller().run, slots);
        for (int i = 0; i < values.length; i++) {
            scope.bind(arguments[i], values[i]);
        }
        execute(scope, site);
        return result.isScalar()
                ? Tensor.scalar(scope.resultNumber)
                : Objects.requireNonNullElse(scope.resultValue, NOTHING);
    }

    @Override
    public double callOnScalars(Site site, double... numbers) {
        Scope scope = new Scope(site.caller().run, slots);
        System.arraycopy(numbers, 0, scope.numbers, 0, numbers.length);
        execute(scope, site);
        return scope.resultNumber;
    }

    private void execute(Scope scope, Site site) {
        List<Defined> calls = scope.run.calls;
        if (isNode(scope.run.trace.live) && calls.contains(this) && !scope.pinLive()) {
            throw Failure.mistake("this recursion does not happen at the point traced");
        }
        if (calls.size() >= MAX_DEPTH) {
            throw Failure.mistake("calls nest more than " + MAX_DEPTH + " deep")
                    .withFix("Check that the recursion ends, or write it as a loop.");
        }
        scope.site = site;
        calls.add(this);
        try {
            body.execute(scope);
        } catch (StackOverflowError e) {
            // Only the outermost call has the stack to spare for a message.
            if (calls.size() > 1) {
                throw e;
            }
            throw Failure.mistake("calls nest too deeply for Java's stack").withFix("Write the recursion as a loop.");
        } finally {
            calls.removeLast();
            scope.close();
        }
        if (!scope.hasReturned() && result.base != Type.Base.VOID) {
            throw Failure.mistake(name + " reached its end without returning a value");
        }
    }

    @Override
    public String toString() {
        StringJoiner head = new StringJoiner(", ", result + " " + name + "(", ")\n");
        parameters.forEach(parameter -> head.add(parameter.type() + " " + parameter.name()));
        return head + body.toString().indent(2);
    }
}
