package dev.ergode.cli;

import dev.ergode.diagnostics.Finding;
import dev.ergode.regression.Prediction;
import dev.ergode.regression.Predictor;
import dev.ergode.store.Json;
import dev.ergode.table.Table;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;

final class PredictCommand implements Command {
    private static final Option LEVEL =
            Arguments.option("level", "P", "The probability in each interval (default: 0.9).");

    @Override
    public Usage usage() {
        return new Usage(
                "predict",
                List.of("DIR", "NEW.csv"),
                "Predict new rows from a regression, with intervals, as CSV.",
                "runs/breast_cancer-1 new_patients.csv");
    }

    @Override
    public List<Option> options() {
        return List.of(LEVEL, TableOptions.DECIMAL);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        double level = arguments.number(LEVEL).orElse(0.9);
        Predictor predictor = Predictor.open(arguments.operand(0));
        Table table = TableOptions.read(arguments.operand(1), arguments);
        table.notes().forEach(console::warn);
        List<Prediction> predictions = predictor.predict(table, level, console.threads());
        for (Finding finding : predictor.fit().summary().findings()) {
            console.warn(finding.problem() + " " + finding.advice());
        }
        if (console.json()) {
            printJson(table, predictions, level, console.out());
        } else {
            printCsv(table, predictions, console.out());
        }
        return Main.DONE;
    }

    /** Row by row, since one JSON value of them all would take a kilobyte for each. */
    private static void printJson(Table table, List<Prediction> predictions, double level, PrintWriter out) {
        out.print("{\"level\":" + level + ",\"predictions\":[");
        for (int i = 0; i < predictions.size(); i++) {
            out.print((i == 0 ? "\n" : ",\n") + Json.line(fields(table, predictions, i)));
        }
        out.println("\n]}");
    }

    private static void printCsv(Table table, List<Prediction> predictions, PrintWriter out) {
        out.println(String.join(",", fields(table, predictions, 0).keySet()));
        for (int i = 0; i < predictions.size(); i++) {
            out.print(fields(table, predictions, i).values().stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(",", "", "\n")));
        }
    }

    private static Map<String, Object> fields(Table table, List<Prediction> predictions, int index) {
        Prediction prediction = predictions.get(index);
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("row", index + 1);
        fields.put("line", table.line(index));
        fields.put("mean", prediction.mean());
        fields.put("lower", prediction.lower());
        fields.put("upper", prediction.upper());
        fields.put("new_lower", prediction.newLower());
        fields.put("new_upper", prediction.newUpper());
        return fields;
    }
}
