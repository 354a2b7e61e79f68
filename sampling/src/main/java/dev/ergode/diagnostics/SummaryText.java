package dev.ergode.diagnostics;

import dev.ergode.model.TextTable;
import dev.ergode.model.Words;
import java.util.List;

/** A summary as a table, with the verdict last, where a terminal leaves it in view. */
public final class SummaryText {
    public static final List<String> HEADINGS =
            List.of("", "mean", "sd", "5%", "50%", "95%", "mcse", "ess_bulk", "ess_tail", "r_hat");
    private static final int DIGITS = 3;

    private SummaryText() {}

    public static String of(Summary summary, List<Estimate> wanted, int maxRows) {
        StringBuilder text = new StringBuilder();
        List<Estimate> shown = wanted.subList(0, Math.min(maxRows, wanted.size()));
        if (!shown.isEmpty()) {
            text.append(table(shown));
            if (shown.size() < wanted.size()) {
                text.append("... and ").append(wanted.size() - shown.size());
                text.append(" more, which --all shows. The verdict covers them all.\n");
            }
            text.append('\n').append(counts(summary));
        }
        text.append(verdict(summary)).append('\n');
        for (Finding finding : summary.findings()) {
            text.append("- ").append(Words.printable(finding.problem())).append('\n');
            text.append("  ").append(Words.printable(finding.advice())).append('\n');
        }
        return text.toString();
    }

    /** A line on the chains, the lowest ESS and the highest R-hat; none without draws. */
    public static String counts(Summary summary) {
        // Draws that no trajectory made have no energies.
        boolean trajectories = summary.dynamics().ebfmi().stream().anyMatch(Double::isFinite)
                || summary.dynamics().divergences() > 0;
        return summary.estimates().isEmpty()
                ? ""
                : Words.count(summary.chains(), "chain") + " of " + Words.count(summary.length(), "draw")
                        + ". Lowest ESS "
                        + orDash(Words.decimals(summary.minEss(), 0))
                        + (Double.isNaN(summary.maxRhat())
                                ? ""
                                : ", highest R-hat " + Words.decimals(summary.maxRhat(), 3))
                        + (trajectories ? ", " + Words.count(summary.dynamics().divergences(), "divergence") : "")
                        + ".\n";
    }

    public static String verdict(Summary summary) {
        return switch (summary.verdict()) {
            case TRUSTED ->
                "Verdict: these draws can be trusted. "
                        + (Double.isNaN(summary.maxRhat()) ? "Every" : "The chains agree, and every")
                        + " check passed.";
            case DOUBTFUL -> "Verdict: treat these draws with caution.";
            case UNTRUSTED -> "Verdict: do not trust these draws.";
        };
    }

    /** Whether one of an estimate's {@link #cells} fails its check. */
    public static boolean fails(Estimate estimate, int cell, int chains) {
        return switch (HEADINGS.get(cell)) {
            case "ess_bulk" -> estimate.essBulk() < MixingChecks.GOOD_ESS_PER_CHAIN * chains;
            case "ess_tail" -> estimate.essTail() < MixingChecks.GOOD_ESS_PER_CHAIN * chains;
            case "r_hat" -> estimate.rhat() > MixingChecks.GOOD_RHAT;
            default -> false;
        };
    }

    private static TextTable table(List<Estimate> estimates) {
        List<List<String>> rows = estimates.stream().map(SummaryText::cells).toList();
        TextTable table = new TextTable();
        table.addLabels(HEADINGS.getFirst(), column(rows, 0));
        for (int i = 1; i < HEADINGS.size(); i++) {
            table.add(HEADINGS.get(i), column(rows, i));
        }
        return table;
    }

    private static List<String> column(List<List<String>> rows, int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    /** One for each of the {@link #HEADINGS}. */
    public static List<String> cells(Estimate estimate) {
        double sd = estimate.state() == Estimate.State.CONSTANT ? 0 : estimate.sd();
        return List.of(
                Words.printable(estimate.label()),
                location(estimate.mean(), sd),
                orDash(Words.significant(sd, DIGITS)),
                location(estimate.q5(), sd),
                location(estimate.median(), sd),
                location(estimate.q95(), sd),
                orDash(Words.significant(estimate.mcseMean(), 2)),
                orDash(Words.decimals(estimate.essBulk(), 0)),
                orDash(Words.decimals(estimate.essTail(), 0)),
                orDash(Words.decimals(estimate.rhat(), 3)));
    }

    /** To the same decimal place as the sd, so that a narrow interval far from 0 does not look like a point. */
    private static String location(double value, double sd) {
        if (!(sd > 0) || value == 0) {
            return orDash(Words.significant(value, DIGITS));
        }
        int digits = DIGITS + (int) (Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(sd)));
        int places = DIGITS - 1 - (int) Math.floor(Math.log10(sd));
        return places >= 0 && places <= 6
                ? Words.decimals(value, places)
                : orDash(Words.significant(value, Math.clamp(digits, 2, 15)));
    }

    private static String orDash(String number) {
        return number.equals("NaN") ? "-" : number;
    }
}
