package dev.ergode.stan.library;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Site;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.ir.Value;
import java.util.List;

/** map_rect, which runs its jobs one after another. Their arithmetic becomes one loop, as if they had been written so. */
public final class MapRect extends Procedure {
    private final Procedure function;

    public MapRect(Procedure function, List<Parameter> parameters) {
        super("map_rect", parameters);
        this.function = function;
    }

    @Override
    public Type result() {
        return Type.VECTOR;
    }

    @Override
    public Value call(Site site, Value... arguments) {
        int jobs = arguments[1].length();
        if (arguments[2].length() != jobs || arguments[3].length() != jobs) {
            throw Failure.mistake("the arrays for the jobs have sizes " + jobs + ", " + arguments[2].length() + " and "
                    + arguments[3].length() + ", which must be equal");
        }
        Doubles results = new Doubles();
        for (int job = 0; job < jobs; job++) {
            Value result = function.call(
                    site,
                    arguments[0],
                    arguments[1].element(job, 1),
                    arguments[2].element(job, 1),
                    arguments[3].element(job, 1));
            results.addAll(((Tensor) result).data);
        }
        return Tensor.vector(results.toArray());
    }
}
