package dev.ergode.regression;

import dev.ergode.glm.Family;
import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.sampling.Fit;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import dev.ergode.table.Table;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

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
        InputException.require(
                sd >= 1e-100 && sd <= 1e100, "the prior sd must be a positive number from 1e-100 to 1e100, not " + sd);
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
        Json model = Provenance.storedModel(run);
        return new Regression(Options.fromJson(model))
                .likelihood(
                        Provenance.table(model, moved.orElseGet(() -> Provenance.storedFile(run)), run.toString()),
                        fit);
    }

    /** Whether a folder holds the draws of a regression. */
    public static boolean isIn(Path run) {
        Json kind = RunFolder.hasManifest(run)
                ? RunFolder.factsOfDraws(run).get("model").get("kind")
                : null;
        return kind != null && kind.isPresent() && kind.text().equals(KIND);
    }

    static RegressionModel model(Terms terms, Options options) {
        return new RegressionModel(terms, options, Provenance.describe(terms, options));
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
        return reopen(run, Provenance.storedFile(run));
    }

    /** The same, for a table that has moved. */
    public static RegressionModel reopen(Path run, Path file) {
        return rebuild(Provenance.storedModel(run), file, run.toString());
    }

    /** From a model's description, and its table. The run is for messages. */
    public static RegressionModel rebuild(Json description, Path file, String run) {
        return new Regression(Options.fromJson(description)).on(Provenance.table(description, file, run));
    }

    private Regression with(Consumer<Options> change) {
        Options changed = options.clone();
        change.accept(changed);
        return new Regression(changed);
    }
}
