package dev.ergode.cli;

import dev.ergode.study.Study;
import java.util.List;
import org.apache.commons.cli.Option;

final class RetractCommand implements Command {
    private static final Option REASON = Arguments.option("reason", "TEXT", "Kept in the journal.");

    @Override
    public Usage usage() {
        return new Usage(
                "retract",
                List.of("DIR", "TRIAL"),
                "Make a study ignore a bogus trial. Its journal keeps it.",
                "runs/oven 7 --reason \"the sensor was unplugged\"");
    }

    @Override
    public List<Option> options() {
        return List.of(REASON);
    }

    @Override
    public int run(Arguments arguments, Console console) {
        try (Study study = Study.open(arguments.operand(0))) {
            study.retract(arguments.trial(1), arguments.text(REASON).orElse("no reason was given"));
        }
        return Main.DONE;
    }
}
