package dev.ergode.regression;

import static dev.ergode.table.Table.quote;

import dev.ergode.glm.Design;
import dev.ergode.glm.Family;
import dev.ergode.glm.Likelihood;
import dev.ergode.model.Batch;
import dev.ergode.model.InputException;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Fit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * The posterior of a regression, ready to sample.
 *
 * <p>It is sampled on standardised columns, where it is well conditioned and the default priors are simple, and is
 * reported on the user's own. The coordinates are the coefficients, then the intercept, then the log of sigma.
 */
public final class RegressionModel implements Potential {
    static final String COEFFICIENTS = "theta";

    private static final double DEFAULT_PRIOR_SD = 2.5;

    private final Options options;
    private final Map<String, Object> description;
    private final List<Encoding> encodings;
    private final List<String> termLabels;
    private final List<String> notes;
    private final List<Scaling> scalings = new ArrayList<>();
    private final Scaling responseScaling;
    private final Design design;
    private final double[] priorMeans;
    private final double[] priorPrecisions;
    private final int rows;
    private final int terms;
    private final boolean linear;

    RegressionModel(Terms source, Options options, Map<String, Object> description) {
        this.options = options;
        this.description = description;
        this.encodings = source.encodings;
        this.termLabels = source.labels;
        this.notes = source.notes;
        this.rows = source.response.length;
        this.terms = termLabels.size();
        this.linear = options.family == Family.LINEAR;
        responseScaling = linear ? Scaling.apply(source.response, options.intercept, options.response) : Scaling.NONE;
        InputException.require(
                !responseScaling.constant(),
                "the response " + quote(options.response)
                        + " is the same in every row, so its noise cannot be estimated");
        design = new Design(options.family, source.response, terms + (options.intercept ? 1 : 0));
        source.forEach(this::addTerm);
        priorMeans = new double[design.columns()];
        priorPrecisions = new double[design.columns()];
        Arrays.fill(priorPrecisions, 1 / (DEFAULT_PRIOR_SD * DEFAULT_PRIOR_SD));
        for (int j = 0; j < terms && options.priorSd != null; j++) {
            priorPrecisions[j] = Math.pow(slopeUnit(j) / options.priorSd, 2);
        }
        if (options.intercept) {
            addIntercept(source.response);
        }
    }

    private void addTerm(double[] values) {
        String label = termLabels.get(scalings.size());
        Scaling scaling = Scaling.apply(values, options.intercept, label);
        if (scaling.constant() && (options.intercept || values[0] == 0)) {
            notes.add("column " + quote(label) + " is constant, so its coefficient follows its prior"
                    + (scaling.centre() == 0 ? "" : " and blurs the intercept"));
        }
        design.setColumn(scalings.size(), values);
        scalings.add(scaling);
    }

    private void addIntercept(double[] response) {
        double[] ones = new double[rows];
        Arrays.fill(ones, 1);
        design.setColumn(terms, ones);
        if (options.family == Family.POISSON) {
            priorMeans[terms] = Math.log(Math.max(Statistics.mean(response), 0.5 / rows));
        }
    }

    /** What a standardised coefficient of 1 is on the user's scale. */
    private double slopeUnit(int term) {
        return responseScaling.spread() / scalings.get(term).spread();
    }

    /** What the user should know about how the table was read and used. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The rows in use. */
    public int rows() {
        return rows;
    }

    /** Predicts from the draws of this model. */
    public Predictor predictor(Fit fit) {
        return new Predictor(options, encodings, fit);
    }

    @Override
    public int dimension() {
        return design.columns() + (linear ? 1 : 0);
    }

    @Override
    public List<String> names() {
        return besideTerms(options, Potential.numbered(COEFFICIENTS, terms));
    }

    @Override
    public List<String> labels() {
        List<String> reserved = besideTerms(options, List.of());
        return besideTerms(
                options,
                termLabels.stream()
                        .map(label -> reserved.contains(label) ? label + " (column)" : label)
                        .toList());
    }

    /** The names or labels of the terms, between those of the intercept and of sigma where the model has them. */
    static List<String> besideTerms(Options options, List<String> middle) {
        List<String> all = new ArrayList<>(middle);
        if (options.intercept) {
            all.addFirst("intercept");
        }
        if (options.family == Family.LINEAR) {
            all.addLast("sigma");
        }
        return all;
    }

    @Override
    public void constrain(double[] x, double[] values) {
        int first = options.intercept ? 1 : 0;
        double shift = 0;
        for (int j = 0; j < terms; j++) {
            values[first + j] = x[j] * slopeUnit(j);
            shift += values[first + j] * scalings.get(j).centre();
        }
        if (options.intercept) {
            values[0] = responseScaling.centre() + responseScaling.spread() * x[terms] - shift;
        }
        if (linear) {
            values[design.columns()] = responseScaling.spread() * Math.exp(x[design.columns()]);
        }
    }

    /** Spreads the linear predictor over a few units however many terms it has, so that exp cannot overflow. */
    @Override
    public void guess(RandomStream random, double[] x) {
        Potential.super.guess(random, x);
        for (int j = 0; j < design.columns(); j++) {
            x[j] = priorMeans[j] + x[j] / Math.sqrt(Math.max(design.columns(), priorPrecisions[j]));
        }
    }

    @Override
    public Map<String, Object> description() {
        return Collections.unmodifiableMap(description);
    }

    @Override
    public int parallelism() {
        return design.blocks();
    }

    /** Sets up scratch space for each call; a {@link #batch} does so once. */
    @Override
    public double evaluate(double[] x, double[] gradient) {
        Point point = new Point(dimension());
        System.arraycopy(x, 0, point.position, 0, x.length);
        batch(Team.ALONE).evaluate(point);
        System.arraycopy(point.gradient, 0, gradient, 0, gradient.length);
        return point.value;
    }

    @Override
    public Batch batch(Team team) {
        return new Pass(team);
    }

    private final class Pass implements Batch {
        private final Team team;
        private final Likelihood likelihood;
        private final Point[] slots = new Point[Likelihood.CAPACITY];
        private final IntConsumer finish = this::finish;

        Pass(Team team) {
            this.team = team;
            this.likelihood = new Likelihood(design, team);
        }

        @Override
        public void evaluate(Point[] points, int count) {
            for (int first = 0; first < count; first += slots.length) {
                int used = Math.min(slots.length, count - first);
                for (int slot = 0; slot < used; slot++) {
                    slots[slot] = points[first + slot];
                    likelihood.set(slot, slots[slot].position);
                }
                likelihood.run(used);
                team.forEach(used, finish);
            }
        }

        private void finish(int slot) {
            Point point = slots[slot];
            point.value = addPrior(likelihood.get(slot, point.gradient), point.position, point.gradient);
        }
    }

    private double addPrior(double loss, double[] x, double[] gradient) {
        double value = loss;
        double noisePrecision = 1;
        if (linear) {
            // sigma ~ Exponential(1) in standard units; the Jacobian of its log cancels one row's normalising term.
            double logSigma = x[design.columns()];
            double sigma = Math.exp(logSigma);
            noisePrecision = 1 / (sigma * sigma);
            value = loss * noisePrecision + (rows - 1) * logSigma + sigma;
            gradient[design.columns()] = -2 * loss * noisePrecision + (rows - 1) + sigma;
        }
        double penalty = 0;
        for (int j = 0; j < priorMeans.length; j++) {
            double gap = x[j] - priorMeans[j];
            gradient[j] = gradient[j] * noisePrecision + priorPrecisions[j] * gap;
            penalty += priorPrecisions[j] * gap * gap;
        }
        return value + penalty / 2;
    }
}
