package dev.ergode.cli;

import dev.ergode.sampling.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Consumer;

/** Progress as a bar on a terminal, and as plain, ever rarer lines anywhere else. */
final class ProgressPrinter implements Consumer<Progress>, AutoCloseable {
    private static final int BAR_WIDTH = 24;
    private static final Duration FIRST_LINE = Duration.ofSeconds(5);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final PrintWriter err;
    private final boolean terminal;
    private Duration nextLine = FIRST_LINE;
    private long doneAtFirst = -1;
    private Duration elapsedAtFirst = Duration.ZERO;

    ProgressPrinter(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    @Override
    public void accept(Progress progress) {
        if (doneAtFirst < 0) {
            doneAtFirst = progress.done();
            elapsedAtFirst = progress.elapsed();
        }
        if (terminal) {
            int filled = (int) (BAR_WIDTH * progress.done() / progress.total());
            err.print(
                    CLEAR_LINE + "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + describe(progress));
            err.flush();
        } else if (progress.elapsed().compareTo(nextLine) >= 0) {
            err.println(describe(progress));
            Duration silence = progress.elapsed().compareTo(LONGEST_SILENCE) < 0 ? progress.elapsed() : LONGEST_SILENCE;
            nextLine = progress.elapsed().plus(silence);
        }
    }

    private String describe(Progress progress) {
        String text = (progress.warmingUp() ? "warm-up " : "sampling ") + 100 * progress.done() / progress.total()
                + "%, " + Durations.format(progress.elapsed());
        if (!Double.isNaN(progress.ess())) {
            return text + ", ESS " + (long) progress.ess() + " so far";
        }
        if (progress.done() == doneAtFirst) {
            return text;
        }
        Duration each = progress.elapsed().minus(elapsedAtFirst).dividedBy(progress.done() - doneAtFirst);
        return text + ", about " + Durations.format(each.multipliedBy(progress.total() - progress.done())) + " left";
    }

    @Override
    public void close() {
        if (terminal && doneAtFirst >= 0) {
            err.print(CLEAR_LINE);
            err.flush();
        }
    }
}
