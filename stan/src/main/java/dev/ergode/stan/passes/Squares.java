package dev.ergode.stan.passes;

import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Ints;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Sum;
import dev.ergode.stan.graph.SumBuilder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Shortens a sum of many squares of linear forms in few nodes. ‖A·x + b‖² is ‖R·(x, 1)‖² for the triangle R of the QR
 * decomposition of (A b), which unlike the normal equations loses no digits.
 */
final class Squares extends Rewrite {
    private static final int MANY = 12;

    /** The decomposition costs about as much as this many gradients. */
    private static final int MAX_COLUMNS = 400;

    private static final int MAX_DEPTH = 4;

    /** A linear form whose square has this weight, and this place in the sum. */
    private record Row(int place, double weight, Sum form) {}

    private final Map<Integer, List<List<Row>>> groups = new HashMap<>();
    private final SumBuilder expansion;

    private Squares(Formula formula) {
        super(formula);
        expansion = new SumBuilder(old);
    }

    static Formula applyTo(Formula formula) {
        Squares pass = new Squares(formula);
        for (int node = 0; node < pass.uses.length; node++) {
            if (pass.uses[node] > 0 && pass.old.op(node) == Op.SUM && pass.old.arity(node) >= MANY) {
                pass.group(node, 1);
                pass.group(node, -1);
            }
        }
        return pass.groups.isEmpty() ? formula : pass.run();
    }

    /** The rows form one group if they have few nodes in all, and else a group for each set of nodes. */
    private void group(int node, int sign) {
        Sum sum = old.sumAt(node);
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < sum.terms.length; i++) {
            if (old.op(sum.terms[i]) == Op.SQUARE && sum.weight(i) * sign > 0) {
                int terms = expand(1, Graph.id(old.operand(sum.terms[i], 0)), 0);
                Sum form = expansion.take();
                if (terms <= MAX_COLUMNS && Double.isFinite(form.constant)) {
                    rows.add(new Row(i, sum.weight(i), form));
                }
            }
        }
        if (rows.size() < MANY) {
            return;
        }
        Map<IntBuffer, List<Row>> bySet = new LinkedHashMap<>();
        for (Row row : rows) {
            int[] set = row.form.terms.clone();
            Arrays.sort(set);
            bySet.computeIfAbsent(IntBuffer.wrap(set), _ -> new ArrayList<>()).add(row);
        }
        long separately = 0;
        for (List<Row> group : bySet.values()) {
            int columns = group.getFirst().form.terms.length;
            separately += Math.min(cost(columns), rowsCost(group));
        }
        int columns = columns(rows).length;
        boolean together = columns <= MAX_COLUMNS && cost(columns) <= separately;
        for (List<Row> group : together ? List.of(rows) : bySet.values()) {
            if (cost(together ? columns : group.getFirst().form.terms.length) < rowsCost(group)) {
                groups.computeIfAbsent(node, _ -> new ArrayList<>()).add(group);
            }
        }
    }

    private static long cost(int columns) {
        return (long) columns * (columns + 5) / 2;
    }

    private static long rowsCost(List<Row> rows) {
        long cost = 0;
        for (Row row : rows) {
            cost += row.form.terms.length + 2;
        }
        return cost;
    }

    /** Opens nested sums, up to a limit, and returns the number of terms that it saw. */
    private int expand(double weight, int node, int depth) {
        if (old.op(node) != Op.SUM || depth == MAX_DEPTH || old.arity(node) > (depth < 2 ? MAX_COLUMNS : MANY)) {
            expansion.add(weight, Graph.node(node));
            return 1;
        }
        Sum sum = old.sumAt(node);
        expansion.add(weight, sum.constant);
        int seen = 0;
        for (int i = 0; i < sum.terms.length && seen <= MAX_COLUMNS; i++) {
            seen += expand(weight * sum.weight(i), sum.terms[i], depth + 1);
        }
        return seen;
    }

    private static int[] columns(List<Row> rows) {
        Set<Integer> nodes = new TreeSet<>();
        int[] last = {};
        for (Row row : rows) {
            for (int i = Arrays.equals(last, row.form.terms) ? last.length : 0; i < row.form.terms.length; i++) {
                nodes.add(row.form.terms[i]);
            }
            last = row.form.terms;
        }
        Ints sorted = new Ints();
        nodes.forEach(sorted::add);
        return sorted.toArray();
    }

    @Override
    double rewrite(int node) {
        List<List<Row>> found = old.op(node) == Op.SUM ? groups.get(node) : null;
        if (found == null) {
            return copy(node);
        }
        Sum sum = old.sumAt(node);
        double[] weights = sum.weights();
        Doubles shortened = new Doubles();
        for (List<Row> group : found) {
            group.forEach(row -> weights[row.place] = 0);
            int[] columns = columns(group);
            for (double[] line : triangle(group, columns)) {
                for (int j = 0; j < line.length; j++) {
                    sums.add(line[j], j < columns.length ? image(Graph.node(columns[j])) : 1);
                }
                shortened.add(Math.signum(group.getFirst().weight));
                shortened.add(graph.apply(Op.SQUARE, sums.build()));
            }
        }
        sums.add(1, sum.constant);
        for (int i = 0; i < weights.length; i++) {
            sums.add(weights[i], operand(node, i));
        }
        for (int i = 0; i < shortened.size(); i += 2) {
            sums.add(shortened.get(i), shortened.get(i + 1));
        }
        return sums.build();
    }

    /** Rotates each row into the triangle in turn. */
    private static double[][] triangle(List<Row> rows, int[] columns) {
        double[][] triangle = new double[columns.length + 1][columns.length + 1];
        double[] line = new double[triangle.length];
        for (Row row : rows) {
            double scale = Math.sqrt(Math.abs(row.weight));
            for (int i = 0; i < row.form.terms.length; i++) {
                line[Arrays.binarySearch(columns, row.form.terms[i])] = scale * row.form.weight(i);
            }
            line[columns.length] = scale * row.form.constant;
            for (int j = 0; j < line.length; j++) {
                if (line[j] != 0) {
                    rotate(triangle[j], line, j);
                }
            }
        }
        return triangle;
    }

    private static void rotate(double[] kept, double[] line, int from) {
        double larger = Math.max(Math.abs(kept[from]), Math.abs(line[from]));
        double a = kept[from] / larger;
        double b = line[from] / larger;
        double cosine = a / Math.sqrt(a * a + b * b);
        double sine = b / Math.sqrt(a * a + b * b);
        for (int j = from; j < line.length; j++) {
            double above = kept[j];
            kept[j] = cosine * above + sine * line[j];
            line[j] = cosine * line[j] - sine * above;
        }
        line[from] = 0;
    }
}
