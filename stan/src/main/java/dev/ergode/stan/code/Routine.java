package dev.ergode.stan.code;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.passes.Passes;
import java.lang.classfile.ClassModel;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A function of some numbers, compiled from a general trace of it. Where that trace's guards fail, an {@link Evaluation}
 * traces it again for just that point. Safe for use from several threads.
 */
public final class Routine {
    @FunctionalInterface
    public interface Body {
        /** Computes the results. Several threads may call this at once. */
        double[] run(Trace trace, double[] inputs);
    }

    final Body body;
    final @Nullable Plan plan;

    private Routine(Body body, @Nullable Plan plan) {
        this.body = body;
        this.plan = plan;
    }

    /** Only ever traces exactly. */
    public static Routine plain(Body body) {
        return new Routine(body, null);
    }

    /**
     * Compiles the body, with its guards set by a typical point.
     *
     * @throws Failure if the body fails at every point
     */
    public static Routine compile(Body body, double[] typical) {
        return new Routine(
                body, trace(body, typical).map(Passes::optimize).map(Plan::new).orElse(null));
    }

    /** The general trace, unless it fails in a way that may be particular to the point. */
    public static Optional<Formula> trace(Body body, double[] typical) {
        Trace trace = new Trace(true, typical);
        try {
            return Optional.of(trace.formula(body.run(trace, trace.graph.inputs(typical.length))));
        } catch (Failure e) {
            if (!trace.hasBranched()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** The most evaluations that are worth running together. */
    public int batchSize() {
        return plan != null && plan.sharesReads ? DenseRows.MAX_FRAMES : 1;
    }

    public Optional<Formula> optimized() {
        return Optional.ofNullable(plan).map(compiled -> compiled.formula);
    }

    public String loops() {
        return plan == null ? "" : plan.toString();
    }

    public List<ClassModel> bytecode() {
        return plan == null ? List.of() : plan.bytecode();
    }
}
