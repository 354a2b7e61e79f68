package dev.ergode.cli;

import static dev.ergode.cli.Arguments.flag;
import static dev.ergode.cli.Arguments.option;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.search.Acquisition;
import dev.ergode.search.Model;
import dev.ergode.search.Optimizer;
import dev.ergode.space.Space;
import dev.ergode.study.Plan;
import dev.ergode.study.Study;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.Option;

/** The settings of a new study. */
final class StudyOptions {
    static final Option BUDGET = option("budget", "N", "The evaluations to spend in all, failures included.");

    static final Option SPACE = option("space", "SPACE.json", "Start the study, if the folder holds none yet.");
    static final Option MAXIMIZE = flag("maximize", "Seek the highest value, and not the lowest.");
    private static final Option NOISY = flag("noisy", "A point gives another value each time.");
    private static final Option METHOD =
            option("method", "NAME", "dlo (default), or for a cheap objective anneal (noisy) or mala (smooth).");
    private static final Option TEMPERATURE =
            option("temperature", "T", "Keeps mala at this temperature; else it cools.");
    private static final Option PLAIN = flag("plain", "The published algorithm, with nothing borrowed.");
    private static final Option SURROGATE = option("surrogate", "NAME", choices(Model.AUTO));
    private static final Option ACQUISITION = option("acquisition", "NAME", choices(Acquisition.AUTO));

    static final List<Option> SETTINGS =
            List.of(MAXIMIZE, NOISY, OutputOptions.SEED, METHOD, TEMPERATURE, PLAIN, SURROGATE, ACQUISITION);

    private StudyOptions() {}

    /** As in "auto (default), gp or network." */
    private static String choices(Enum<?> usual) {
        List<String> names = Arrays.stream(usual.getDeclaringClass().getEnumConstants())
                .map(each -> each.name().toLowerCase(Locale.ROOT) + (each.equals(usual) ? " (default)" : ""))
                .toList();
        return Words.alternatives(names) + ".";
    }

    /** The space of a new run, which is its first operand. */
    static Space read(Arguments arguments, String ifStan) {
        OutputOptions.requireUnused(arguments);
        InputException.require(!arguments.operand(0).toString().endsWith(".stan"), ifStan);
        return Space.read(arguments.operand(0));
    }

    static Plan plan(Space space, Arguments arguments) {
        Plan plan = arguments.has(MAXIMIZE) ? Study.maximize(space) : Study.minimize(space);
        plan = arguments.choice(METHOD, Optimizer.class).map(plan::method).orElse(plan);
        plan = arguments.number(TEMPERATURE).map(plan::temperature).orElse(plan);
        plan = arguments.integer(BUDGET).map(plan::budget).orElse(plan);
        plan = arguments.longInteger(OutputOptions.SEED).map(plan::seed).orElse(plan);
        plan = arguments.choice(SURROGATE, Model.class).map(plan::surrogate).orElse(plan);
        plan = arguments
                .choice(ACQUISITION, Acquisition.class)
                .map(plan::acquisition)
                .orElse(plan);
        return plan.noisy(arguments.has(NOISY)).plain(arguments.has(PLAIN));
    }

    /** The options of {@link #join}, after those given. */
    static List<Option> joining(Option... first) {
        List<Option> options = new ArrayList<>(List.of(first));
        options.addAll(List.of(SPACE, BUDGET));
        options.addAll(SETTINGS);
        return options;
    }

    /** The study in the folder that is the first operand, which is started if a space is given. */
    static Study join(Arguments arguments) {
        Path folder = arguments.operand(0);
        if (arguments.has(SPACE)) {
            return plan(Space.read(arguments.path(SPACE).orElseThrow()), arguments)
                    .output(folder)
                    .join();
        }
        InputException.require(Study.isIn(folder), folder + " holds no study; start one with --space SPACE.json");
        arguments.refuse(SETTINGS, "is a setting of a new study, and goes with --space");
        Study study = Study.open(folder);
        arguments.integer(BUDGET).ifPresent(study::setBudget);
        return study;
    }
}
