package dev.ergode.stan.code;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.passes.Cutting;
import dev.ergode.stan.passes.Part;
import dev.ergode.stan.passes.Passes;
import dev.ergode.stan.passes.Tangents;
import java.lang.classfile.ClassModel;
import java.util.Arrays;
import java.util.Deque;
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
    private static final int PARTS_FOR_THREAD = 4;

    private final Map<String, Optional<Routine>> tangents = new ConcurrentHashMap<>();
    final Body body;
    final @Nullable Compiled compiled;

    private final double[] typical;
    private @Nullable Formula formula;

    private Routine(Body body, double[] typical, @Nullable Compiled compiled, @Nullable Formula formula) {
        this.body = body;
        this.typical = typical;
        this.compiled = compiled;
        this.formula = formula;
    }

    /** Only ever traces exactly. */
    public static Routine plain(Body body) {
        return new Routine(body, new double[0], null, null);
    }

    /**
     * Compiles the body, with its guards set by a typical point.
     *
     * @throws Failure if the body fails at every point
     */
    public static Routine compile(Body body, double[] typical) {
        return trace(body, typical).map(traced -> whole(body, typical, traced)).orElse(plain(body));
    }

    /** The same for a body of one result, which is cut into parts of about this cost if it is a long sum. */
    public static Routine compileSum(Body body, double[] typical, int partCost) {
        Formula traced = trace(body, typical).orElse(null);
        if (traced == null) {
            return plain(body);
        }
        Deque<Part> parts = Cutting.of(traced, partCost);
        return parts.isEmpty()
                ? whole(body, typical, traced)
                : new Routine(body, typical, SplitPlan.of(parts, typical.length), null);
    }

    private static Routine whole(Body body, double[] typical, Formula traced) {
        Formula optimized = Passes.optimize(traced);
        return new Routine(body, typical, new Plan(optimized, new LoopClasses()), optimized);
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
        if (!(compiled instanceof Plan plan)
                || !plan.isPlainArithmetic()
                || (long) formula().graph().size() * directions > MAX_TANGENT_NODES) {
            return Optional.empty();
        }
        int own = typical.length;
        double[] origin = new double[own + n * directions];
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
                _ -> trace(extended, origin)
                        .map(traced -> new Formula(traced.graph(), traced.outputs(), 0))
                        .map(traced -> whole(extended, origin, traced)));
    }

    /** The most evaluations that are worth running together. */
    public int batchSize() {
        return compiled != null && compiled.sharesReads() ? DenseRows.MAX_FRAMES : 1;
    }

    /** How many threads one evaluation can keep busy. */
    public int parallelism() {
        return compiled instanceof SplitPlan split ? Math.ceilDiv(split.parts(), PARTS_FOR_THREAD) : 1;
    }

    public boolean isCompiled() {
        return compiled != null;
    }

    /** A graph of a compiled routine. That of a long sum is large and seldom needed, so it is traced again. */
    synchronized Formula formula() {
        if (formula == null) {
            formula = trace(body, typical).orElseThrow();
        }
        return formula;
    }

    public String loops() {
        return compiled == null ? "" : compiled.toString();
    }

    public List<ClassModel> bytecode() {
        return compiled == null ? List.of() : compiled.classes().bytecode();
    }
}
