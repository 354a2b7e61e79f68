package dev.ergode.stan.code;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.passes.Passes;
import dev.ergode.stan.passes.Tangents;
import java.lang.classfile.ClassModel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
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

    private static final int MAX_TANGENT_NODES = 20_000;

    private final Map<String, Optional<Routine>> tangents = new ConcurrentHashMap<>();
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

    /**
     * For a small routine of plain arithmetic, one that also gives directional derivatives, which is far quicker than a
     * reverse pass for each result. It has one direction for each of the {@code moved} inputs, which moves by 1, and
     * then some in which none does. Besides, {@code n} inputs from {@code first} on move by further inputs of its own.
     */
    public Optional<Routine> withTangents(int first, int n, int[] moved, int directions) {
        if (plan == null
                || !plan.isPlainArithmetic()
                || (long) plan.formula.graph().size() * directions > MAX_TANGENT_NODES) {
            return Optional.empty();
        }
        int own = plan.formula.graph().inputs();
        Body extended = (trace, inputs) -> {
            double[] results = body.run(trace, Arrays.copyOf(inputs, own));
            int[] nodes = new Formula(trace.graph, results, 0).needed();
            Doubles all = new Doubles();
            all.addAll(results);
            for (int direction = 0; direction < directions; direction++) {
                double[] moves = new double[own];
                System.arraycopy(inputs, own + direction * n, moves, first, n);
                if (direction < moved.length) {
                    moves[moved[direction]] = 1;
                }
                all.addAll(Tangents.of(trace.graph, nodes, results, moves));
            }
            return all.toArray();
        };
        return tangents.computeIfAbsent(
                first + " " + n + Arrays.toString(moved) + directions,
                _ -> trace(extended, new double[own + n * directions])
                        .map(formula -> new Formula(formula.graph(), formula.outputs(), 0))
                        .map(formula -> new Routine(extended, new Plan(Passes.optimize(formula)))));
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
