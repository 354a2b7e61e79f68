package dev.ergode.cmdstan;

import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Summary;
import dev.ergode.diagnostics.SummaryText;
import dev.ergode.model.Words;
import java.util.Map;

/** CmdStan's {@code diagnose}: the verdict, with advice that a client of CmdStan can follow. */
final class Diagnosis {
    /** For each of Ergode's options, CmdStan's argument and CmdStanPy's. */
    private static final Map<String, String> TERMS = Map.of(
            "--draws", "num_samples (iter_sampling)",
            "--warmup", "num_warmup (iter_warmup)",
            "--max-depth", "max_depth (max_treedepth)",
            "--target-acceptance", "delta (adapt_delta)",
            "--chains", "num_chains (chains)");

    private Diagnosis() {}

    static String of(Summary summary) {
        StringBuilder text = new StringBuilder(SummaryText.counts(summary) + SummaryText.verdict(summary) + "\n");
        for (Finding finding : summary.findings()) {
            text.append(Words.printable("- " + finding.problem()) + "\n");
            text.append(Words.printable("  " + inCmdStansTerms(finding.advice())) + "\n");
        }
        // Scripts look for CmdStan's last line.
        return text + "Processing complete" + (summary.findings().isEmpty() ? ", no problems detected" : "") + ".\n";
    }

    static String inCmdStansTerms(String advice) {
        // CmdStan cannot resume a run.
        String text = advice.replaceAll("by resuming .*?--until-ess", "with a higher --draws");
        for (Map.Entry<String, String> term : TERMS.entrySet()) {
            text = text.replace(term.getKey(), term.getValue());
        }
        return text;
    }
}
