package dev.ergode.regression;

import static dev.ergode.model.InputException.require;
import static dev.ergode.model.Words.quote;

import dev.ergode.model.Words;
import dev.ergode.table.Column;
import dev.ergode.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The rows, the response and the terms that a regression's options pick out of a table. */
final class Terms {
    private static final int MAX_TERMS = 100_000;

    final Observations data;
    final Response responseReader;
    final double[] response;
    final List<Encoding> encodings = new ArrayList<>();
    final List<String> labels = new ArrayList<>();
    final List<String> notes;
    private final List<Column> predictors;

    Terms(Table table, Options options) {
        notes = new ArrayList<>(table.notes());
        Column outcome = table.column(options.response);
        table.requireUnique(outcome);
        predictors = predictors(table, options, outcome);
        Set<Column> categorical = named(table, options.categorical);
        data = options.dropIncomplete ? completeRows(table, outcome) : Observations.all(table, false);
        responseReader = new Response(options.family, options.positive);
        response = responseReader.read(data, outcome);
        // With no intercept to stand for a baseline, the first categorical column keeps all its levels, as in R.
        boolean baseline = options.intercept;
        for (Column column : predictors) {
            List<String> levels = Levels.of(data, column, categorical.contains(column));
            Encoding encoding = new Encoding(column.name(), levels, baseline && !levels.isEmpty());
            if (encoding.width() == 0) {
                notes.add("column " + quote(column.name()) + " has only one level, and so no coefficient");
            }
            if (levels.contains("NA")) {
                notes.add("in column " + quote(column.name())
                        + " NA is a level; --drop-incomplete would leave its rows out");
            }
            baseline |= !levels.isEmpty();
            encodings.add(encoding);
            labels.addAll(encoding.labels());
        }
        require(options.intercept || !labels.isEmpty(), "with no columns and no intercept there is nothing to fit");
        require(labels.size() <= MAX_TERMS, "the model has " + labels.size() + " terms; the limit is " + MAX_TERMS);
        require(
                (long) labels.size() * response.length <= Runtime.getRuntime().maxMemory() / (2 * Double.BYTES),
                labels.size() + " terms for " + response.length + " rows do not fit in memory. " + Words.MORE_MEMORY
                        + ", or drop a column with many levels");
    }

    /** Passes the values of each term to the action in order, in a new array, with the term's index. */
    void forEach(ObjIntConsumer<double[]> action) {
        int[] term = {0};
        for (int i = 0; i < predictors.size(); i++) {
            encodings.get(i).forEachTerm(data, predictors.get(i), values -> action.accept(values, term[0]++));
        }
    }

    private static List<Column> predictors(Table table, Options options, Column outcome) {
        Set<Column> chosen = named(table, options.columns);
        require(!chosen.contains(outcome), "the response " + quote(outcome.name()) + " cannot be among the columns");
        List<Column> predictors = new ArrayList<>(chosen.isEmpty() ? table.columns() : chosen);
        predictors.remove(outcome);
        predictors.removeAll(named(table, options.drop));
        return predictors;
    }

    private static Set<Column> named(Table table, List<String> names) {
        Set<Column> columns = new LinkedHashSet<>();
        for (String name : names) {
            columns.add(table.column(name));
        }
        return columns;
    }

    private Observations completeRows(Table table, Column outcome) {
        List<Column> used = new ArrayList<>(predictors);
        used.add(outcome);
        Observations complete = Observations.complete(table, used);
        List<Integer> dropped = IntStream.range(0, table.rows())
                .filter(row -> Arrays.binarySearch(complete.rows, row) < 0)
                .mapToObj(table::line)
                .toList();
        if (!dropped.isEmpty()) {
            notes.add("left out " + dropped.size() + " of " + table.rows() + " rows for a missing value: "
                    + Words.numbered("line", dropped));
        }
        return complete;
    }
}
