package dev.ergode.report;

import dev.ergode.sampling.Fit;
import dev.ergode.study.Study;

/**
 * A run as one page of HTML, which opens offline. The verdict comes first.
 *
 * {@snippet :
 * Files.writeString(Path.of("report.html"), Report.of(fit, "my model"));
 * }
 */
public final class Report {
    private Report() {}

    /** The variables are those to show in detail; with none, it picks those that mix worst and some others. */
    public static String of(Fit fit, String title, String... variables) {
        Page page = new Page();
        new DrawsReport(page, fit).write(variables);
        return page.finish(title);
    }

    /** For an inference that has draws, those come first. */
    public static String of(Study study, String title, String... variables) {
        Page page = new Page();
        StudyReport trials = new StudyReport(page, study);
        if (study.hasDraws()) {
            new DrawsReport(page, Fit.open(study.folder().orElseThrow())).write(variables);
        } else {
            trials.writeVerdict();
        }
        trials.writeSections();
        return page.finish(title);
    }
}
