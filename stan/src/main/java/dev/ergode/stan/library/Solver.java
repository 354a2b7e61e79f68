package dev.ergode.stan.library;

import dev.ergode.model.Words;
import dev.ergode.stan.code.Routine;
import dev.ergode.stan.graph.Block;
import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Run;
import dev.ergode.stan.ir.Scope;
import dev.ergode.stan.ir.Site;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.ir.Value;
import dev.ergode.stan.solve.Ode;
import dev.ergode.stan.solve.Quadrature;
import dev.ergode.stan.solve.Root;
import dev.ergode.stan.solve.Tolerances;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A call of an ODE or DAE solver, a quadrature or a root finder on a function of the user's, which is compiled by itself. Its
 * parameters are the solver's own operands, then three tolerances, then the fixed arguments of the function.
 */
public final class Solver extends Procedure {
    public enum Kind {
        /** The initial values, the initial time, and the times. */
        ODE(1, 0, 2),
        /** The initial values, their rates, the initial time, and the times. */
        DAE(2, 0, 3, 1),
        /** The limits. */
        INTEGRAL(0, 1),
        /** The guess. */
        ROOT(0);

        final int operands;

        /** The order in which its block takes them. */
        @SuppressWarnings("ImmutableEnumChecker")
        private final int[] order;

        Kind(int... order) {
            this.order = order;
            operands = order.length;
        }

        public boolean hasTimes() {
            return this == ODE || this == DAE;
        }
    }

    /** Data of up to this size is an input of the compiled function, so that calls for many subjects share one. */
    private static final int SMALL_DATA = 64;

    private static final int MAX_ROUTINES = 1000;

    private final Kind kind;
    private final Procedure function;
    private final Type result;
    private final Map<List<Object>, Compiled> routines = new HashMap<>();
    private long compiled;

    private record Compiled(String name, Routine routine) {}

    public Solver(String name, Kind kind, Procedure function, List<Parameter> parameters, Type result) {
        super(name, parameters);
        this.kind = kind;
        this.function = function;
        this.result = result;
    }

    @Override
    public Type result() {
        return result;
    }

    @Override
    public Value call(Site site, Value... arguments) {
        Run run = site.caller().run;
        double[][] own = new double[kind.operands + 3][];
        Arrays.setAll(own, i -> ((Tensor) arguments[i]).data);
        Tolerances tolerances = new Tolerances(
                run.trace.pin(own[kind.operands][0]),
                run.trace.pin(own[kind.operands + 1][0]),
                run.trace.pin(own[kind.operands + 2][0]));
        Doubles operands = new Doubles();
        for (int i : kind.order) {
            operands.addAll(own[i]);
        }
        int n = own[0].length;
        if (kind == Kind.DAE && own[1].length != n) {
            throw Failure.mistake("the initial state has size " + n + ", but its derivative has size " + own[1].length);
        }
        Compiled callee = compile(site, n, Arrays.copyOfRange(arguments, own.length, arguments.length), operands);
        int times = own[kind.operands - 1].length;
        Block block = switch (kind) {
            case ODE, DAE -> new Ode(callee.name, callee.routine, kind == Kind.DAE, n, times, tolerances);
            case INTEGRAL -> new Quadrature(callee.name, callee.routine, tolerances.relative());
            case ROOT -> new Root(callee.name, callee.routine, n, tolerances);
        };
        int[] shape = kind.hasTimes() ? new int[] {times, n} : kind == Kind.ROOT ? new int[] {n} : new int[0];
        return new Tensor(
                shape, block.outputs() == 0 ? new double[0] : run.trace.callChecked(block, operands.toArray()));
    }

    /** Ints and large data are compiled in. The other fixed arguments are added to the operands. */
    private Compiled compile(Site site, int n, Value[] fixed, Doubles operands) {
        Run run = site.caller().run;
        List<Object> key = new ArrayList<>(List.of(n));
        List<Boolean> passed = new ArrayList<>();
        int before = operands.size();
        for (int i = 0; i < fixed.length; i++) {
            int parameter = kind.operands + 3 + i;
            Deque<Boolean> ints = new ArrayDeque<>();
            addWhetherInts(parameters.get(parameter).type(), ints);
            fixed[i] = fixed[i].map(tensor -> {
                boolean isInput = !ints.removeFirst() && (tensor.data.length <= SMALL_DATA || !site.isData(parameter));
                double[] numbers = isInput
                        ? new double[tensor.data.length]
                        : Arrays.stream(tensor.data).map(run.trace::pin).toArray();
                operands.addAll(isInput ? tensor.data : new double[0]);
                passed.add(isInput);
                key.addAll(List.of(isInput, IntBuffer.wrap(tensor.shape), DoubleBuffer.wrap(numbers)));
                return new Tensor(tensor.shape, numbers);
            });
        }
        int variables = switch (kind) {
            case ODE -> 1 + n;
            case DAE -> 1 + 2 * n;
            case INTEGRAL -> 2;
            case ROOT -> n;
        };
        double[] typical = new double[variables + operands.size() - before];
        Arrays.fill(typical, 0.5);
        Consumer<String> printer = run.printer;
        synchronized (routines) {
            if (routines.size() >= MAX_ROUTINES) {
                routines.clear();
            }
            return routines.computeIfAbsent(
                    key,
                    _ -> new Compiled(
                            function.name + "#" + System.identityHashCode(this) + "#" + compiled++,
                            Routine.compile(
                                    (trace, inputs) -> invoke(new Run(trace, printer), inputs, n, fixed, passed),
                                    typical)));
        }
    }

    private static void addWhetherInts(Type type, Deque<Boolean> ints) {
        type.members.forEach(member -> addWhetherInts(member, ints));
        if (type.members.isEmpty()) {
            ints.add(type.base == Type.Base.INT);
        }
    }

    private double[] invoke(Run run, double[] inputs, int n, Value[] fixed, List<Boolean> passed) {
        DoubleBuffer unread = DoubleBuffer.wrap(inputs);
        List<Value> arguments = new ArrayList<>();
        if (kind != Kind.ROOT) {
            arguments.add(take(unread, new int[0]));
        }
        arguments.add(take(unread, kind == Kind.INTEGRAL ? new int[0] : new int[] {n}));
        if (kind == Kind.DAE) {
            arguments.add(take(unread, new int[] {n}));
        }
        Deque<Boolean> isInput = new ArrayDeque<>(passed);
        for (Value argument : fixed) {
            arguments.add(argument.map(tensor -> isInput.removeFirst() ? take(unread, tensor.shape) : tensor));
        }
        double[] results = ((Tensor)
                        function.call(new Site(new Scope(run, 0), List.of(), false), arguments.toArray(new Value[0])))
                .data;
        if (results.length != n) {
            throw Failure.mistake(function.name + " returns " + Words.count(results.length, "number") + " for "
                    + Words.count(n, "unknown"));
        }
        return results;
    }

    private static Tensor take(DoubleBuffer unread, int[] shape) {
        Tensor tensor = Tensor.filled(shape, 0);
        unread.get(tensor.data);
        return tensor;
    }
}
