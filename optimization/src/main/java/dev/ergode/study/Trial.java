package dev.ergode.study;

import dev.ergode.space.Point;
import java.util.List;
import java.util.Locale;

/**
 * One evaluation in a study.
 *
 * @param number from 0, as in Optuna
 * @param value NaN unless the trial is complete, or was before it was retracted
 * @param cause why it failed or was retracted; else empty
 * @param imported whether it came from elsewhere, and so took nothing from the budget
 */
public record Trial(
        int number, Point point, State state, double value, String cause, double seconds, boolean imported) {
    public enum State {
        RUNNING,
        COMPLETE,
        FAILED,
        /** The search ignores it. So it does the trials that Optuna has pruned or queued. */
        RETRACTED;

        /** Those that are in this state. */
        public List<Trial> among(List<Trial> trials) {
            return trials.stream().filter(trial -> trial.state == this).toList();
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
