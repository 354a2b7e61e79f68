package dev.ergode.diagnostics;

import dev.ergode.draws.Draws;
import dev.ergode.model.InputException;
import dev.ergode.numerics.Team;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The estimates of a run, and whether to trust them. {@link #toString} gives the text that the command line prints.
 *
 * @param chains the chains that have draws
 * @param length the draws used from each
 * @param findings what is wrong, worst first
 */
public record Summary(int chains, int length, List<Estimate> estimates, Dynamics dynamics, List<Finding> findings) {

    /**
     * Summarises draws.
     *
     * @param labels one for each column that is not the sampler's
     * @param generated how many of the last of those are only computed from the draws
     * @param smallerSteps the advice after divergences
     * @param known what is wrong with the run that its draws do not show
     */
    public static Summary of(
            Draws draws,
            List<String> labels,
            int generated,
            int maxDepth,
            String smallerSteps,
            List<Finding> known,
            Team team) {
        List<Estimate> estimates = Estimator.estimateAll(draws, labels, team);
        Dynamics dynamics = Dynamics.of(draws, maxDepth);
        List<Finding> findings = new ArrayList<>(known);
        int sampled = labels.size() - generated;
        new MixingChecks(draws, estimates, sampled, findings).run();
        dynamics.addFindings(draws.chainNumbers(), smallerSteps, findings);
        // Small enough steps cure a funnel's divergences, and not its slow mixing.
        if (dynamics.divergences() > 0
                || (draws.length() >= MixingChecks.BAD_ESS
                        && estimates.stream().anyMatch(estimate -> estimate.ess() < MixingChecks.BAD_ESS))) {
            Gathering.of(draws, labels, sampled, team).ifPresent(findings::add);
        }
        findings.sort(Comparator.comparing(Finding::verdict).reversed());
        return new Summary(draws.chains(), draws.length(), estimates, dynamics, List.copyOf(findings));
    }

    /** For draws that others have judged: with their findings alone, and their effective sample sizes if they give any. */
    public Summary restingOn(List<Double> sizes, List<Finding> known) {
        return new Summary(
                chains,
                length,
                IntStream.range(0, estimates.size())
                        .mapToObj(i -> sizes.isEmpty()
                                ? estimates.get(i)
                                : estimates.get(i).worth(sizes.get(i)))
                        .toList(),
                dynamics,
                known.stream()
                        .sorted(Comparator.comparing(Finding::verdict).reversed())
                        .toList());
    }

    public Verdict verdict() {
        return findings.isEmpty() ? Verdict.TRUSTED : findings.getFirst().verdict();
    }

    /** The estimate with this name or, failing that, this label. Indexes may be in brackets, as in Stan. */
    public Estimate estimate(String name) {
        String dotted = name.replaceAll("[\\[,] *", ".").replace("]", "");
        return find(Estimate::name, name)
                .or(() -> find(Estimate::label, name))
                .or(() -> find(Estimate::name, dotted))
                .orElseThrow(() -> new InputException("the summary has no variable called " + name));
    }

    /** Those that the names stand for, each a variable or a whole array; all if there is no name. */
    public List<Estimate> select(String... names) {
        Set<Estimate> found = new LinkedHashSet<>();
        for (String name : names) {
            List<Estimate> elements = estimates.stream()
                    .filter(each -> each.name().replace(':', '.').startsWith(name + "."))
                    .toList();
            found.addAll(elements.isEmpty() ? List.of(estimate(name)) : elements);
        }
        return names.length == 0 ? estimates : List.copyOf(found);
    }

    private Optional<Estimate> find(Function<Estimate, String> key, String wanted) {
        return estimates.stream()
                .filter(estimate -> key.apply(estimate).equals(wanted))
                .findFirst();
    }

    /** The smallest bulk or tail effective sample size of any variable that varies; NaN if one has none. */
    public double minEss() {
        return -largest(estimate -> -estimate.ess());
    }

    /** The largest R-hat of any variable that varies; NaN if one has none. */
    public double maxRhat() {
        return largest(Estimate::rhat);
    }

    private double largest(ToDoubleFunction<Estimate> measure) {
        return estimates.stream()
                .filter(estimate ->
                        estimate.state() != Estimate.State.CONSTANT && estimate.state() != Estimate.State.NOT_FINITE)
                .mapToDouble(measure)
                .max()
                .orElse(Double.NaN);
    }

    /** The table, cut to this many rows, and the verdict on all variables. */
    public String toText(int maxRows) {
        return SummaryText.of(this, estimates, maxRows);
    }

    @Override
    public String toString() {
        return toText(Integer.MAX_VALUE);
    }
}
