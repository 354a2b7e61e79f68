package dev.ergode.stan;

import dev.ergode.model.Words;
import dev.ergode.stan.data.Binder;
import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.ir.Program.Global;
import dev.ergode.stan.ir.Scope;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Transforms;
import dev.ergode.stan.ir.Value;
import dev.ergode.stan.syntax.Declarable;
import dev.ergode.stan.syntax.Hints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** Turns values of the parameters into unconstrained points, and draws those that are not given. */
final class Inits {
    private final Specialised program;
    private final StanData given;
    private final Binder binder;

    Inits(Specialised program, StanData given) {
        this.program = program;
        this.given = given;
        this.binder = given.binder();
    }

    List<String> missing() {
        return program.parameters.stream()
                .filter(parameter -> !binder.has(parameter))
                .map(Global::name)
                .toList();
    }

    /** A file made from a draw also has the transformed parameters and the generated quantities, which do no harm. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        List<String> known = Stream.of(program.parameters, program.transformed.globals(), program.generated.globals())
                .flatMap(List::stream)
                .map(Global::name)
                .toList();
        for (String name : given.entries.keySet()) {
            if (!known.contains(name) && !name.endsWith("__")) {
                warnings.add((given.source + " has " + Words.quote(name)
                                + ", which is not a parameter, and is ignored. " + Hints.nearest(name, missing()))
                        .strip());
            }
        }
        if (!missing().isEmpty()) {
            warnings.add(given.source + " has no value for " + Words.list(missing()) + ", which will start at random.");
        }
        return warnings;
    }

    /** The parameters go in order, since one's bounds may depend on those before it. */
    double[] point(DoubleSupplier random) {
        Scope scope = program.scope();
        Transforms transforms = new Transforms(scope);
        Doubles free = new Doubles();
        for (Global parameter : program.parameters) {
            int before = free.size();
            try {
                Value value = binder.has(parameter)
                        ? binder.nearlyValid(parameter, scope)
                        : transforms.constrain(parameter.declared(), () -> {
                            free.add(random.getAsDouble());
                            return free.get(free.size() - 1);
                        });
                if (binder.has(parameter)) {
                    transforms.unconstrain(parameter.declared(), value, free::add);
                }
                scope.bind(parameter.variable(), value);
                requireInside(parameter, value, free, before);
            } catch (Failure e) {
                throw binder.error(parameter, e.brief(), "");
            }
        }
        return free.toArray();
    }

    private void requireInside(Global parameter, Value value, Doubles free, int from) {
        for (int i = from; i < free.size(); i++) {
            if (!Double.isFinite(free.get(i))) {
                Declarable kind = parameter.declared().kind();
                String which = "";
                if (kind != null && !kind.isStructured() && value instanceof Tensor tensor) {
                    int[] inner = Tensor.columnMajor(Arrays.copyOfRange(
                            tensor.shape, parameter.declared().type().arrays, tensor.shape.length));
                    int place = i - from - (i - from) % inner.length + inner[(i - from) % inner.length];
                    which = Tensor.indexes(tensor.shape, place) + " is " + Tensor.show(tensor.data[place]) + ", which";
                }
                throw binder.error(
                        parameter,
                        parameter.name() + which + " is on the edge of what its type allows, or is not finite",
                        "A chain must start strictly inside.");
            }
        }
    }
}
