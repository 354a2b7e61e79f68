package dev.ergode.cli;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.program.Answers;
import dev.ergode.store.Json;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.cli.Option;

final class TellCommand implements Command {
    private static final Option CAUSE = Arguments.option("cause", "TEXT", "Why the trial failed.");

    @Override
    public Usage usage() {
        return new Usage(
                "tell",
                List.of("DIR", "TRIAL", "VALUE"),
                "Record a trial's value, or the word failed.",
                "runs/oven 0 -12.5");
    }

    @Override
    public List<Option> options() {
        return List.of(CAUSE);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        int number = arguments.trial(1);
        double value = value(arguments.operands().get(2));
        try (Study study = Study.open(arguments.operand(0))) {
            Trial trial = tell(study, number, value, arguments.text(CAUSE));
            if (trial.number() != number) {
                console.warn(
                        "trial " + number + " was closed already, so this result is kept as trial " + trial.number());
            }
            if (console.json()) {
                console.out().println(Json.line(StudyJson.of(trial)));
            }
        }
        return Main.DONE;
    }

    static double value(String text) {
        return List.of("failed", "fail").contains(text.strip().toLowerCase(Locale.ROOT))
                ? Double.NaN
                : Answers.number(text)
                        .orElseThrow(() -> new InputException("the value " + Words.quote(text)
                                + " is not a number; write one with a decimal point, or the word failed"));
    }

    static Trial tell(Study study, int number, double value, Optional<String> cause) {
        InputException.require(
                cause.isEmpty() || !Double.isFinite(value), "a cause goes with a failure, not with a value");
        return cause.isPresent() ? study.fail(number, cause.get()) : study.tell(number, value);
    }
}
