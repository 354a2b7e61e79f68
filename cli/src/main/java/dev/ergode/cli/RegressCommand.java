package dev.ergode.cli;

import static dev.ergode.cli.Arguments.flag;
import static dev.ergode.cli.Arguments.option;

import dev.ergode.glm.Family;
import dev.ergode.glm.Likelihood;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.regression.Regression;
import dev.ergode.regression.RegressionModel;
import dev.ergode.regression.Smoothness;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.StepRule;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Option;

final class RegressCommand implements Command {
    private static final Option RESPONSE = option("response", "COLUMN", "The column to explain. Required.");
    private static final Option FAMILY = option("family", "NAME", "logistic (default), linear or poisson.");
    private static final Option PRIOR_SD =
            option("prior-sd", "S", "N(0, S^2) on each raw coefficient (default: scaled to the data).");
    private static final Option NO_INTERCEPT = flag("no-intercept", "Fit no intercept.");
    private static final Option COLUMNS = option("columns", "A,B", "Use only these columns.");
    private static final Option DROP = option("drop", "A,B", "Leave these columns out.");
    private static final Option CATEGORICAL =
            option("categorical", "A,B", "Make each value of these columns a level, numbers too.");
    private static final Option POSITIVE =
            option("positive", "VALUE", "The value of a two-valued response that counts as 1.");
    static final Option DROP_INCOMPLETE =
            flag("drop-incomplete", "Leave out rows with a missing value, and say which.");

    private static final Option ACCURACY =
            option("accuracy", "E", "uhmc takes its steps from bounds, for a Wasserstein distance of E.");

    @Override
    public Usage usage() {
        return new Usage(
                "regress",
                List.of("DATA.csv"),
                "Sample a Bayesian regression of one column on the others.",
                "examples/breast_cancer.csv --response label");
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(List.of(
                RESPONSE,
                FAMILY,
                PRIOR_SD,
                NO_INTERCEPT,
                COLUMNS,
                DROP,
                CATEGORICAL,
                POSITIVE,
                DROP_INCOMPLETE,
                ACCURACY,
                TableOptions.DECIMAL,
                OnlineOptions.ONLINE,
                OnlineOptions.EVERY,
                OnlineOptions.FIRST_ROWS,
                ClusterOptions.BY,
                ClusterOptions.SHARDED));
        options.addAll(SamplerOptions.OPTIONS);
        options.addAll(RunOptions.OPTIONS);
        return options;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Family family = arguments.choice(FAMILY, Family.class).orElse(Family.LOGISTIC);
        Regression regression = regression(arguments).family(family);
        if (arguments.has(OnlineOptions.ONLINE)) {
            arguments.refuse(notForOnline(), "cannot go with --online, which has one chain and tunes it");
            return OnlineOptions.start(regression, arguments, console);
        }
        arguments.refuse(List.of(OnlineOptions.EVERY, OnlineOptions.FIRST_ROWS), "goes with --online");
        InputException.require(
                !arguments.operand(0).equals(OnlineOptions.STANDARD_INPUT), "only --online reads a pipe");
        Sampler tuned = RunOptions.configure(SamplerOptions.sampler(arguments), arguments, console);
        if (arguments.has(ClusterOptions.SHARDED) || arguments.has(ClusterOptions.BY)) {
            arguments.refuse(List.of(ACCURACY, TableOptions.DECIMAL), "is for a table on one machine");
            return arguments.has(ClusterOptions.SHARDED)
                    ? ClusterOptions.sharded(regression, tuned, arguments, console)
                    : ClusterOptions.byGroup(regression, tuned, arguments, console);
        }
        if (console.threads() > 1) {
            Thread.ofPlatform().daemon().start(() -> Likelihood.rehearse(family));
        }
        RegressionModel model = regression.on(TableOptions.read(arguments.operand(0), arguments));
        Sampler sampler = arguments.has(ACCURACY) ? byRule(tuned, regression, arguments, console) : tuned;
        model.notes().forEach(console::warn);
        return RunOptions.sample(sampler, model, arguments, console);
    }

    private static List<Option> notForOnline() {
        List<Option> options = new ArrayList<>(SamplerOptions.OPTIONS);
        options.removeAll(List.of(OutputOptions.OUTPUT, OutputOptions.SEED));
        options.addAll(List.of(
                ClusterOptions.BY,
                ClusterOptions.SHARDED,
                ACCURACY,
                RunOptions.DRAWS,
                RunOptions.UNTIL_ESS,
                FitPrinter.ALL));
        return options;
    }

    /** Reads the table again, so that no ordinary run has to keep it while it samples. */
    private static Sampler byRule(Sampler sampler, Regression regression, Arguments arguments, Console console) {
        SamplerOptions.requireRoomForRule(arguments);
        double accuracy = arguments.number(ACCURACY).orElseThrow();
        Smoothness bounds = regression.smoothness(TableOptions.read(arguments.operand(0), arguments));
        StepRule rule = bounds.rule();
        console.err()
                .println("The rows' coherence is " + Words.significant(bounds.coherence(), 3) + ", the curvature from "
                        + Words.significant(rule.leastCurvature(), 3) + " to "
                        + Words.significant(rule.greatestCurvature(), 3)
                        + ", and the Hessian's Lipschitz constant " + Words.significant(rule.hessianLipschitz(), 3)
                        + ".\nThat gives steps of "
                        + Words.significant(rule.stepSize(accuracy), 3) + " over a length of "
                        + Words.significant(rule.length(), 3)
                        + ", and predicts " + Words.count(rule.gradients(accuracy), "gradient")
                        + " for an independent draw.");
        return rule.applyTo(sampler, accuracy);
    }

    private static Regression regression(Arguments arguments) {
        String response = arguments
                .text(RESPONSE)
                .orElseThrow(() -> new InputException("name the column to explain with --response COLUMN"));
        Regression regression = Regression.of(response)
                .intercept(!arguments.has(NO_INTERCEPT))
                .columns(arguments.names(COLUMNS))
                .drop(arguments.names(DROP))
                .categorical(arguments.names(CATEGORICAL))
                .dropIncomplete(arguments.has(DROP_INCOMPLETE));
        regression = arguments.number(PRIOR_SD).map(regression::priorSd).orElse(regression);
        return arguments.text(POSITIVE).map(regression::positive).orElse(regression);
    }
}
