package dev.ergode.checking;

import dev.ergode.approximation.Psis;
import dev.ergode.diagnostics.Estimate;
import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Fit;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Leave-one-out cross-validation by Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry 2017), as ArviZ computes it.
 *
 * @param elpds each observation's expected log predictive density, given the others
 * @param shapes the Pareto k of each one's weights
 * @param parameters the effective number of parameters
 * @param goodShape the k up to which an observation's estimate is reliable with these many draws
 */
@SuppressWarnings("ArrayRecordComponent")
public record Loo(Pointwise source, double[] elpds, double[] shapes, double parameters, double goodShape) {
    private static final int FEWEST_DRAWS = 25;

    /** For a Stan program with {@code log_lik} among its generated quantities. */
    public static Loo of(Fit fit) {
        return of(
                fit,
                RecordedPointwise.find(fit, RecordedPointwise.USUAL_NAME)
                        .orElseThrow(() -> new InputException("the draws have no " + RecordedPointwise.USUAL_NAME)),
                Runtime.getRuntime().availableProcessors());
    }

    public static Loo of(Fit fit, Pointwise likelihood, int threads) {
        int draws = fit.draws().chains() * fit.draws().length();
        InputException.require(
                draws >= FEWEST_DRAWS, "leave-one-out needs at least " + FEWEST_DRAWS + " draws, not " + draws);
        double efficiency = efficiency(fit, likelihood, draws);
        double[] elpds = new double[likelihood.observations()];
        double[] fitted = new double[elpds.length];
        double[] shapes = new double[elpds.length];
        try (Team team = new Team(threads)) {
            likelihood.forEach(team, (logs, i) -> {
                double[] ratios = new double[logs.length];
                double top = Double.NEGATIVE_INFINITY;
                for (int draw = 0; draw < logs.length; draw++) {
                    ratios[draw] = -logs[draw];
                    top = logs[draw] > top ? logs[draw] : top;
                }
                if (!Double.isFinite(Statistics.sum(logs))) {
                    throw new InputException(
                            "the log likelihood of " + likelihood.name(i) + " is not finite in every draw");
                }
                Psis psis = Psis.of(ratios, efficiency);
                for (int draw = 0; draw < logs.length; draw++) {
                    ratios[draw] = logs[draw] - top;
                }
                Kernels.best().exp(ratios, 0, ratios.length);
                elpds[i] = top + logWeightedSum(psis.weights(), ratios, logs, top);
                fitted[i] = top + Math.log(Statistics.sum(ratios) / ratios.length);
                shapes[i] = psis.shape();
            });
        }
        return new Loo(
                likelihood,
                elpds,
                shapes,
                Arrays.stream(fitted).sum() - Arrays.stream(elpds).sum(),
                Math.min(1 - 1 / Math.log10(draws), Psis.WORST_SHAPE));
    }

    /** For a wild outlier every term underflows, and then the one draw with all the weight decides. */
    private static double logWeightedSum(double[] weights, double[] scaled, double[] logs, double top) {
        double sum = Kernels.best().dot(weights, scaled);
        return sum > 0 ? Math.log(sum) : logs[Statistics.indexOfLeast(logs)] - top;
    }

    /** The mean share of the draws that is effective, over the other variables. */
    private static double efficiency(Fit fit, Pointwise likelihood, int draws) {
        Set<String> own = likelihood instanceof RecordedPointwise
                ? IntStream.range(0, likelihood.observations())
                        .mapToObj(likelihood::name)
                        .collect(Collectors.toSet())
                : Set.of();
        return fit.draws().chains() == 1
                ? 1
                : fit.summary().estimates().stream()
                        .filter(each -> each.state() == Estimate.State.MIXING && !own.contains(each.name()))
                        .mapToDouble(each -> Math.pow(each.sd() / each.mcseMean(), 2) / draws)
                        .average()
                        .orElse(1);
    }

    public double elpd() {
        return Arrays.stream(elpds).sum();
    }

    public double standardError() {
        return elpds.length < 2 ? 0 : Math.sqrt(elpds.length * Statistics.variance(elpds));
    }

    /** The observations whose estimates cannot be relied on, the worst first. */
    public List<Integer> unreliable() {
        return Arrays.stream(Statistics.order(shapes))
                .filter(i -> shapes[i] > goodShape)
                .boxed()
                .toList()
                .reversed();
    }
}
