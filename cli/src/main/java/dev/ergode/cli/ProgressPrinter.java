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
    private long doneAtLast;
    private Duration expectedEnd = Duration.ZERO;

    ProgressPrinter(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    @Override
    public void accept(Progress progress) {
        String text = (progress.warmingUp() ? "warm-up " : "sampling ") + 100 * progress.done() / progress.total()
                + "%, " + Durations.format(progress.elapsed());
        boolean byEss = !Double.isNaN(progress.ess());
        String ess = byEss ? ", ESS " + (long) progress.ess() + " so far" : "";
        show(progress.done(), progress.total(), progress.elapsed(), text + ess, !byEss);
    }

    void show(long done, long total, Duration elapsed, String text, boolean withTimeLeft) {
        if (doneAtFirst < 0) {
            doneAtFirst = done;
            elapsedAtFirst = elapsed;
        } else if (done > Math.max(doneAtFirst, doneAtLast)) {
            // Only when a step ends, or the time left would grow all through a long one.
            doneAtLast = done;
            expectedEnd = elapsed.plus(
                    elapsed.minus(elapsedAtFirst).dividedBy(done - doneAtFirst).multipliedBy(total - done));
        }
        Duration left = expectedEnd.minus(elapsed);
        String line = text + (withTimeLeft && left.isPositive() ? ", about " + Durations.format(left) + " left" : "");
        if (terminal) {
            int filled = (int) (BAR_WIDTH * Math.min(done, total) / total);
            err.print(CLEAR_LINE + "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + line);
            err.flush();
        } else if (elapsed.compareTo(nextLine) >= 0) {
            err.println(line);
            nextLine = elapsed.plus(elapsed.compareTo(LONGEST_SILENCE) < 0 ? elapsed : LONGEST_SILENCE);
        }
    }

    void clear() {
        if (terminal && doneAtFirst >= 0) {
            err.print(CLEAR_LINE);
            err.flush();
        }
    }

    @Override
    public void close() {
        clear();
    }
}
