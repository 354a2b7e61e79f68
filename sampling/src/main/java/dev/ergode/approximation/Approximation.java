package dev.ergode.approximation;

import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.model.InputException;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Ensemble;
import dev.ergode.sampling.Ensemble.Draw;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Origin;
import dev.ergode.sampling.Sampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Quick stand-ins for {@link Sampler#sample}. Each takes the sampler's seed, chains, draws, starting points, variables,
 * threads and folder, and ignores its method.
 */
public final class Approximation {
    private static final int MAX_LAPLACE_DIMENSION = 5000;

    // As in Zhang, Carpenter, Gelman and Vehtari (2022).
    private static final int HISTORY = 6;
    private static final int MAX_PATH = 1000;
    private static final int BOUND_DRAWS = 25;

    private final Potential potential;
    private final Ensemble ensemble;
    private final int count;
    private final double[] logDensities;
    private final double[] logRatios;
    private final long[] evaluations;

    /** Writes a draw, and returns the log of its own density there. */
    private interface Proposal {
        double draw(RandomStream random, double[] x);
    }

    private Approximation(Potential potential, Sampler settings) {
        this.potential = potential;
        ensemble = new Ensemble(potential, settings);
        InputException.require(
                (long) ensemble.chains() * ensemble.draws() <= 100_000_000,
                "an approximation takes at most 100000000 draws in all");
        count = ensemble.chains() * ensemble.draws();
        logDensities = new double[count];
        logRatios = new double[count];
        evaluations = new long[ensemble.chains()];
    }

    /** The point of least f, as a run of one draw. It is the best of one L-BFGS descent for each chain. */
    public static Fit mode(Potential potential, Sampler settings) {
        return mode(potential, settings, Integer.MAX_VALUE);
    }

    /** The same, but each descent stops after this many steps, wherever it is. */
    public static Fit mode(Potential potential, Sampler settings, int mostSteps) {
        Ensemble ensemble = new Ensemble(potential, settings);
        Mode mode = new Mode(potential, ensemble, mostSteps);
        Draw draw = ensemble.at(mode.best.position(), -mode.best.value());
        return ensemble.record(
                new Origin(Origin.MODE, mode.findings), 1, 1, mode.gradients(), (_, consumer) -> consumer.accept(draw));
    }

    /** Draws from the normal that has the potential's curvature at its mode. */
    public static Fit laplace(Potential potential, Sampler settings) {
        return laplace(potential, settings, _ -> {});
    }

    /** The same, and tells each draw's log density under the approximation, in order and up to a constant. */
    public static Fit laplace(Potential potential, Sampler settings, DoubleConsumer ownDensities) {
        InputException.require(
                potential.dimension() <= MAX_LAPLACE_DIMENSION,
                "laplace takes at most " + MAX_LAPLACE_DIMENSION + " parameters; use pathfinder");
        Approximation run = new Approximation(potential, settings);
        Mode mode = new Mode(potential, run.ensemble, Integer.MAX_VALUE);
        Proposal normal = run.normalAt(mode);
        Proposal[] proposals = run.weigh(_ -> normal);
        return run.record(
                "laplace",
                mode.findings,
                proposals,
                IntStream.range(0, run.count).toArray(),
                Psis.of(run.logRatios),
                ownDensities);
    }

    /** Draws from the best normal along each chain's L-BFGS path, resampled by their smoothed importance weights. */
    public static Fit pathfinder(Potential potential, Sampler settings) {
        return pathfinder(potential, settings, _ -> {});
    }

    /** The same, and tells each draw's log density under its own path's normal, in order. */
    public static Fit pathfinder(Potential potential, Sampler settings, DoubleConsumer ownDensities) {
        Approximation run = new Approximation(potential, settings);
        Proposal[] proposals = run.weigh(run::bestAlongPath);
        Psis psis = Psis.of(run.logRatios);
        double[] cumulative = psis.weights().clone();
        Arrays.parallelPrefix(cumulative, Double::sum);
        RandomStream random = RandomStream.of(run.ensemble.seed(), -1);
        int[] chosen = new int[run.count];
        Arrays.setAll(
                chosen, _ -> Math.min(run.count - 1, Math.abs(Arrays.binarySearch(cumulative, random.uniform()) + 1)));
        return run.record("pathfinder", List.of(), proposals, chosen, psis, ownDensities);
    }

    private Proposal normalAt(Mode mode) {
        int dimension = potential.dimension();
        double[] centre = mode.best.position();
        Matrix hessian = mode.hessian();
        evaluations[0] += mode.gradients();
        Cholesky cholesky = new Cholesky(dimension);
        if (!cholesky.factor(hessian)) {
            throw new SamplingException(
                    "the density does not curve down in every direction where the search for its mode ended, so it has no Laplace approximation. Use pathfinder, or sample");
        }
        Matrix inverse = cholesky.inverseOfLower();
        return (random, x) -> {
            double[] z = new double[dimension];
            random.fillNormal(z);
            System.arraycopy(centre, 0, x, 0, dimension);
            for (int i = 0; i < dimension; i++) {
                Kernels.best().axpy(z[i], inverse.array(), inverse.start(i), x, 0, i + 1);
            }
            return -Kernels.best().dot(z, z) / 2;
        };
    }

    private Proposal bestAlongPath(int chain) {
        Counter counter = new Counter(potential);
        RandomStream random = RandomStream.of(ensemble.seed(), chain);
        Point start = ensemble.start(chain, counter, random);
        Lbfgs path = new Lbfgs(counter, start.position, start.gradient, start.value);
        List<double[]> positions = new ArrayList<>(List.of(start.position));
        List<double[]> gradients = new ArrayList<>(List.of(start.gradient));
        SecantNormal best = new SecantNormal(path.diagonal(), positions, gradients);
        double bestBound = Double.NEGATIVE_INFINITY;
        Route route = new Route(path);
        for (int length = 0; length < MAX_PATH && route.advance(); length++) {
            positions.add(path.position());
            gradients.add(path.gradient());
            if (positions.size() > HISTORY + 1) {
                positions.removeFirst();
                gradients.removeFirst();
            }
            SecantNormal normal = new SecantNormal(path.diagonal(), positions, gradients);
            // The same noise at each point, so that the bounds differ by more than their luck.
            double bound = lowerBound(normal, counter, RandomStream.of(ensemble.seed(), -2 - chain));
            best = bound > bestBound ? normal : best;
            bestBound = bound > bestBound ? bound : bestBound;
        }
        evaluations[chain] += counter.evaluations;
        return best::draw;
    }

    /** An estimate of the evidence lower bound, up to a constant. */
    private static double lowerBound(SecantNormal normal, Counter counter, RandomStream noise) {
        double[] terms = new double[BOUND_DRAWS];
        counter.evaluateEach(
                0, BOUND_DRAWS, (x, i) -> terms[i] = normal.draw(noise, x), (point, i) -> terms[i] += point.value);
        return -Statistics.mean(terms);
    }

    /** Draw i has a stream of its own, so that it can be made again and need not be kept. */
    private double draw(Proposal[] proposals, int index, double[] x) {
        return proposals[index / ensemble.draws()].draw(RandomStream.of(~ensemble.seed(), index), x);
    }

    private Proposal[] weigh(IntFunction<Proposal> proposalOf) {
        Proposal[] proposals = new Proposal[ensemble.chains()];
        try (Team team = new Team(Math.min(ensemble.threads(), proposals.length))) {
            team.forEach(proposals.length, chain -> {
                proposals[chain] = proposalOf.apply(chain);
                Counter counter = new Counter(potential);
                counter.evaluateEach(
                        chain * ensemble.draws(),
                        (chain + 1) * ensemble.draws(),
                        (x, i) -> logRatios[i] = -draw(proposals, i, x),
                        (point, i) -> {
                            logDensities[i] = -point.value;
                            logRatios[i] -= point.value;
                        });
                evaluations[chain] += counter.evaluations;
            });
        }
        if (Arrays.stream(logRatios).noneMatch(Double::isFinite)) {
            throw new SamplingException("the density is 0 at every draw of the approximation. Use sample");
        }
        return proposals;
    }

    private Fit record(
            String command,
            List<Finding> known,
            Proposal[] proposals,
            int[] chosen,
            Psis psis,
            DoubleConsumer ownDensities) {
        Arrays.stream(chosen).forEach(i -> ownDensities.accept(logDensities[i] - logRatios[i]));
        List<Finding> findings = new ArrayList<>(known);
        boolean far = !(psis.shape() <= Psis.WORST_SHAPE);
        findings.add(new Finding(
                far ? Verdict.UNTRUSTED : Verdict.DOUBTFUL,
                "These draws are from an approximation, whose error the mcse and ESS columns leave out. Its importance weights have a Pareto k of "
                        + Words.decimals(psis.shape(), 2)
                        + (far
                                ? ", too high for them to correct it."
                                : ", and are worth " + Words.count(Math.round(psis.effectiveSize()), "draw") + "."),
                "Use sample for results to rely on."));
        return ensemble.record(
                new Origin(command, findings),
                ensemble.chains(),
                ensemble.draws(),
                Arrays.stream(evaluations).sum(),
                (chain, consumer) -> {
                    double[] x = new double[potential.dimension()];
                    for (int i = chain * ensemble.draws(); i < (chain + 1) * ensemble.draws(); i++) {
                        draw(proposals, chosen[i], x);
                        consumer.accept(ensemble.at(x, logDensities[chosen[i]]));
                    }
                });
    }
}
