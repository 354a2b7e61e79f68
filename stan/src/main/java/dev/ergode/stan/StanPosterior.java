package dev.ergode.stan;

import dev.ergode.diagnostics.Finding;
import dev.ergode.model.Batch;
import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Ensemble;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Origin;
import dev.ergode.sampling.Sampler;
import dev.ergode.stan.code.Evaluation;
import dev.ergode.stan.code.Routine;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.ir.Program.Global;
import dev.ergode.stan.ir.Scope;
import dev.ergode.stan.ir.Transforms;
import dev.ergode.stan.passes.Cutting;
import dev.ergode.stan.passes.Passes;
import dev.ergode.store.RunFolder;
import java.lang.classfile.ClassModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A Stan program with its data, compiled: minus its log density on the unconstrained scale. Any number of threads may
 * use it at once.
 */
public final class StanPosterior implements Potential {
    private static final int START_TRIES = 100;

    private final Specialised program;
    private final boolean jacobian;
    private final int partCost;
    private final Outputs outputs;
    private final Queue<Evaluation> idle = new ConcurrentLinkedQueue<>();

    private @Nullable Routine routine;

    StanPosterior(Specialised program, boolean jacobian) {
        this(program, jacobian, Cutting.USUAL_PART, explained(() -> new Outputs(program)));
    }

    StanPosterior(Specialised program, boolean jacobian, int partCost, Outputs outputs) {
        this.program = program;
        this.jacobian = jacobian;
        this.partCost = partCost;
        this.outputs = outputs;
    }

