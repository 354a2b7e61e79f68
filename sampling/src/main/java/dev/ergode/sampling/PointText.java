package dev.ergode.sampling;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Finding;
import dev.ergode.model.Words;
import java.util.List;

/** The text for a run whose one draw is a mode. */
final class PointText {
    private PointText() {}

    static String of(List<Estimate> estimates, int maxRows, double logDensity, List<Finding> findings) {
        List<Estimate> shown = estimates.subList(0, Math.min(maxRows, estimates.size()));
        int width = shown.stream().mapToInt(each -> each.label().length()).max().orElse(0);
        StringBuilder text = new StringBuilder();
        for (Estimate each : shown) {
            int digits = Math.clamp(4 + (long) Math.log10(Math.abs(each.mean()) + 1), 6, 15);
            text.append(Words.printable(each.label()))
                    .repeat(' ', width + 2 - each.label().length())
                    .append(Words.significant(each.mean(), digits))
                    .append('\n');
        }
        text.append(shown.size() < estimates.size() ? "... and " + (estimates.size() - shown.size()) + " more\n" : "");
        text.append("\nThe log density at the mode is " + Words.significant(logDensity, 8) + ".\n");
        findings.forEach(finding -> text.append(finding.problem() + " " + finding.advice() + "\n"));
        return text.toString();
    }
}
