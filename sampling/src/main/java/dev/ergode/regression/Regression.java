package dev.ergode.regression;

import dev.ergode.glm.Family;
import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.sampling.Fit;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import dev.ergode.table.DecimalMark;
import dev.ergode.table.Table;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Describes a Bayesian regression of one column of a table on the others. It is immutable: each setter returns a copy.
 *
 * {@snippet :
 * RegressionModel model = Regression.of("label").family(Family.LOGISTIC).on(Table.read(file));
 * Fit fit = Sampler.nuts().sample(model);
 * }
 */
public final class Regression implements Serializable {
    /** The {@code kind} in its description. */
    public static final String KIND = "regression";

    /** The checkpoint that holds a run's own copy of its table, if it has one. */
    public static final String KEPT_TABLE = "table.csv";

    private static final long serialVersionUID = 1;

    private final Options options;

    private Regression(Options options) {
        this.options = options;
    }

    /** A logistic regression of this column on all others, with an intercept and weak priors scaled to the data. */
    public static Regression of(String response) {
        return new Regression(new Options(response));
    }

    public Regression family(Family family) {
        return with(changed -> changed.family = family);
    }

    /** One N(0, sd²) prior for every coefficient, on the scale of the table's own columns. */
    public Regression priorSd(double sd) {
        InputException.require(sd > 0 && Double.isFinite(sd), "the prior sd must be a positive number, not " + sd);
        return with(changed -> changed.priorSd = sd);
    }

    public Regression intercept(boolean intercept) {
        return with(changed -> changed.intercept = intercept);
    }

    /** Uses only these columns, in this order. */
    public Regression columns(String... names) {
        return with(changed -> changed.columns = List.of(names));
    }

    public Regression drop(String... names) {
        return with(changed -> changed.drop = List.of(names));
    }

    /** Makes each value of these columns a level, whatever it looks like. */
    public Regression categorical(String... names) {
        return with(changed -> changed.categorical = List.of(names));
    }

    /** The value of a two-valued response that counts as 1. */
    public Regression positive(String value) {
        return with(changed -> changed.positive = value);
    }

    /** Whether to leave out rows that have a missing value, which are otherwise refused. */
    public Regression dropIncomplete(boolean drop) {
        return with(changed -> changed.dropIncomplete = drop);
    }

    /** The posterior given the table. */
    public RegressionModel on(Table table) {
        return model(new Terms(table, options), options);
    }

    /** The same regression, row by row. */
    public OnlineRegression online() {
        return new OnlineRegression(options);
    }

    /** The same regression on rows that are spread over machines. The sample has every level of each column. */
    public ShardedRegression sharded(String source, List<String> header, List<List<String>> sample) {
        return new ShardedRegression(options, source, header, sample);
    }

    /** Those of the table's columns that it may need, as far as their names tell. */
    public List<String> needed(List<String> header) {
        return header.stream()
                .filter(name -> isAmong(name, List.of(options.response))
                        || ((options.columns.isEmpty() || isAmong(name, options.columns))
                                && !isAmong(name, options.drop)))
                .toList();
    }

    /** Whether each value of a column is a level, whatever it looks like. */
    public boolean isCategorical(String column) {
        return isAmong(column, options.categorical);
    }

    private static boolean isAmong(String name, List<String> names) {
        return names.stream().map(Table::loosely).anyMatch(Table.loosely(name)::equals);
    }

    /** The log likelihood of each row of the table, for {@link dev.ergode.checking.Loo}. */
    public Pointwise likelihood(Table table, Fit fit) {
        Terms terms = new Terms(table, options);
        return model(terms, options).predictor(fit).likelihood(terms, options);
    }

    /** The same for a stored run, whose table is looked for where it was unless it has moved. */
    public static Pointwise likelihood(Path run, Fit fit, Optional<Path> moved) {
        Json model = storedModel(run);
        return new Regression(Options.fromJson(model))
                .likelihood(table(model, moved.orElseGet(() -> storedFile(run)), run.toString()), fit);
    }

