package dev.ergode.stan;

import dev.ergode.model.InputException;
import dev.ergode.numerics.RandomStream;
import dev.ergode.stan.data.Binder;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Trace;
import dev.ergode.stan.ir.Program;
import dev.ergode.stan.ir.Program.Global;
import dev.ergode.stan.ir.Program.Section;
import dev.ergode.stan.ir.Run;
import dev.ergode.stan.ir.Scope;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Transforms;
import dev.ergode.stan.syntax.Source;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;

/** A program whose data and transformed data are known. Its blocks can then be run from any thread. */
final class Specialised {
    final StanModel model;
    final StanData data;
    final long seed;
    final List<Global> parameters;
    final Section transformed;
    final Section generated;
    final int dimension;
    final String fingerprint;
    private final Scope known;

    private final Set<double[]> knownArrays = Collections.newSetFromMap(new IdentityHashMap<>());

    Specialised(StanModel model, StanData data, long seed) {
        this.model = model;
        this.data = data;
        this.seed = seed;
        Program program = model.program;
        parameters = program.section("parameters").globals();
        transformed = program.section("transformed parameters");
        generated = program.section("generated quantities");
        Run run = new Run(new Trace(false, new double[0]), model.printer);
        run.uniforms = uniforms(~seed);
        known = new Scope(run, program.slots());
        try {
            Binder binder = data.binder();
            for (Global global : program.section("data").globals()) {
                known.bind(global.variable(), binder.valid(global, known));
            }
            fingerprint = fingerprint(program);
            program.section("transformed data").run(known);
            for (String block : List.of("data", "transformed data")) {
                for (Global global : program.section(block).globals()) {
                    known.get(global.variable()).tensors().forEach(tensor -> knownArrays.add(tensor.data));
                }
            }
            long size = 0;
            for (Global parameter : parameters) {
                size += new Transforms(known).freeSize(parameter.declared());
            }
            dimension = Tensor.size(new int[] {(int) Math.min(size, Integer.MAX_VALUE)});
        } catch (Failure e) {
            throw new InputException(e.getMessage(), e);
        }
    }

    /** Of the text, and of the numbers that were read, so that a file may be laid out anew. */
    private String fingerprint(Program program) {
        long hash = 0;
        for (Source source : model.sources) {
            hash = Graph.mix(hash, source.text.hashCode());
        }
        for (Global global : program.section("data").globals()) {
            for (Tensor tensor : known.get(global.variable()).tensors()) {
                for (double number : tensor.data) {
                    hash = Graph.mix(hash + 1, number);
                }
            }
        }
        return HexFormat.of().toHexDigits(hash);
    }

    /** Strictly between 0 and 1. */
    static DoubleSupplier uniforms(long seed) {
        RandomStream random = RandomStream.of(seed);
        return () -> Math.max(random.uniform(), 0x1p-54);
    }

    /** A scope with the data, for one run of the later blocks. */
    Scope scope(Trace trace) {
        trace.isFixed = knownArrays::contains;
        return known.copyFor(new Run(trace, model.printer));
    }

    /** The same, for plain numbers. */
    Scope scope() {
        return scope(new Trace(false, new double[0]));
    }

    void bindParameters(Scope scope, double[] free) {
        Transforms transforms = new Transforms(scope);
        int[] next = {0};
        for (Global parameter : parameters) {
            try {
                scope.bind(parameter.variable(), transforms.constrain(parameter.declared(), () -> free[next[0]++]));
            } catch (Failure e) {
                throw e.at(parameter.declared().span());
            }
        }
    }

    /** Minus the log density. */
    double potential(Scope scope, double[] free) {
        bindParameters(scope, free);
        transformed.run(scope);
        model.program.section("model").run(scope);
        return scope.run.graph.negate(scope.run.target());
    }

    /** The point at which a general trace takes the numbers that it must guard. */
    double[] typicalPoint() {
        RandomStream random = RandomStream.of(0);
        double[] point = new double[dimension];
        Arrays.setAll(point, _ -> random.uniform(-1, 1));
        return point;
    }
}
