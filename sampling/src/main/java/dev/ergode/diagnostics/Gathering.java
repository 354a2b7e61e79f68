package dev.ergode.diagnostics;

import dev.ergode.draws.Draws;
import dev.ergode.model.Words;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the variable to blame for a run's divergences. */
final class Gathering {
    /** The chance, over all variables, of naming one when the divergences are spread evenly. */
    private static final double FALSE_ALARM = 0.05;

    /** Three in four divergences show nothing in a range that holds more of the draws than this. */
    private static final double LARGEST_SHARE = 0.5;

    /** So many draws, and as many divergences, show what more would. */
    private static final int LOOKED_AT = 400;

    /** In a funnel the energy is nearly a function of the log of the scale. */
    private static final double FUNNEL_CORRELATION = 0.7;

    /**
     * @param score below 0, in standard deviations, if the divergences gather at one end
     * @param edge the value that three in four of them lie beyond
     * @param share of all the draws, beyond that value
     * @param correlation of its log with the energy, or NaN if it is not positive
     */
    private record Suspect(String label, double score, boolean small, double edge, double share, double correlation) {}

    private Gathering() {}

    /** Where they gather or, if they are too few to tell, the scale that the energy follows. */
    static Optional<Finding> of(Draws draws, List<String> labels, int sampled, Team team) {
        double[] divergent = Draws.pooled(draws.column("divergent__"));
        double[] energies = thinned(Draws.pooled(draws.column("energy__")));
        int[] places = IntStream.range(0, divergent.length)
                .filter(i -> divergent[i] > 0)
                .limit(LOOKED_AT)
                .toArray();
        Suspect[] suspects = new Suspect[sampled];
        draws.forEachVariable(team, (chains, variable) -> {
            if (variable < sampled) {
                suspects[variable] = examine(labels.get(variable), Draws.pooled(chains), places, energies);
            }
        });
        Optional<Suspect> gathered = Arrays.stream(suspects)
                .filter(suspect -> suspect.share < LARGEST_SHARE)
                .filter(suspect -> Statistics.normalCdf(suspect.score) * 2 * sampled < FALSE_ALARM)
                .min(Comparator.comparingDouble(Suspect::score));
        if (gathered.isPresent()) {
            Suspect worst = gathered.get();
            return Optional.of(finding(
                    worst,
                    worst.small,
                    "The divergences gather where " + worst.label + " is " + (worst.small ? "small" : "large")
                            + ": most have it " + (worst.small ? "below " : "above ")
                            + Words.significant(worst.edge, 2) + ", where "
                            + Words.significant(100 * worst.share, 2) + "% of the draws are."));
        }
        return Arrays.stream(suspects)
                .filter(suspect -> suspect.correlation > FUNNEL_CORRELATION)
                .max(Comparator.comparingDouble(Suspect::correlation))
                .map(worst -> finding(
                        worst,
                        true,
                        "The energy follows " + worst.label + ", as in a funnel that narrows where " + worst.label
                                + " is small."));
    }

    private static Finding finding(Suspect suspect, boolean small, String problem) {
        return new Finding(
                Verdict.DOUBTFUL,
                problem,
                small && !Double.isNaN(suspect.correlation)
                        ? "If it is the scale of other parameters, use the non-centred form: sample z from a standard normal, and compute them as mean + "
                                + suspect.label + " * z."
                        : "Reparameterise it, or tighten its prior at that end.");
    }

    private static Suspect examine(String label, double[] values, int[] places, double[] energies) {
        double[] thinned = thinned(values);
        double[] sorted = thinned.clone();
        Arrays.sort(sorted);
        double[] ranks = Arrays.stream(places)
                .mapToDouble(i -> Math.abs(Arrays.binarySearch(sorted, values[i]) + 0.5) / (sorted.length + 1))
                .sorted()
                .toArray();
        double low = Arrays.stream(ranks).map(rank -> -Math.log(rank)).average().orElse(0);
        double high =
                Arrays.stream(ranks).map(rank -> -Math.log1p(-rank)).average().orElse(0);
        // Under an even spread each is a mean of exponentials, whose cube root is about normal.
        double score = -(Math.cbrt(Math.max(low, high)) - 1 + 1 / (9.0 * ranks.length)) * Math.sqrt(9.0 * ranks.length);
        double rank = ranks.length == 0 ? 1 : Statistics.quantileOfSorted(ranks, low > high ? 0.75 : 0.25);
        return new Suspect(
                label,
                score,
                low > high,
                Statistics.quantileOfSorted(sorted, rank),
                low > high ? rank : 1 - rank,
                sorted[0] > 0
                        ? correlation(Arrays.stream(thinned).map(Math::log).toArray(), energies)
                        : Double.NaN);
    }

    private static double[] thinned(double[] values) {
        double[] kept = new double[Math.min(values.length, LOOKED_AT)];
        Arrays.setAll(kept, i -> values[(int) ((long) i * values.length / kept.length)]);
        return kept;
    }

    private static double correlation(double[] a, double[] b) {
        double meanOfA = Statistics.mean(a);
        double meanOfB = Statistics.mean(b);
        double sum = IntStream.range(0, a.length)
                .mapToDouble(i -> (a[i] - meanOfA) * (b[i] - meanOfB))
                .sum();
        return sum / Math.sqrt(Statistics.sumOfSquares(a, meanOfA) * Statistics.sumOfSquares(b, meanOfB));
    }
}
