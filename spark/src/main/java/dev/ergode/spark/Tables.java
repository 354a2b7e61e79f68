package dev.ergode.spark;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Has Spark read a table as one machine would, or refuse it. */
final class Tables {
    // What Spark and pandas call a first column that has no heading.
    private static final List<String> UNNAMED = List.of("_c0", "Unnamed: 0");

    private Tables() {}

    /** The table's full name, which holds from any folder. Left to find that it is missing, Spark would log a stack trace. */
    static String locate(SparkSession session, String given) {
        try {
            Path path = new Path(given);
            FileSystem files = path.getFileSystem(session.sparkContext().hadoopConfiguration());
            FileStatus[] found = files.globStatus(path);
            if (found != null && found.length > 0) {
                return files.makeQualified(path).toString();
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException("Spark cannot read " + given + ": " + e.getMessage(), e);
        }
        throw new InputException(given + " does not exist");
    }

    static Dataset<Row> read(SparkSession session, String given) {
        String table = locate(session, given);
        return Tasks.unwrapping(() -> {
            Dataset<Row> frame =
                    table.matches("(?i).*\\.parquet/?") ? session.read().parquet(table) : csv(session, table);
            String[] names = frame.columns();
            // Row labels would be taken for a predictor. In Parquet, pandas gives them a name of this form.
            return frame.drop(IntStream.range(0, names.length)
                    .filter(i -> (i == 0 && UNNAMED.contains(names[i])) || names[i].matches("__index_level_\\d+__"))
                    .mapToObj(i -> names[i])
                    .toArray(String[]::new));
        });
    }

    private static Dataset<Row> csv(SparkSession session, String table) {
        Dataset<Row> frame = session.read()
                .option("header", true)
                .option("escape", "\"")
                .option("mode", "FAILFAST")
                // By default Spark passes over each file's header, and does not count a row's cells unless all are
                // used.
                .option("enforceSchema", false)
                .option("columnPruning", false)
                .option("sep", table.matches("(?i).*\\.tsv/?") ? "\t" : ",")
                .csv(table);
        return frame.filter(
                functions.coalesce(columns(List.of(frame.columns()))).isNotNull());
    }

    /** As a file would spell them. */
    static List<String> cells(Row row) {
        List<String> cells = IntStream.range(0, row.length())
                .mapToObj(i -> row.isNullAt(i) ? "" : row.get(i).toString())
                .toList();
        for (String cell : cells) {
            // All letters that are not UTF-8 read as this one, and so levels would merge.
            if (cell.indexOf('\ufffd') >= 0) {
                throw new InputException(
                        "the cell " + Words.quote(cell) + " is not UTF-8 text; save the table as CSV in UTF-8");
            }
        }
        return cells;
    }

    /** Their names may hold any character. */
    static Column[] columns(List<String> names) {
        return names.stream()
                .map(name -> functions.col("`" + name.replace("`", "``") + "`"))
                .toArray(Column[]::new);
    }
}
