package dev.ergode.regression;

import static dev.ergode.model.InputException.require;

import dev.ergode.draws.Draws;
import dev.ergode.glm.Family;
import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Tails;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.store.Json;
import dev.ergode.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Predicts new rows from the draws of a regression. A row's prediction depends on no other row. Thread-safe. */
public final class Predictor {
    private static final int ROWS_AT_ONCE = 16;
    /** The terms of all rows would take as much memory again as the table. */
    private static final int ROWS_ENCODED = 4096;

    private final Family family;
    private final boolean intercept;
    private final List<Encoding> encodings;
    private final boolean decimalCommas;
    private final Fit fit;
    /** By term and draw; the intercept is the first term. */
    private final Matrix coefficients;

    private final double[] sigmas;
    private final Outcomes outcomes;

    Predictor(Options options, List<Encoding> encodings, boolean decimalCommas, Fit fit) {
        this.decimalCommas = decimalCommas;
        this.family = options.family;
        this.intercept = options.intercept;
        this.encodings = encodings;
        this.fit = fit;
        int terms = encodings.stream().mapToInt(Encoding::width).sum();
        Draws draws = fit.draws();
        require(draws.length() > 0, "the run has no draws to predict from; resume it first");
        require(
                fit.names()
                        .equals(RegressionModel.besideTerms(
                                options, Potential.numbered(RegressionModel.COEFFICIENTS, terms))),
                "predictions need all of the model's variables, and the run did not keep them");
        double[][][] variables =
                draws.read(draws.firstVariable(), draws.columns().size());
        coefficients = Matrix.byRows(terms + (intercept ? 1 : 0), draws.chains() * draws.length());
        for (int term = 0; term < coefficients.rows(); term++) {
            coefficients.setRow(term, Draws.pooled(variables[term]));
        }
        sigmas = family == Family.LINEAR ? Draws.pooled(variables[variables.length - 1]) : new double[0];
        outcomes = new Outcomes(family, sigmas, fit.seed());
    }

    /** From a stored run. The table that it was sampled from is not needed. */
    public static Predictor open(Path run) {
        Json model = Provenance.storedModel(run);
        List<Encoding> encodings =
                model.get("terms").items().stream().map(Encoding::fromJson).toList();
        return new Predictor(
                Options.fromJson(model),
                encodings,
                model.get("data").get("decimal_commas").flag(),
                Fit.open(run));
    }

    /** The run that predictions come from. */
    public Fit fit() {
        return fit;
    }

    /** One prediction for each row, with intervals that hold this share of the probability. */
    public List<Prediction> predict(Table table, double level) {
        return predict(table, level, Runtime.getRuntime().availableProcessors());
    }

    public List<Prediction> predict(Table table, double level, int threads) {
        require(level > 0 && level < 1, "the level must lie between 0 and 1, as 0.9 does, not " + level);
        Sampler.requireThreads(threads);
        Prediction[] predictions = new Prediction[table.rows()];
        try (Team team = new Team(Math.min(threads, Math.ceilDiv(predictions.length, ROWS_AT_ONCE)))) {
            for (int first = 0; first < predictions.length; first += ROWS_ENCODED) {
                Prediction[] part = new Prediction[Math.min(ROWS_ENCODED, predictions.length - first)];
                List<double[]> terms = terms(Observations.range(table, first, part.length, decimalCommas));
                team.forEach(
                        Math.ceilDiv(part.length, ROWS_AT_ONCE),
                        batch -> predict(terms, batch * ROWS_AT_ONCE, (1 - level) / 2, part));
                System.arraycopy(part, 0, predictions, first, part.length);
            }
        }
        for (int row = 0; row < predictions.length; row++) {
            if (!Double.isFinite(predictions[row].mean())) {
                throw new InputException(table.source().path() + ", line " + table.line(row)
                        + ": the prediction overflows; the row is far outside the data that the model saw");
            }
        }
        return List.of(predictions);
    }

    private List<double[]> terms(Observations data) {
        List<double[]> terms = new ArrayList<>();
        if (intercept) {
            terms.add(new double[data.rows.length]);
            Arrays.fill(terms.getFirst(), 1);
        }
        for (Encoding encoding : encodings) {
            encoding.forEachTerm(data, data.table.column(encoding.column()), terms::add);
        }
        return terms;
    }

    /** Of the rows that the model was fitted to. */
    Pointwise likelihood(Terms terms, Options options) {
        return new RowLikelihood(terms, options, coefficients, sigmas);
    }

    static Matrix rows(List<double[]> terms, int first, int count) {
        Matrix rows = Matrix.byRows(count, terms.size());
        for (int term = 0; term < terms.size(); term++) {
            for (int row = 0; row < count; row++) {
                rows.set(row, term, terms.get(term)[first + row]);
            }
        }
        return rows;
    }

    private void predict(List<double[]> terms, int first, double tail, Prediction[] predictions) {
        Matrix rows = rows(terms, first, Math.min(ROWS_AT_ONCE, predictions.length - first));
        Matrix predictors = rows.times(coefficients);
        double[] means = new double[coefficients.columns()];
        for (int row = 0; row < rows.rows(); row++) {
            predictors.copyRow(row, means);
            family.toMeans(means);
            predictions[first + row] = summarise(means, tail);
        }
    }

    private Prediction summarise(double[] means, double tail) {
        double mean = Statistics.sum(means) / means.length;
        if (!Double.isFinite(mean)) {
            return new Prediction(mean, mean, mean, mean, mean);
        }
        Outcomes.Interval outcome = outcomes.interval(means, mean, tail);
        return new Prediction(
                mean, Tails.quantile(means, tail), Tails.quantile(means, 1 - tail), outcome.lower(), outcome.upper());
    }
}
