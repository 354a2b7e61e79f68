package dev.ergode.cli;

import dev.ergode.diagnostics.Finding;
import dev.ergode.regression.Prediction;
import dev.ergode.regression.Predictor;
import dev.ergode.store.Json;
import dev.ergode.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        description = {
            "Predicts new rows from a regression, as CSV.",
            "mean is the expected response, and lower and upper its interval; new_lower and new_upper bound a new observation."
        },
        footer = {"", "Example:", "  ergode predict runs/homes-1 new_homes.csv > prices.csv"})
@SuppressWarnings("NullAway.Init")
final class PredictCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "DIR", description = "The folder of a regress run.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "NEW.csv", description = "A table with the model's columns, in any order.")
    private Path data;

    @Option(names = "--level", paramLabel = "P", description = "The probability in each interval (default: 0.9).")
    private double level = 0.9;

    @Mixin
    private TableOptions tableOptions;

    @Mixin
    private Console console;

    @Override
    public void run() {
        Predictor predictor = Predictor.open(folder);
        Table table = tableOptions.read(data);
        table.notes().forEach(console::warn);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Prediction prediction : predictor.predict(table, level, console.threads)) {
            rows.add(fields(rows.size() + 1, prediction));
        }
        for (Finding finding : predictor.fit().summary().findings()) {
            console.warn(finding.problem() + " " + finding.advice());
        }
        if (console.json) {
            console.out().println(Json.write(new TreeMap<>(Map.of("level", level, "predictions", rows))));
            return;
        }
        console.out().println(String.join(",", rows.getFirst().keySet()));
        for (Map<String, Object> row : rows) {
            console.out().print(row.values().stream().map(String::valueOf).collect(Collectors.joining(",", "", "\n")));
        }
    }

    private static Map<String, Object> fields(int row, Prediction prediction) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("row", row);
        fields.put("mean", prediction.mean());
        fields.put("lower", prediction.lower());
        fields.put("upper", prediction.upper());
        fields.put("new_lower", prediction.newLower());
        fields.put("new_upper", prediction.newUpper());
        return fields;
    }
}
