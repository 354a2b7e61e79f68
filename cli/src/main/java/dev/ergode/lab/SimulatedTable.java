package dev.ergode.lab;

import static dev.ergode.lab.Simulation.logNormal;

import dev.ergode.glm.Family;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.regression.Regression;
import dev.ergode.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A regression on columns of unlike units and offsets. Its model is written from the manual, and shares no code with {@code regress}.
 *
 * <p>The default priors follow the response's mean and sd, so nothing can be drawn from them before there is a response.
 * The truth comes from a fixed prior instead, and the ranks are weighted by the ratio of the two.
 */
final class SimulatedTable {
    private static final double DEFAULT_WIDTH = 2.5;
    private static final double LINEAR_UNIT = 40;

    private final Family family;
    private final double[][] columns;
    private final double[] means;
    private final double[] sds;
    private final double[] response;
    private final Prior fixed;
    /** The intercept, the coefficients and, for the linear family, sigma. */
    private final double[] truth;

    /** The prior of η at the columns' means is N(centre, width²), and sigma's has the mean noise. */
    private record Prior(double centre, double width, double noise) {}

    private SimulatedTable(Family family, int rows, int terms, RandomStream random) {
        this.family = family;
        columns = new double[terms][rows];
        for (int j = 0; j < terms; j++) {
            double unit = Math.pow(10, j - 1);
            Arrays.setAll(columns[j], _ -> unit * (2 + random.normal()));
        }
        means = Arrays.stream(columns).mapToDouble(Statistics::mean).toArray();
        sds = Arrays.stream(columns).mapToDouble(SimulatedTable::sd).toArray();
        fixed = switch (family) {
            case LOGISTIC -> new Prior(0, DEFAULT_WIDTH, 1);
            case LINEAR -> new Prior(3 * LINEAR_UNIT, LINEAR_UNIT, LINEAR_UNIT);
            case POISSON -> new Prior(0, 1, 1);
        };
        truth = new double[terms + (family == Family.LINEAR ? 2 : 1)];
        truth[0] = fixed.centre + fixed.width * random.normal();
        for (int j = 0; j < terms; j++) {
            truth[j + 1] = fixed.width / sds[j] * random.normal();
            truth[0] -= truth[j + 1] * means[j];
        }
        if (family == Family.LINEAR) {
            truth[terms + 1] = fixed.noise * random.gamma(1);
        }
        response = IntStream.range(0, rows)
                .mapToDouble(row -> respond(predictor(truth, row), random))
                .toArray();
    }

    static Simulation of(Family family, int rows, int terms, RandomStream random) {
        SimulatedTable table = new SimulatedTable(family, rows, terms, random);
        Prior usual = table.defaultPrior();
        return new Simulation(
                Regression.of("y").family(family).on(table.read()),
                table.truth,
                table::logLikelihood,
                values -> table.logPrior(table.fixed, values) - table.logPrior(usual, values));
    }

    private double predictor(double[] values, int row) {
        return values[0]
                + IntStream.range(0, columns.length)
                        .mapToDouble(j -> values[j + 1] * columns[j][row])
                        .sum();
    }

    private double respond(double eta, RandomStream random) {
        return switch (family) {
            case LOGISTIC -> random.uniform() < 1 / (1 + Math.exp(-eta)) ? 1 : 0;
            case LINEAR -> eta + truth[truth.length - 1] * random.normal();
            case POISSON -> random.poisson(Math.exp(eta));
        };
    }

    private double logLikelihood(double[] values) {
        double sum = 0;
        for (int row = 0; row < response.length; row++) {
            double eta = predictor(values, row);
            sum += switch (family) {
                case LOGISTIC -> response[row] * eta - Math.log1p(Math.exp(eta));
                case LINEAR -> logNormal(response[row], eta, values[values.length - 1]);
                case POISSON -> response[row] * eta - Math.exp(eta);
            };
        }
        return sum;
    }

    private Prior defaultPrior() {
        double mean = Statistics.mean(response);
        return switch (family) {
            case LOGISTIC -> new Prior(0, DEFAULT_WIDTH, 1);
            case LINEAR -> new Prior(mean, DEFAULT_WIDTH * sd(response), sd(response));
            case POISSON -> new Prior(Math.log(Math.max(mean, 0.5 / response.length)), DEFAULT_WIDTH, 1);
        };
    }

    private double logPrior(Prior prior, double[] values) {
        double atMeans = values[0];
        double sum = family == Family.LINEAR ? -values[values.length - 1] / prior.noise : 0;
        for (int j = 0; j < columns.length; j++) {
            atMeans += values[j + 1] * means[j];
            sum += logNormal(values[j + 1], 0, prior.width / sds[j]);
        }
        return sum + logNormal(atMeans, prior.centre, prior.width);
    }

    private Table read() {
        StringBuilder text = new StringBuilder("y");
        IntStream.range(0, columns.length).forEach(j -> text.append(",x").append(j));
        for (int row = 0; row < response.length; row++) {
            text.append('\n').append(response[row]);
            for (double[] column : columns) {
                text.append(',').append(column[row]);
            }
        }
        try {
            Path file = Files.createTempFile("ergode-", ".csv");
            try {
                return Table.read(Files.writeString(file, text));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static double sd(double[] values) {
        return Math.sqrt(Statistics.variance(values));
    }
}
