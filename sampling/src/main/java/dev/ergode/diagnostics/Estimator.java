package dev.ergode.diagnostics;

import static java.lang.Double.NaN;

import dev.ergode.diagnostics.Estimate.State;
import dev.ergode.draws.Draws;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.List;

/** Computes estimates from chains of one shape, as ArviZ does. Several threads may share it. */
public final class Estimator {
    private static final int MIN_LENGTH = 4;
    private static final int ROUNDING_ULPS = 8;

    private final int half;
    private final double[] scoreTable;

    public Estimator(int chains, int length) {
        half = length / 2;
        scoreTable = Ranking.scoreTable(2 * chains * half);
    }

    /** An estimate for each of the model's columns, or none if there are no draws. */
    public static List<Estimate> estimateAll(Draws draws, List<String> labels, Team team) {
        if (draws.length() == 0) {
            return List.of();
        }
        Estimator estimator = new Estimator(draws.chains(), draws.length());
        List<String> names =
                draws.columns().subList(draws.firstVariable(), draws.columns().size());
        Estimate[] estimates = new Estimate[names.size()];
        draws.forEachVariable(
                team, (chains, i) -> estimates[i] = estimator.estimate(names.get(i), labels.get(i), chains));
        return List.of(estimates);
    }

    /** The values are by chain and draw, and there is at least one. */
    public Estimate estimate(String name, String label, double[][] chains) {
        double[] all = Draws.pooled(chains);
        double mean = Statistics.mean(all);
        if (!Double.isFinite(mean)) {
            return new Estimate(name, label, State.NOT_FINITE, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN);
        }
        double sd = Math.sqrt(Statistics.variance(all));
        Ranking ranking = Ranking.of(all);
        double q5 = Statistics.quantileOfSorted(ranking.sorted, 0.05);
        double median = Statistics.quantileOfSorted(ranking.sorted, 0.5);
        double q95 = Statistics.quantileOfSorted(ranking.sorted, 0.95);
        State state = state(chains, ranking.sorted);
        if (state != State.MIXING) {
            double rhat = state == State.FROZEN ? Double.POSITIVE_INFINITY : NaN;
            return new Estimate(name, label, state, mean, sd, q5, median, q95, NaN, NaN, NaN, NaN, rhat);
        }
        double[] split = chains[0].length % 2 == 0 ? all : withoutMiddles(chains);
        Ranking ranks = split.length == all.length ? ranking : Ranking.of(split);
        SplitChains bulk = new SplitChains(ranks.normalScores(scoreTable), half);
        double rhat = Math.max(bulk.rhat(), new SplitChains(ranks.folded().normalScores(scoreTable), half).rhat());
        double essTail = Math.min(quantileEss(split, q5), quantileEss(split, q95));
        double[] squares = standardSquares(all, mean, sd);
        double meanSquare = Statistics.mean(squares);
        double squaresVariance = Statistics.sumOfSquares(squares, meanSquare) / squares.length;
        double squaresEss = new SplitChains(standardSquares(split, mean, sd), half).ess();
        double mcseSd = sd * Math.sqrt(squaresVariance / squaresEss / meanSquare) / 2;
        double mcseMean = sd / Math.sqrt(new SplitChains(split, half).ess());
        return new Estimate(name, label, state, mean, sd, q5, median, q95, mcseMean, mcseSd, bulk.ess(), essTail, rhat);
    }

    /** A rare event may leave one chain constant by chance; a variable that takes many values may not. */
    private static State state(double[][] chains, double[] sorted) {
        double highest = sorted[sorted.length - 1];
        if (chains[0].length < MIN_LENGTH) {
            return State.TOO_SHORT;
        }
        if (highest - sorted[0] <= ROUNDING_ULPS * Math.ulp(highest)) {
            return State.CONSTANT;
        }
        int constant = 0;
        for (double[] chain : chains) {
            constant += isConstant(chain) ? 1 : 0;
        }
        boolean frozen = constant == chains.length
                || (constant > 0 && Arrays.stream(sorted).distinct().count() > 2 + chains[0].length / 10);
        return frozen ? State.FROZEN : State.MIXING;
    }

    static boolean isConstant(double[] chain) {
        for (double value : chain) {
            if (value != chain[0]) {
                return false;
            }
        }
        return true;
    }

    private double[] withoutMiddles(double[][] chains) {
        double[] split = new double[scoreTable.length];
        for (int chain = 0; chain < chains.length; chain++) {
            System.arraycopy(chains[chain], 0, split, 2 * chain * half, half);
            System.arraycopy(chains[chain], half + 1, split, (2 * chain + 1) * half, half);
        }
        return split;
    }

    private double quantileEss(double[] split, double quantile) {
        double[] indicators = new double[split.length];
        for (int i = 0; i < split.length; i++) {
            indicators[i] = split[i] <= quantile ? 1 : 0;
        }
        return new SplitChains(indicators, half).ess();
    }

    private static double[] standardSquares(double[] values, double mean, double sd) {
        double[] squares = new double[values.length];
        double inverse = 1 / sd;
        for (int i = 0; i < values.length; i++) {
            double standard = (values[i] - mean) * inverse;
            squares[i] = standard * standard;
        }
        return squares;
    }
}
