package dev.ergode.stan;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Sweep;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.ir.Program.Global;
import dev.ergode.stan.ir.Scope;
import dev.ergode.stan.ir.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a draw's columns. Where a general trace covers them, with its uniform numbers as further inputs, a sweep of
 * that does it; a few thousand draws would not repay compiling. Otherwise, and to explain a failure, the blocks run.
 */
final class Outputs {
    /** A longer trace would outweigh the data. */
    private static final int MOST_NODES = 1 << 19;

    final Columns parameters;
    final List<String> names;
    final int generatedCount;
    private final Specialised program;
    private final Columns transformed;
    private final Columns generated;
    private final @Nullable Formula formula;
    private final int[] nodes;
    private final Queue<Sweep> idle = new ConcurrentLinkedQueue<>();

    Outputs(Specialised program) {
        this.program = program;
        Scope sizes = program.scope();
        parameters = new Columns(program.parameters, sizes);
        transformed = new Columns(program.transformed.globals(), sizes);
        generated = new Columns(program.generated.globals(), sizes);
        names = Stream.of(parameters, transformed, generated)
                .flatMap(columns -> columns.names.stream())
                .toList();
        generatedCount = generated.names.size();
        formula = trace();
        nodes = formula == null ? new int[0] : formula.needed();
    }

    private @Nullable Formula trace() {
        Trace trace = Trace.unguarded(MOST_NODES);
        Scope scope = program.scope(trace);
        scope.run.uniforms = trace.graph::input;
        double[] values = new double[names.size()];
        try {
            program.bindParameters(scope, trace.graph.inputs(program.dimension));
            program.transformed.run(scope);
            program.generated.run(scope);
            parameters.write(scope, _ -> true, values, 0);
            transformed.write(scope, _ -> true, values, parameters.names.size());
            generated.write(scope, _ -> true, values, values.length - generatedCount);
            return trace.formula(values);
        } catch (Failure e) {
            if (e.isFatal() && !trace.hasBranched() && !trace.graph.isFull()) {
                throw e;
            }
            return null;
        }
    }

    /** Returns why some values are NaN, if they are. */
    Optional<String> write(double[] free, long seed, double[] values) {
        if (formula != null && sweep(formula, free, seed, values)) {
            return Optional.empty();
        }
        Scope scope = program.scope();
        try {
            program.bindParameters(scope, free);
        } catch (Failure e) {
            Arrays.fill(values, Double.NaN);
            return Optional.of(e.brief());
        }
        return finish(scope, seed, values);
    }

    private boolean sweep(Formula traced, double[] free, long seed, double[] values) {
        double[] inputs = Arrays.copyOf(free, traced.graph().inputs());
        if (inputs.length > free.length) {
            DoubleSupplier uniforms = Specialised.uniforms(seed);
            for (int i = free.length; i < inputs.length; i++) {
                inputs[i] = uniforms.getAsDouble();
            }
        }
        Sweep sweep = Objects.requireNonNullElseGet(idle.poll(), () -> new Sweep(traced.graph(), inputs));
        sweep.run(inputs, nodes);
        double[] outputs = traced.outputs();
        for (int i = 0; i < values.length; i++) {
            values[i] = sweep.value(outputs[i]);
        }
        boolean sound = sweep.isSound(outputs);
        idle.add(sweep);
        return sound;
    }

    /** Goes on from a scope that has the parameters. After a failure it keeps the variables that were finished. */
    Optional<String> finish(Scope scope, long seed, double[] values) {
        Arrays.fill(values, Double.NaN);
        parameters.write(scope, _ -> true, values, 0);
        scope.run.uniforms = Specialised.uniforms(seed);
        List<Statement> statements = program.generated.statements();
        int done = -1;
        try {
            program.transformed.run(scope);
            transformed.write(scope, _ -> true, values, parameters.names.size());
            for (done = 0; done < statements.size(); done++) {
                statements.get(done).execute(scope);
            }
            program.generated.validate(scope);
        } catch (Failure e) {
            int failed = done;
            generated.write(
                    scope,
                    global -> global.lastChange() < failed && isValid(global, scope),
                    values,
                    values.length - generatedCount);
            return Optional.of(e.brief());
        }
        generated.write(scope, _ -> true, values, values.length - generatedCount);
        return Optional.empty();
    }

    private static boolean isValid(Global global, Scope scope) {
        try {
            global.declared().validate(scope, scope.get(global.variable()), global.name());
            return true;
        } catch (Failure _) {
            return false;
        }
    }
}
