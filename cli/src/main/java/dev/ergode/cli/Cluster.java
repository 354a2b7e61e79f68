package dev.ergode.cli;

import dev.ergode.model.InputException;
import dev.ergode.program.Program;
import dev.ergode.regression.Regression;
import dev.ergode.regression.ShardedPosterior;
import dev.ergode.regression.ShardedRegression;
import dev.ergode.sampling.Sampler;
import dev.ergode.study.Evaluator;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Where the command line has its work done. {@link #NONE} is this machine alone. */
public interface Cluster {
    Cluster NONE = new Cluster() {};

    default Sampler place(Sampler sampler) {
        return sampler;
    }

    default Evaluator place(Program program) {
        return program;
    }

    /** One regression on a table that is spread over the cluster. */
    default ShardedPosterior shard(Regression regression, String table) {
        throw new InputException("--sharded needs a cluster: run ergode-spark.jar through spark-submit");
    }

    /** The same for a stored run. */
    default ShardedPosterior shard(ShardedRegression stored, String table) {
        throw new InputException("a sharded run goes on only on a cluster: run ergode-spark.jar through spark-submit");
    }

    /** A regression for each value of a column, each in its own folder. Returns what each gave, for {@code groups.json}. */
    default List<Map<String, Object>> fitGroups(
            Regression regression, String table, String column, Sampler sampler, Path folder) {
        throw new InputException("--by needs a cluster: run ergode-spark.jar through spark-submit");
    }
}