    /** Whether a folder holds the draws of a regression. */
    public static boolean isIn(Path run) {
        Json kind = RunFolder.hasManifest(run)
                ? RunFolder.factsOfDraws(run).get("model").get("kind")
                : null;
        return kind != null && kind.isPresent() && kind.text().equals(KIND);
    }

    static RegressionModel model(Terms terms, Options options) {
        Map<String, Object> description = new LinkedHashMap<>();
        description.put("kind", KIND);
        description.putAll(options.toJson());
        description.put("data", describe(terms.data.table.source(), terms.data.rows.length));
        description.put("terms", terms.encodings.stream().map(Encoding::toJson).toList());
        return new RegressionModel(terms, options, description);
    }

    /** The coherence of the table's rows, and the bounds from which unadjusted HMC can take its step. */
    public Smoothness smoothness(Table table) {
        InputException.require(
                options.family == Family.LOGISTIC, "the step rule's bounds are known only for the logistic family");
        Terms terms = new Terms(table, options);
        return Smoothness.of(new RegressionModel(terms, options, Map.of()).standardise(terms));
    }

    /** The model of a stored run, for resuming it. The table is looked for where it was, and must be unchanged. */
    public static RegressionModel reopen(Path run) {
        return reopen(run, storedFile(run));
    }

    /** The same, for a table that has moved. */
    public static RegressionModel reopen(Path run, Path file) {
        return rebuild(storedModel(run), file, run.toString());
    }

    /** From a model's description, and its table. The run is for messages. */
    public static RegressionModel rebuild(Json description, Path file, String run) {
        return new Regression(Options.fromJson(description)).on(table(description, file, run));
    }

    private static Path storedFile(Path run) {
        Json data = storedModel(run).get("data");
        requireWhole(data, run.toString());
        return Stream.of(
                        RunFolder.checkpoints(run).resolve(KEPT_TABLE),
                        Path.of(data.get("path").text()),
                        Path.of(data.get("path_as_given").text()))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new InputException("the table that " + run + " was sampled from is not at "
                        + data.get("path").text() + "; say where it is with --data"));
    }

    private static void requireWhole(Json data, String run) {
        InputException.require(
                !data.get("crc32c").text().isEmpty(),
                run + " took its rows from a stream or a cluster, and this needs a run of regress on one whole file");
    }

    private static Table table(Json model, Path file, String run) {
        requireWhole(model.get("data"), run);
        Json mark = model.get("data").get("decimal");
        Table table = Table.read(file, mark.isPresent() ? mark.choice(DecimalMark.class) : null);
        InputException.require(
                table.source().crc32c().equals(model.get("data").get("crc32c").text()),
                file + " has changed since " + run
                        + " was sampled from it. Give the original with --data, or start a new run");
        return table;
    }

    static Json storedModel(Path run) {
        Json model = RunFolder.factsOfDraws(run).get("model");
        InputException.require(
                model.get("kind").isPresent() && model.get("kind").text().equals(KIND),
                run + " is not a regression, but a run of a Stan program or of a potential given from Java");
        return model;
    }

    private static Map<String, Object> describe(Table.Source source, int rows) {
        Map<String, Object> fields = new LinkedHashMap<>();
        // The rows of a stream or a cluster have no file to go back to.
        if (!source.crc32c().isEmpty()) {
            fields.put("path", source.path().toAbsolutePath().toString());
            fields.put("path_as_given", source.path().toString());
        }
        fields.put("crc32c", source.crc32c());
        fields.put("rows", rows);
        fields.put("decimal_commas", source.usesDecimalComma());
        DecimalMark mark = source.decimalMark();
        if (mark != null) {
            fields.put("decimal", mark.name().toLowerCase(Locale.ROOT));
        }
        return fields;
    }

    private Regression with(Consumer<Options> change) {
        Options changed = options.clone();
        change.accept(changed);
        return new Regression(changed);
    }
}
