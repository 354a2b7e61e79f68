package dev.ergode.report;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Summary;
import dev.ergode.diagnostics.SummaryText;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The verdict on a run's draws and their table, with their charts after them. */
final class DrawsReport {
    private final Page page;
    private final Fit fit;
    private final Summary summary;

    DrawsReport(Page page, Fit fit) {
        this.page = page;
        this.fit = fit;
        summary = fit.summary();
    }

    /** With none wanted, it picks the variables to show in detail. */
    void write(String... wanted) {
        if (fit.origin().equals(Optional.of(Origin.MODE))) {
            List<Finding> doubts = fit.findingsOfRun();
            page.verdict(
                    doubts.isEmpty() ? Verdict.TRUSTED : doubts.getFirst().verdict(),
                    "This is a mode, and not draws.",
                    List.of(),
                    doubts);
        } else {
            List<String> facts =
                    new ArrayList<>(SummaryText.counts(summary).lines().toList());
            facts.addAll(fit.remarks().lines().toList());
            facts.addAll(fit.notes());
            page.verdict(summary.verdict(), SummaryText.verdict(summary), facts, summary.findings());
        }
        if (!summary.estimates().isEmpty()) {
            table();
        }
        new DrawCharts(page, fit).write(wanted);
    }

    private void table() {
        page.section("Summary", "Click a heading to sort. Figures in red fail a check.");
        List<String> headings = new ArrayList<>(SummaryText.HEADINGS);
        headings.set(0, "variable");
        page.table(headings, summary.estimates().stream().map(this::row).toList(), false);
    }

    private List<Page.Cell> row(Estimate estimate) {
        List<String> cells = SummaryText.cells(estimate);
        boolean judged = fit.basis().isEmpty();
        return IntStream.range(0, cells.size())
                .mapToObj(i -> new Page.Cell(cells.get(i), judged && SummaryText.fails(estimate, i, summary.chains())))
                .toList();
    }
}
