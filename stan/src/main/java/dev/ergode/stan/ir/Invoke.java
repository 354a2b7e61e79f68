package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Sweep;
import dev.ergode.stan.ir.Procedure.Parameter;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** A call. A library function is also applied to each element of arguments that have more dimensions than it takes. */
public final class Invoke extends Term {
    /** What becomes of the results for the elements. */
    public enum Combine {
        /** A container of the arguments' shape. */
        EACH,
        SUM
    }

    public enum Constants {
        KEPT,
        /** Dropped, unless this is within a density that was called with its own. */
        DROPPED,
        /** Not a density. */
        NONE
    }

    private static final int MANY_ELEMENTS = 1000;

    private final Procedure procedure;
    private final int[] depths;
    private final Combine combine;
    private final Constants constants;
    private final boolean lifted;
    private final boolean onScalars;
    /** Whether this is a term of the target by itself, so that it is to blame if it is not finite. */
    boolean blamed;

    /** Each depth is how many dimensions its argument has beyond its parameter. */
    public Invoke(
            Procedure procedure,
            List<Term> arguments,
            int[] depths,
            Combine combine,
            Constants constants,
            Type type,
            Span span) {
        super(procedure.name + (constants == Constants.DROPPED ? "~" : ""), type, span, arguments);
        this.procedure = procedure;
        this.depths = depths;
        this.combine = combine;
        this.constants = constants;
        boolean anyLifted = false;
        boolean scalars = procedure.result().isScalar();
        for (int i = 0; i < depths.length; i++) {
            anyLifted |= depths[i] > 0;
            scalars &= procedure.parameters.get(i).type().isScalar();
        }
        lifted = anyLifted;
        onScalars = scalars;
    }

    /** Whether a call from this scope may drop constants. */
    static boolean dropsConstants(Scope scope) {
        return scope.site == null || scope.site.unnormalised();
    }

    private Site site(Scope scope) {
        return new Site(
                scope, parts, constants == Constants.NONE || (constants == Constants.DROPPED && dropsConstants(scope)));
    }

    /** Whether an argument's numbers must look like nodes, so that no term with them is dropped. */
    private boolean hides(Site site, int argument) {
        return constants == Constants.DROPPED
                && site.unnormalised()
                && procedure.isLibrary()
                && !span.source.library
                && !site.isData(argument);
    }

    @Override
    public double number(Scope scope) {
        if (lifted || !onScalars) {
            return super.number(scope);
        }
        Site site = site(scope);
        double[] arguments = new double[depths.length];
        for (int i = 0; i < arguments.length; i++) {
            double number = parts.get(i).number(scope);
            Domain domain = procedure.parameters.get(i).domain();
            if (domain != null && domain.excludes(scope.run.trace, number)) {
                throw outside(scope, i, domain, Tensor.scalar(number), 0);
            }
            arguments[i] = !isNode(number) && hides(site, i) ? scope.graph.opaque(number) : number;
        }
        try {
            return requireFinite(scope, procedure.callOnScalars(site, arguments), arguments, "");
        } catch (Failure e) {
            throw explained(e);
        }
    }

    @Override
    public Value value(Scope scope) {
        if (onScalars && !lifted) {
            return super.value(scope);
        }
        Site site = site(scope);
        Value[] arguments = new Value[depths.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = prepare(site, i);
        }
        try {
            return lifted ? lift(site, arguments) : procedure.call(site, arguments);
        } catch (Failure e) {
            throw explained(e);
        }
    }

    private Value prepare(Site site, int i) {
        Scope scope = site.caller();
        Parameter parameter = procedure.parameters.get(i);
        Value value = parts.get(i).value(scope);
        if (!(value instanceof Tensor tensor)) {
            return value;
        }
        Domain domain = parameter.domain();
        for (int place = 0; domain != null && place < tensor.data.length; place++) {
            if (domain.excludes(scope.run.trace, tensor.data[place])) {
                throw outside(scope, i, domain, tensor, place);
            }
        }
        Procedure check = parameter.check();
        if (check != null) {
            try {
                Declared.checkEach(scope, check, tensor, depths[i], subject(i));
            } catch (Failure e) {
                throw parts.get(i).placed(e.during("as the " + parameter.name() + " of " + procedure.name));
            }
        }
        double[] data = tensor.data;
        if (hides(site, i)) {
            data = data.clone();
            for (int place = 0; place < data.length; place++) {
                data[place] = scope.graph.opaque(data[place]);
            }
        }
        return parameter.flat() ? Tensor.vector(data) : new Tensor(tensor.shape, data);
    }

    private Value lift(Site site, Value[] arguments) {
        int[] shape = commonShape(arguments);
        int count = Tensor.size(shape);
        if (onScalars) {
            double[] results = liftOnScalars(site, arguments, shape);
            return combine == Combine.SUM
                    ? Tensor.scalar(site.caller().run.trace.total(results))
                    : new Tensor(shape, results);
        }
        List<Value> results = new ArrayList<>();
        Value[] elements = arguments.clone();
        for (int place = 0; place < count; place++) {
            for (int i = 0; i < elements.length; i++) {
                elements[i] = depths[i] == 0 ? arguments[i] : arguments[i].element(place, depths[i]);
            }
            try {
                results.add(procedure.call(site, elements));
            } catch (Failure e) {
                throw e.during("at element " + Tensor.indexes(shape, place));
            }
        }
        Value all = count == 0
                ? Tensor.filled(
                        Arrays.copyOf(shape, shape.length + procedure.result().rank()), 0)
                : Value.stack(results, shape);
        return combine == Combine.SUM ? Tensor.scalar(site.caller().run.trace.total(((Tensor) all).data)) : all;
    }

