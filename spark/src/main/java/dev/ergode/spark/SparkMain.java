package dev.ergode.spark;

import dev.ergode.cli.Cluster;
import dev.ergode.cli.Main;
import dev.ergode.program.Program;
import dev.ergode.regression.Regression;
import dev.ergode.regression.ShardedPosterior;
import dev.ergode.regression.ShardedRegression;
import dev.ergode.sampling.Sampler;
import dev.ergode.study.Evaluator;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The command line, for {@code spark-submit}. Spark starts only once a command has work for it. */
public final class SparkMain implements Cluster {
    private @Nullable SparkSession session;

    private SparkMain() {}

    public static void main(String[] words) {
        SparkMain cluster = new SparkMain();
        int status;
        try {
            status = Main.runOn(cluster, words);
        } finally {
            cluster.stop();
        }
        // YARN takes any call of exit for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    private synchronized SparkSession session() {
        if (session == null) {
            session = SparkSession.builder().appName("ergode").getOrCreate();
            // Otherwise Spark logs several lines for each of thousands of jobs.
            session.sparkContext().setLogLevel(session.conf().get("spark.log.level", "WARN"));
            if (!session.conf().contains("spark.log.level")) {
                // These log a stack trace for each failed task, and the job's error has the cause.
                Configurator.setLevel("org.apache.spark.executor.Executor", Level.OFF);
                Configurator.setLevel("org.apache.spark.scheduler.TaskSetManager", Level.OFF);
            }
        }
        return session;
    }

    private synchronized void stop() {
        if (session != null) {
            // A task that reports after the scheduler has gone would be logged with a stack trace.
            session.sparkContext().setLogLevel(session.conf().get("spark.log.level", "OFF"));
            session.stop();
        }
    }

    private JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(session().sparkContext());
    }

    @Override
    public Sampler place(Sampler sampler) {
        return sampler.on(SparkChains.on(context()));
    }

    @Override
    public Evaluator place(Program program) {
        return SparkTrials.of(context(), program);
    }

    @Override
    public ShardedPosterior shard(Regression regression, String table) {
        return SparkRegression.posterior(regression, Tables.read(session(), table), Tables.locate(session(), table));
    }

    @Override
    public ShardedPosterior shard(ShardedRegression stored, String table) {
        return SparkRegression.posterior(stored, Tables.read(session(), table));
    }

    @Override
    public List<Map<String, Object>> fitGroups(
            Regression regression, String table, String column, Sampler sampler, Path folder) {
        return SparkGroups.fit(Tables.read(session(), table), column, regression::on, sampler, folder);
    }
}
