package dev.ergode.cli;

import dev.ergode.glm.Family;
import dev.ergode.regression.Regression;
import dev.ergode.regression.RegressionModel;
import dev.ergode.sampling.Sampler;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "regress",
        description = "Samples a Bayesian regression of one column of a table on the others.",
        footer = {"", "Example:", "  ergode regress homes.csv --response price --family linear --drop id"})
@SuppressWarnings("NullAway.Init")
final class RegressCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DATA.csv", description = "A table with a header.")
    private Path data;

    @Option(names = "--response", paramLabel = "COLUMN", required = true, description = "The column to explain.")
    private String response;

    @Option(names = "--family", paramLabel = "NAME", description = "logistic (default), linear or poisson.")
    private Family family = Family.LOGISTIC;

    @Option(
            names = "--prior-sd",
            paramLabel = "S",
            description = "One N(0, S^2) prior on the raw coefficients (default: weak priors scaled to the data).")
    private @Nullable Double priorSd;

    @Option(names = "--no-intercept", description = "Fit no intercept.")
    private boolean noIntercept;

    @Option(names = "--columns", paramLabel = "COLUMN", split = ",", description = "Use only these columns.")
    private String[] columns = {};

    @Option(names = "--drop", paramLabel = "COLUMN", split = ",", description = "Leave these columns out.")
    private String[] drop = {};

    @Option(
            names = "--categorical",
            paramLabel = "COLUMN",
            split = ",",
            description = "Make each value of these columns a level, numbers too.")
    private String[] categorical = {};

    @Option(
            names = "--positive",
            paramLabel = "VALUE",
            description = "The value of a two-valued response that counts as 1.")
    private @Nullable String positive;

    @Option(names = "--drop-incomplete", description = "Leave out rows with a missing value, and say which.")
    private boolean dropIncomplete;

    @Mixin
    private TableOptions table;

    @Mixin
    private SamplerOptions settings;

    @Mixin
    private RunOptions run;

    @Mixin
    private Console console;

    @Override
    public Integer call() {
        Sampler sampler = run.configure(settings.sampler(), console);
        RegressionModel model = regression().on(table.read(data));
        model.notes().forEach(console::warn);
        return run.run(sampler, console, ready -> settings.sample(ready, model, data));
    }

    private Regression regression() {
        Regression regression = Regression.of(response)
                .family(family)
                .intercept(!noIntercept)
                .columns(columns)
                .drop(drop)
                .categorical(categorical)
                .dropIncomplete(dropIncomplete);
        regression = priorSd == null ? regression : regression.priorSd(priorSd);
        return positive == null ? regression : regression.positive(positive);
    }
}