    private double[] liftOnScalars(Site site, Value[] arguments, int[] shape) {
        double[] results = new double[Tensor.size(shape)];
        double[] numbers = new double[arguments.length];
        boolean explaining = blamed && site.caller().run.explaining;
        Stencil stencil =
                results.length >= MANY_ELEMENTS && isPlain(site, arguments) ? Stencil.of(procedure, site) : null;
        for (int place = 0; place < results.length; place++) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = ((Tensor) arguments[i]).data[depths[i] == 0 ? 0 : place];
            }
            try {
                results[place] = stencil == null ? procedure.callOnScalars(site, numbers) : stencil.call(numbers);
            } catch (Failure e) {
                throw e.during("at element " + Tensor.indexes(shape, place));
            }
            if (explaining) {
                requireFinite(
                        site.caller(), results[place], numbers, depths[0] == 0 ? "" : Tensor.indexes(shape, place));
            }
        }
        return results;
    }

    /** Whether this applies the library's own Stan code to mere numbers. */
    private boolean isPlain(Site site, Value[] arguments) {
        return procedure instanceof Defined
                && procedure.isLibrary()
                && constants != Constants.DROPPED
                && !site.caller().run.trace.isGeneral()
                && Arrays.stream(arguments).noneMatch(argument -> Graph.anyNode(((Tensor) argument).data));
    }

    private int[] commonShape(Value[] arguments) {
        int first = -1;
        int[] common = {};
        for (int i = 0; i < arguments.length; i++) {
            int[] shape = depths[i] == 0 ? common : Arrays.copyOf(((Tensor) arguments[i]).shape, depths[i]);
            if (first >= 0 && !Arrays.equals(shape, common)) {
                throw placed(Failure.mistake(subject(first) + " has " + Tensor.describe(common) + ", but " + subject(i)
                                + " has " + Tensor.describe(shape))
                        .withFix("They go together element by element, so their sizes must match."));
            }
            first = first < 0 && depths[i] > 0 ? i : first;
            common = shape;
        }
        return common;
    }

    /** What messages call an argument. */
    private String subject(int argument) {
        return span.source.library
                ? procedure.parameters.get(argument).name()
                : parts.get(argument).span.text();
    }

    private String subject(int argument, String indexes) {
        boolean named = span.source.library || parts.get(argument).variable() != null;
        return named || indexes.isEmpty()
                ? subject(argument) + indexes
                : "element " + indexes + " of " + subject(argument);
    }

    private Failure outside(Scope scope, int argument, Domain domain, Tensor tensor, int place) {
        String role = span.source.library
                ? "it"
                : "the " + procedure.parameters.get(argument).name() + " of " + procedure.name;
        double found = scope.run.trace.sweep.value(tensor.data[place]);
        Failure failure = Failure.rejection(subject(argument, Tensor.indexes(tensor.shape, place)) + " is "
                + Tensor.show(found) + ", but " + role + " must be "
                + domain.words);
        Variable variable = span.source.library ? null : parts.get(argument).variable();
        if (variable != null && variable.isParameter() && !domain.bounds().isEmpty()) {
            failure.withFix("Declare " + variable.name() + " with " + domain.bounds() + ".");
        } else if (variable != null && variable.section().equals("data")) {
            failure.withFix("Correct the data, or choose a distribution that allows it.");
        } else if (variable != null && Double.isNaN(found)) {
            failure.withFix("A variable is NaN until it is set. Check that all of " + variable.name()
                    + " is set before its use.");
        }
        return parts.get(argument).placed(failure);
    }

    private double requireFinite(Scope scope, double result, double[] arguments, String indexes) {
        Sweep sweep = scope.run.trace.sweep;
        if (!blamed || !scope.run.explaining || constants == Constants.NONE || Double.isFinite(sweep.value(result))) {
            return result;
        }
        StringJoiner given = new StringJoiner(", ", " for ", "").setEmptyValue("");
        for (int i = 1; i < arguments.length; i++) {
            given.add(procedure.parameters.get(i).name() + " = " + Tensor.show(sweep.value(arguments[i])));
        }
        Failure failure = Failure.rejection(subject(0, indexes) + " is " + Tensor.show(sweep.value(arguments[0]))
                + ", where " + procedure.name + " is " + Tensor.show(sweep.value(result)) + given);
        Variable variable = parts.getFirst().variable();
        if (variable != null && variable.isParameter()) {
            String bounds = procedure.name.equals("uniform_lpdf")
                    ? "<lower=" + subject(1) + ", upper=" + subject(2) + ">"
                    : "the bounds of its distribution";
            failure.withFix("Declare " + variable.name() + " with " + bounds + ".");
        }
        throw parts.getFirst().placed(failure);
    }

    private Failure explained(Failure failure) {
        if (span.source.library) {
            return failure;
        }
        if (procedure.isLibrary()) {
            return failure.about(procedure.name + ": ").at(span);
        }
        return failure.isPlaced()
                ? failure.during("in " + procedure.name + ", called at line " + span.line())
                : failure.at(span);
    }
}