    private static <T> T explained(Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure e) {
            throw new InputException(e.getMessage(), e);
        }
    }

    /** Compiles now, so that a mistake in the model block is told at once. */
    StanPosterior compiled() {
        routine();
        return this;
    }

    synchronized Routine routine() {
        if (routine == null) {
            routine = explained(() -> Routine.compileSum(this::run, program.typicalPoint(), partCost));
        }
        return routine;
    }

    private double[] run(Trace trace, double[] free) {
        Scope scope = program.scope(trace);
        scope.run.jacobian = jacobian;
        return new double[] {program.potential(scope, free)};
    }

    /** The density of the constrained values themselves, whose mode is the usual point estimate. */
    public StanPosterior withoutJacobian() {
        return new StanPosterior(program, false, partCost, outputs).compiled();
    }

    /** Stan's log density at an unconstrained point, without the constants that ~ drops. NaN where the program rejects. */
    public double logDensity(double[] x, double[] gradient) {
        double value = evaluate(x, gradient);
        for (int i = 0; i < gradient.length; i++) {
            gradient[i] = -gradient[i];
        }
        return -value;
    }

    /** The unconstrained point of values for all the parameters. */
    public double[] unconstrain(StanData values) {
        Inits inits = new Inits(program, values);
        InputException.require(
                inits.missing().isEmpty(), values.source + " has no value for " + Words.list(inits.missing()));
        return inits.point(() -> 0);
    }

    /**
     * A point for each chain, for {@link Sampler#start}, from the values of some parameters. The others are drawn within
     * the radius of 0, on the unconstrained scale, until the density is finite.
     */
    public double[][] starts(StanData values, double radius, int chains, long seed) {
        Inits inits = new Inits(program, values);
        double[][] points = new double[chains][];
        double[] gradient = new double[dimension()];
        for (int chain = 0; chain < chains; chain++) {
            RandomStream random = RandomStream.of(seed, -1 - chain);
            int tries = inits.missing().isEmpty() || radius == 0 ? 1 : START_TRIES;
            do {
                points[chain] = inits.point(() -> random.uniform(-radius, radius));
            } while (!Double.isFinite(
                            evaluate(points[chain], gradient) + Kernels.best().dot(gradient, gradient))
                    && --tries > 0);
        }
        return points;
    }

    /** What a user should know about initial values: the names that are ignored, and the parameters that are not given. */
    public List<String> warningsAbout(StanData initialValues) {
        return new Inits(program, initialValues).warnings();
    }

    /**
     * Computes the transformed parameters and the generated quantities for the draws in a Stan CSV file, or in those of a
     * folder. It takes the sampler's seed, variables, threads and folder.
     */
    public Fit generateFrom(Path draws, Sampler settings) {
        EarlierDraws earlier = new EarlierDraws(program, outputs, draws, false);
        List<Finding> doubts = RunFolder.hasManifest(draws) ? Fit.open(draws).findingsOfRun() : List.of();
        return new Ensemble(this, settings)
                .record(new Origin("generate", doubts), earlier.files.size(), earlier.length, 0, earlier);
    }

    /** The same for every row of one file, a saved warm-up's too. The consumer must not keep the values. */
    public void generateForEachRow(Path file, long seed, Consumer<double[]> consumer) {
        RandomStream seeds = RandomStream.of(seed);
        double[] values = new double[names().size()];
        new EarlierDraws(program, outputs, file, true).forEach(0, draw -> {
            draw.generate(Double.doubleToLongBits(seeds.uniform()), values).ifPresent(program.model.printer);
            consumer.accept(values);
        });
    }

    /** The unconstrained point of the last row of a Stan CSV file. */
    public double[] lastPoint(Path file) {
        return unconstrain(new EarlierDraws(program, outputs, file, true).last());
    }

    /** A name for each unconstrained coordinate: that of its column, or else its parameter's with a count. */
    public List<String> unconstrainedNames() {
        Scope scope = program.scope();
        List<String> names = new ArrayList<>();
        for (Global parameter : program.parameters) {
            int size = new Transforms(scope).freeSize(parameter.declared());
            List<String> columns = new Columns(List.of(parameter), scope).names;
            // Coordinates run through an array by rows, and columns do not.
            boolean inOrder = parameter.variable().type().arrays == 0
                    || parameter.declared().shape(scope).length == 1;
            names.addAll(inOrder && columns.size() == size ? columns : Potential.numbered(parameter.name(), size));
        }
        return names;
    }

    @Override
    public int dimension() {
        return program.dimension;
    }

    @Override
    public double evaluate(double[] x, double[] gradient) {
        if (x.length != dimension() || gradient.length != x.length) {
            throw new InputException("the point and the gradient need " + Words.count(dimension(), "value") + " each");
        }
        Evaluation evaluation = idle.poll();
        evaluation = evaluation == null ? new Evaluation(routine(), 1) : evaluation;
        evaluation.set(0, x);
        differentiate(evaluation, 1);
        evaluation.gradient(0, 0, gradient);
        double value = evaluation.value(0, 0);
        idle.add(evaluation);
        return value;
    }

    @Override
    public Batch batch(Team team) {
        int size = routine().batchSize();
        Evaluation evaluation = new Evaluation(routine(), size, team);
        return (points, count) -> {
            for (int first = 0; first < count; first += size) {
                int together = Math.min(size, count - first);
                for (int p = 0; p < together; p++) {
                    evaluation.set(p, points[first + p].position);
                }
                differentiate(evaluation, together);
                for (int p = 0; p < together; p++) {
                    points[first + p].value = evaluation.value(p, 0);
                    evaluation.gradient(p, 0, points[first + p].gradient);
                }
            }
        };
    }

    @Override
    public int parallelism() {
        return routine().parallelism();
    }

    private static void differentiate(Evaluation evaluation, int count) {
        try {
            evaluation.forward(count);
            evaluation.backward(0);
        } catch (Failure e) {
            throw new SamplingException(e.getMessage());
        }
    }

    @Override
    public Optional<String> explain(double[] x) {
        Trace trace = new Trace(false, x);
        Scope scope = program.scope(trace);
        scope.run.jacobian = jacobian;
        scope.run.explaining = true;
        try {
            program.potential(scope, trace.graph.inputs(x.length));
            return Optional.empty();
        } catch (Failure e) {
            return Optional.of(e.getMessage());
        }
    }

    @Override
    public boolean needsGradientCheck() {
        return false;
    }

    @Override
    public List<String> names() {
        return outputs.names;
    }

    @Override
    public int generated() {
        return outputs.generatedCount;
    }

    @Override
    public void constrain(double[] x, double[] values) {
        generate(x, 0, values);
    }

    @Override
    public Optional<String> generate(double[] x, long seed, double[] values) {
        return outputs.write(x, seed, values);
    }

    @Override
    public Map<String, Object> description() {
        return StoredModel.describe(program, jacobian);
    }

    @Override
    public String fingerprint() {
        return program.fingerprint;
    }

    /** The same density with no compiled code: each evaluation runs the program on a tape. */
    Routine plain() {
        return Routine.plain(this::run);
    }

    private Formula traced() {
        return Routine.trace(this::run, program.typicalPoint()).orElseThrow();
    }

    String show(Stage stage) {
        if (!routine().isCompiled()) {
            return "This program is not compiled: it runs anew at each point.\n";
        }
        return switch (stage) {
            case GRAPH -> traced().toString();
            case OPTIMIZED -> Passes.optimize(traced()).toString();
            case LOOPS -> routine().loops();
            default ->
                routine().bytecode().stream().map(ClassModel::toDebugString).collect(Collectors.joining());
        };
    }
}
