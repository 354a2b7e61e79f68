package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Sweep;
import dev.ergode.stan.graph.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function of single numbers, traced once. For each of many elements, a sweep of that is quicker than a call. */
final class Stencil {
    private static final int MOST_NODES = 64;

    private final Procedure procedure;
    private final Site site;
    private final double[] outputs;
    private final int[] nodes;
    private final Sweep sweep;

    /** The arguments, and then the uniform numbers. */
    private final double[] inputs;

    private Stencil(Procedure procedure, Site site, Formula formula) {
        this.procedure = procedure;
        this.site = site;
        outputs = formula.outputs();
        nodes = formula.needed();
        inputs = new double[formula.graph().inputs()];
        sweep = new Sweep(formula.graph(), inputs);
    }

    /** There is none for a long function, or for one with a loop whose length depends on its arguments. */
    static @Nullable Stencil of(Procedure procedure, Site site) {
        Trace trace = Trace.unguarded(MOST_NODES);
        Run run = new Run(trace, site.caller().run.printer);
        run.uniforms = trace.graph::input;
        try {
            double result = procedure.callOnScalars(
                    new Site(new Scope(run, 0), List.of(), site.unnormalised()),
                    trace.graph.inputs(procedure.parameters.size()));
            // Both sides of a branch would take uniform numbers, and a seed would give other values than in a loop.
            boolean drawsAside = trace.hasBranched() && trace.graph.inputs() > procedure.parameters.size();
            return drawsAside ? null : new Stencil(procedure, site, trace.formula(new double[] {result}));
        } catch (Failure _) {
            return null;
        }
    }

    /** The arguments must be numbers. Where a check fails, the function itself runs and says why. */
    double call(double[] arguments) {
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = i < arguments.length
                    ? arguments[i]
                    : site.caller().run.uniforms.getAsDouble();
        }
        sweep.run(inputs, nodes);
        return sweep.isSound(outputs) ? sweep.value(outputs[0]) : procedure.callOnScalars(site, arguments);
    }
}
