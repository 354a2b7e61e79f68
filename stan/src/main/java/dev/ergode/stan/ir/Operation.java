package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Op;
import dev.ergode.stan.syntax.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** An operation of the graph, as a function on scalars. */
public final class Operation extends Procedure {
    private final Op op;
    private final int detail;
    private final Type result;

    public Operation(String name, List<Parameter> parameters, Type result, Op op, int detail) {
        super(name, parameters);
        this.op = op;
        this.detail = detail;
        this.result = result;
    }

    /** The call as a term, if nothing has to be checked. */
    public Optional<Term> inline(List<Term> arguments, Span span) {
        boolean unchecked = parameters.stream().allMatch(parameter -> parameter.domain() == null);
        return unchecked
                ? Optional.of(new Terms.Primitive(op, detail, result, span, arguments.toArray(new Term[0])))
                : Optional.empty();
    }

    @Override
    public Type result() {
        return result;
    }

    @Override
    public Value call(Site site, Value... arguments) {
        return Tensor.scalar(callOnScalars(
                site,
                Arrays.stream(arguments)
                        .mapToDouble(argument -> ((Tensor) argument).data[0])
                        .toArray()));
    }

    @Override
    public double callOnScalars(Site site, double... arguments) {
        return site.caller()
                .graph
                .apply(
                        op,
                        detail,
                        arguments[0],
                        arguments.length > 1 ? arguments[1] : 0,
                        arguments.length > 2 ? arguments[2] : 0);
    }
}
