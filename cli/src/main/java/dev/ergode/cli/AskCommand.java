package dev.ergode.cli;

import static dev.ergode.cli.Arguments.option;

import dev.ergode.model.InputException;
import dev.ergode.store.Json;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Option;

final class AskCommand implements Command {
    private static final Option COUNT = option("count", "N", "Ask for this many trials (default: 1).");

    static final Option RETRY_AFTER =
            option("retry-after", "TIME", "First hand out again any trial that has had no result for this long.");

    @Override
    public Usage usage() {
        return new Usage(
                "ask",
                List.of("DIR"),
                "Print the next point of a study to evaluate, as a line of JSON.",
                "runs/oven --space oven.json --budget 40");
    }

    @Override
    public List<Option> options() {
        return StudyOptions.joining(COUNT, RETRY_AFTER);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        int count = arguments.integer(COUNT).orElse(1);
        InputException.require(count >= 1, "--count must be at least 1");
        Optional<Duration> patience = arguments.duration(RETRY_AFTER);
        try (Study study = StudyOptions.join(arguments)) {
            for (int i = 0; i < count && !console.out().checkError(); i++) {
                Optional<Trial> trial = ask(study, patience);
                if (trial.isEmpty()) {
                    console.warn("there is no trial to hand out: " + whyNone(study));
                    break;
                }
                console.out().println(Json.line(StudyJson.question(trial.get())));
            }
        }
        return Main.DONE;
    }

    static Optional<Trial> ask(Study study, Optional<Duration> patience) {
        return patience.isPresent() ? study.ask(patience.get()) : study.ask();
    }

    static String whyNone(Study study) {
        int budget = study.terms().search().budget();
        int running = Trial.State.RUNNING.among(study.trials()).size();
        return budget > 0 && study.evaluations() + running >= budget
                ? "the budget of " + budget + " has been handed out"
                : "the space is exhausted";
    }
}
