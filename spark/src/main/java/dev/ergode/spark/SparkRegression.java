package dev.ergode.spark;

import static org.apache.spark.sql.functions.isnan;
import static org.apache.spark.sql.functions.max_by;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.min_by;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.struct;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.regression.Regression;
import dev.ergode.regression.ShardedPosterior;
import dev.ergode.regression.ShardedRegression;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;

/**
 * One regression on a DataFrame. Each partition stays in an executor's memory, and only coefficients and gradients travel.
 *
 * {@snippet :
 * ShardedPosterior posterior = SparkRegression.posterior(Regression.of("label"), frame);
 * Fit fit = posterior.prepare(Sampler.nuts().chains(16).warmup(50).draws(250)).sample(posterior);
 * }
 */
public final class SparkRegression {
    private static final int SAMPLE_ROWS = 2000;
    private static final int MOST_LEVELS = 1000;

    private SparkRegression() {}

    /** The frame must give the same partitions if Spark computes it again, as one that is read from files does. */
    public static ShardedPosterior posterior(Regression regression, Dataset<Row> frame) {
        return posterior(regression, frame, "the table");
    }

    static ShardedPosterior posterior(Regression regression, Dataset<Row> frame, String source) {
        return Tasks.unwrapping(() -> {
            List<String> header = regression.needed(List.of(frame.columns()));
            Dataset<Row> table = frame.select(Tables.columns(header));
            List<List<String>> sample = sample(regression, table, Tables.columns(header));
            OptionalInt scaling =
                    regression.drop().sharded(source, header, sample).scalingColumn();
            if (scaling.isPresent() && sample.size() >= SAMPLE_ROWS) {
                sample.addAll(extremes(table, Tables.columns(header), scaling.getAsInt()));
            }
            return posterior(regression.drop().sharded(source, header, sample), frame);
        });
    }

    /** The same for a regression that has its sample, such as {@link ShardedRegression#reopen that of a stored run}. */
    public static ShardedPosterior posterior(ShardedRegression plan, Dataset<Row> frame) {
        return Tasks.unwrapping(() -> {
            JavaRDD<ShardedRegression.Shard> shards = frame.select(Tables.columns(plan.header()))
                    .javaRDD()
                    .mapPartitionsWithIndex(
                            (index, rows) -> List.of(
                                            plan.shard("partition " + index + " of " + plan.source(), cells(rows)))
                                    .iterator(),
                            false)
                    .persist(StorageLevel.MEMORY_ONLY());
            return plan.posterior(points -> Tasks.unwrapping(
                    () -> shards.map(shard -> shard.evaluate(points)).collect()));
        });
    }

    /** The rows with a column's lowest and highest number. Priors scaled to a sample that lacks rare, huge values overrule the data. */
    private static List<List<String>> extremes(Dataset<Row> table, Column[] columns, int place) {
        Column number = columns[place].try_cast("double");
        Row ends = table.na()
                .drop()
                .filter(not(isnan(number)))
                .agg(min_by(struct(columns), number), max_by(struct(columns), number))
                .first();
        return ends.isNullAt(0) ? List.of() : List.of(Tables.cells(ends.getStruct(0)), Tables.cells(ends.getStruct(1)));
    }

    private static Iterator<List<String>> cells(Iterator<Row> rows) {
        return org.apache.commons.collections4.IteratorUtils.transformedIterator(rows, Tables::cells);
    }

    /** Rows at random, the same for the same partitions; and one for each level that those lack. */
    private static List<List<String>> sample(Regression regression, Dataset<Row> table, Column[] columns) {
        List<List<String>> rows = table.orderBy(rand(1)).limit(SAMPLE_ROWS).collectAsList().stream()
                .map(Tables::cells)
                .collect(Collectors.toCollection(ArrayList::new));
        for (int i = 0; rows.size() >= SAMPLE_ROWS && i < columns.length; i++) {
            int place = i;
            Set<String> seen = rows.stream().map(row -> row.get(place)).collect(Collectors.toSet());
            boolean levels = regression.isCategorical(table.columns()[i])
                    || seen.stream().noneMatch(cell -> cell.matches("\\s*[-+]?\\.?\\d[\\d.eE+-]*\\s*"));
            // A column that is nearly constant must not pass for constant.
            if (levels || seen.size() == 1) {
                List<Row> examples = table.groupBy(columns[i])
                        .agg(min(struct(columns)))
                        .orderBy(columns[i])
                        .limit(levels ? MOST_LEVELS + 1 : 2)
                        .collectAsList();
                InputException.require(
                        examples.size() <= MOST_LEVELS,
                        "column " + Words.quote(table.columns()[i]) + " has over " + MOST_LEVELS
                                + " levels; leave it out with --drop");
                examples.stream()
                        .map(example -> Tables.cells(example.getStruct(1)))
                        .filter(row -> !seen.contains(row.get(place)))
                        .forEach(rows::add);
            }
        }
        return rows;
    }
}
