package dev.ergode.lab;

import static dev.ergode.lab.Simulation.logNormal;

import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.polytope.Body;
import dev.ergode.polytope.Polytope;
import dev.ergode.stan.StanData;
import dev.ergode.stan.StanModel;
import dev.ergode.stan.StanPosterior;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Small models to calibrate the samplers on. Their data is scarce, so that priors, bounds and Jacobians matter. */
final class Simulations {
    private static final double[] TIMES = {2, 3, 4, 5, 6};
    private static final int TRIALS = 4;
    private static final StanModel CONSTRAINED = StanModel.compile("""
            data {
              vector[5] t;
              vector[5] y;
              array[3] int counts;
            }
            parameters {
              real level;
              real<lower=0, upper=1> slope;
              real<lower=0> sigma;
              simplex[3] shares;
            }
            model {
              level ~ normal(0, 3);
              slope ~ beta(2, 2);
              sigma ~ lognormal(0, 0.5);
              shares ~ dirichlet([2, 2, 2]);
              y ~ normal(level + slope * t, sigma);
              counts ~ multinomial(shares);
            }
            """);

    private static final double MEAN = 1;
    private static final double SD = 2;
    private static final double SIZE_NOISE = 0.25;

    private static final int CORNERS = 5;
    private static final double CORNER_NOISE = 0.2;
    private static final Body SIMPLEX = Polytope.of(CORNERS)
            .bounds(filled(0), filled(1))
            .equalTo(new double[][] {filled(1)}, new double[] {1})
            .prepare(1);

    private Simulations() {}

    /** A Stan program with an interval, a lower bound, a simplex, and two correlated variables. */
    static Simulation constrained(RandomStream random, boolean jacobian) {
        double level = 3 * random.normal();
        double slope = dirichlet(2, 2, random)[0];
        double sigma = Math.exp(0.5 * random.normal());
        double[] shares = dirichlet(3, 2, random);
        double[] y = Arrays.stream(TIMES)
                .map(t -> level + slope * t + sigma * random.normal())
                .toArray();
        int[] counts = new int[shares.length];
        for (int trial = 0; trial < TRIALS; trial++) {
            double u = random.uniform();
            counts[u < shares[0] ? 0 : u < shares[0] + shares[1] ? 1 : 2]++;
        }
        StanPosterior posterior = CONSTRAINED.with(StanData.of(Map.of("t", TIMES, "y", y, "counts", counts)));
        return new Simulation(
                jacobian ? posterior : posterior.withoutJacobian(),
                new double[] {level, slope, sigma, shares[0], shares[1], shares[2]},
                v -> IntStream.range(0, y.length)
                                .mapToDouble(i -> logNormal(y[i], v[0] + v[1] * TIMES[i], v[2]))
                                .sum()
                        + IntStream.range(0, counts.length)
                                .mapToDouble(i -> counts[i] * Math.log(v[3 + i]))
                                .sum());
    }

    /**
     * Only the size of the first variable is measured, which leaves two modes of unlike weight; the second follows it. The
     * logarithm keeps the barrier between them below the hottest temperature, as tempering needs.
     */
    static Simulation twoModes(RandomStream random) {
        double first = MEAN + SD * random.normal();
        double[] truth = {first, first + random.normal()};
        double size = Math.log1p(first * first) + SIZE_NOISE * random.normal();
        ToDoubleFunction<double[]> logLikelihood = x -> logNormal(size, Math.log1p(x[0] * x[0]), SIZE_NOISE);
        Potential posterior = Potential.of(2, (x, gradient) -> {
            double pull = (Math.log1p(x[0] * x[0]) - size) / (SIZE_NOISE * SIZE_NOISE);
            gradient[1] = x[1] - x[0];
            gradient[0] = (x[0] - MEAN) / (SD * SD) - gradient[1] + pull * 2 * x[0] / (1 + x[0] * x[0]);
            return -logNormal(x[0], MEAN, SD) - logNormal(x[1], x[0], 1) - logLikelihood.applyAsDouble(x);
        });
        return new Simulation(posterior, truth, logLikelihood);
    }

    /** A uniform point of a simplex. If it is not measured the posterior is uniform too, and the likelihood only a quantity to rank. */
    static Simulation simplex(RandomStream random, boolean measured) {
        double[] truth = dirichlet(CORNERS, 1, random);
        double[] y = Arrays.stream(measured ? truth : filled(1.0 / CORNERS))
                .map(x -> x + CORNER_NOISE * random.normal())
                .toArray();
        ToDoubleFunction<double[]> logLikelihood = x -> {
            double sum = 0;
            for (int i = 0; i < CORNERS; i++) {
                sum += logNormal(y[i], x[i], CORNER_NOISE);
            }
            return sum;
        };
        Potential.Function misfit = (x, gradient) -> {
            Arrays.setAll(gradient, i -> (x[i] - y[i]) / (CORNER_NOISE * CORNER_NOISE));
            return -logLikelihood.applyAsDouble(x);
        };
        return new Simulation(measured ? SIMPLEX.restrict(misfit) : SIMPLEX.uniform(), truth, logLikelihood);
    }

    private static double[] dirichlet(int count, double shape, RandomStream random) {
        double[] parts =
                DoubleStream.generate(() -> random.gamma(shape)).limit(count).toArray();
        double total = Arrays.stream(parts).sum();
        return Arrays.stream(parts).map(part -> part / total).toArray();
    }

    private static double[] filled(double value) {
        return DoubleStream.generate(() -> value).limit(CORNERS).toArray();
    }
}
