import dev.ergode.search.Optimizer;
import dev.ergode.space.Space;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import dev.ergode.table.Table;

/** A linear classifier under a smoothed zero-one loss, which is not convex. Its width is that of the smoothing. */
void main() {
    double width = 0.1;
    Table table = Table.read(Path.of("examples/breast_cancer.csv"));
    // Each row is signed by its label, so that a positive margin is a right answer.
    double[][] rows = new double[table.rows()][];
    Arrays.setAll(rows, row -> table.columns().stream()
            .filter(column -> !column.name().equals("label"))
            .mapToDouble(column -> column.number(row) * (2 * table.column("label").number(row) - 1))
            .toArray());
    Trial best = Study.minimize(Space.box(rows[0].length, -1, 1))
            .method(Optimizer.MALA)
            .budget(10_000)
            .seed(1)
            .run((point, gradient) -> {
                double[] weights = point.toArray();
                double loss = 0;
                for (double[] row : rows) {
                    double wrong = 1 / (1 + Math.exp(margin(weights, row) / width));
                    loss += wrong;
                    Arrays.setAll(gradient, j -> gradient[j] - wrong * (1 - wrong) * row[j] / width);
                }
                return loss;
            });
    long wrong = Arrays.stream(rows).filter(row -> margin(best.point().toArray(), row) <= 0).count();
    IO.println(wrong + " of " + rows.length + " rows are on the wrong side");
}

double margin(double[] weights, double[] row) {
    return IntStream.range(0, row.length).mapToDouble(j -> weights[j] * row[j]).sum();
}
