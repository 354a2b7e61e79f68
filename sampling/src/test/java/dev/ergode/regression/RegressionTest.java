package dev.ergode.regression;

import static dev.ergode.sampling.Targets.everything;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Summary;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.glm.Family;
import dev.ergode.model.InputException;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.sampling.Targets;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RegressionTest {
    private static final Sampler SAMPLER = Sampler.nuts().seed(1);

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void eachFamilyMatchesCmdStanOnUnstandardisedColumns(Family family) throws IOException {
        Fit fit = SAMPLER.draws(25_000).sample(Clinic.regression(family).on(Table.read(Clinic.TABLE)));
        Clinic.assertMatchesCmdStan(fit, family);
        assertThat(fit.summary().estimates())
                .extracting(Estimate::label)
                .startsWith("intercept", "age", "income", "dose", "site=north", "site=west");
    }

    @Property(seed = "1", tries = 40)
    void theGradientMatchesFiniteDifferences(
            @ForAll Family family, @ForAll boolean intercept, @ForAll boolean defaultPrior, @ForAll long seed) {
        Regression regression = Clinic.regression(family).intercept(intercept);
        RegressionModel model = (defaultPrior ? regression : regression.priorSd(30)).on(Table.read(Clinic.TABLE));
        double[] x = new Random(seed).doubles(model.dimension(), -0.5, 0.5).toArray();
        double[] gradient = new double[x.length];
        model.evaluate(x, gradient);
        for (int j = 0; j < x.length; j++) {
            double[] moved = x.clone();
            moved[j] += 1e-5;
            double above = model.evaluate(moved, new double[x.length]);
            moved[j] -= 2e-5;
            assertThat(gradient[j])
                    .isCloseTo(
                            (above - model.evaluate(moved, new double[x.length])) / 2e-5,
                            within(1e-5 * (1 + Math.abs(gradient[j]))));
        }
    }

    @Test
    void theRidgeOptionsGiveTheRidgePotential() {
        Table table = Table.read(Clinic.TABLE);
        RegressionModel model = Regression.of("cured")
                .columns("age", "dose")
                .intercept(false)
                .priorSd(Math.sqrt(0.5))
                .on(table);
        double[] x = {0.7, -0.01};
        double[] theta = new double[2];
        model.constrain(x, theta);
        double expected = theta[0] * theta[0] + theta[1] * theta[1];
        for (int row = 0; row < table.rows(); row++) {
            double z = theta[0] * table.column("age").number(row)
                    + theta[1] * table.column("dose").number(row);
            expected += Math.log1p(Math.exp(z)) - table.column("cured").number(row) * z;
        }
        assertThat(model.evaluate(x, new double[2])).isCloseTo(expected, within(1e-10));
        assertThat(model.names()).containsExactly("theta.1", "theta.2");
    }

    @Test
    void drawsFromATableThatThreadsShareDoNotDependOnTheThreads() throws IOException {
        RegressionModel model = Regression.of("y").on(noise(4000, 40));
        assertThat(model.parallelism()).isEqualTo(4);
        Sampler brief = SAMPLER.chains(9).warmup(20).draws(10);
        double[][][] expected = everything(brief.threads(1).sample(model));
        assertThat(everything(brief.threads(3).sample(model)))
                .as("split by rows")
                .isDeepEqualTo(expected);
        assertThat(everything(brief.threads(6).sample(model)))
                .as("split by chains")
                .isDeepEqualTo(expected);
    }

    @Test
    void noiseATenThousandthOfTheDataIsResolved() throws IOException {
        Table table = table("a,b,y", 200, _ -> {
            double a = 1e9 * random.nextGaussian();
            double b = 1e-9 * random.nextGaussian();
            return a + "," + b + "," + (5 + 2e-9 * a - 3e9 * b + 1e-4 * random.nextGaussian());
        });
        Summary summary = SAMPLER.sample(
                        Regression.of("y").family(Family.LINEAR).on(table))
                .summary();
        assertThat(summary.verdict()).isEqualTo(Verdict.TRUSTED);
        assertThat(summary.estimate("sigma").mean()).isCloseTo(1e-4, withinPercentage(15));
        assertThat(summary.estimate("a").mean()).isCloseTo(2e-9, withinPercentage(0.002));
        assertThat(summary.estimate("b").mean()).isCloseTo(-3e9, withinPercentage(0.002));
    }

    @Test
    void withNoInterceptThePriorDoesNotOverruleAColumnFarFromZero() throws IOException {
        Table table = table(
                "group,year,y",
                210,
                i -> "ab".charAt(i % 2) + "," + (2000 + i % 21) + ","
                        + (0.5 * (i % 21) + i % 2 + random.nextGaussian()));
        Regression linear = Regression.of("y").family(Family.LINEAR);
        Estimate expected = SAMPLER.sample(linear.on(table)).summary().estimate("year");
        Summary summary = SAMPLER.sample(linear.intercept(false).on(table)).summary();
        assertThat(summary.verdict()).isEqualTo(Verdict.TRUSTED);
        assertThat(summary.estimate("year").mean()).isCloseTo(expected.mean(), within(0.1 * expected.sd()));
    }

    @Test
    void countsOfATrillionSample() throws IOException {
        Table table =
                table("x,y", 200, i -> i % 2 + "," + Math.round(1e12 * (1 + i % 2) + 1e6 * random.nextGaussian()));
        Summary summary = SAMPLER.sample(
                        Regression.of("y").family(Family.POISSON).on(table))
                .summary();
        assertThat(summary.verdict()).isEqualTo(Verdict.TRUSTED);
        assertThat(summary.estimate("x").mean()).isCloseTo(Math.log(2), within(5e-7));
        assertThat(summary.estimate("x").sd()).isCloseTo(Math.sqrt(1.5e-14), withinPercentage(10));
    }

    @Test
    void aResponseThatTheColumnsDetermineIsNamed() throws IOException {
        RegressionModel model = Regression.of("y")
                .family(Family.LINEAR)
                .on(table("a,b,y", 50, i -> i + "," + i * i + "," + (3 + 2 * i)));
        assertThatThrownBy(() -> SAMPLER.sample(model)).hasMessageContaining("determine \"y\" exactly");
    }

    @Test
    void aRescaledTableOrAnotherModelCannotUseARunsDraws() throws IOException {
        Path run = folder.resolve("run");
        Fit fit = SAMPLER.draws(10).output(run).sample(Regression.of("y").on(table("x,y", 9, i -> i + "," + i % 2)));
        RegressionModel rescaled = Regression.of("y").on(table("x,y", 9, i -> 128 * i + "," + i % 2));
        assertThatThrownBy(() -> SAMPLER.draws(20).resume(run, rescaled)).hasMessageContaining("its data differ");
        assertThatThrownBy(() -> rescaled.predictor(fit)).hasMessageContaining("not from this regression");
    }

    @Test
    void separatedClassesSample() throws IOException {
        Summary summary = SAMPLER.sample(Regression.of("y").on(table("x,y", 40, i -> i + "," + (i < 20 ? 0 : 1))))
                .summary();
        assertThat(summary.verdict()).isEqualTo(Verdict.TRUSTED);
        assertThat(summary.estimate("x").q5()).isPositive();
    }

    @Test
    void aConstantColumnFollowsItsPriorAndDuplicatesShareTheirEffect() throws IOException {
        Table table = table("x,x,seven,zero,y", 300, _ -> {
            double x = random.nextGaussian();
            return x + "," + x + ",7,0," + (2 * x + 0.1 * random.nextGaussian());
        });
        RegressionModel model =
                Regression.of("y").family(Family.LINEAR).priorSd(3).on(table);
        Summary summary = SAMPLER.sample(model).summary();
        assertThat(summary.verdict()).isEqualTo(Verdict.TRUSTED);
        Targets.assertMoments(summary.estimate("seven"), 0, 3);
        Targets.assertMoments(summary.estimate("zero"), 0, 3);
        Targets.assertMoments(summary.estimate("x (2)"), 1, 3 / Math.sqrt(2));
        assertThat(model.notes()).hasSize(2).allMatch(note -> note.contains("is constant"));
    }

    @ParameterizedTest
    @EnumSource
    void moreColumnsThanRowsSample(Family family) throws IOException {
        Summary summary = SAMPLER.sample(Regression.of("y").family(family).on(noise(15, 40)))
                .summary();
        assertThat(summary.minEss()).isGreaterThan(400);
        assertThat(summary.maxRhat()).isLessThan(1.02);
    }

    @Test
    void theWideFormOfALinearModelHasThePosteriorOfThePlainForm() {
        double[][] columns = new double[5][];
        Arrays.setAll(columns, _ -> random.doubles(9, -1, 1).toArray());
        StandardProblem problem = new StandardProblem(
                Family.LINEAR,
                random.doubles(9, -1, 1).toArray(),
                action -> IntStream.range(0, 5).forEach(j -> action.accept(columns[j], j)),
                new double[5],
                new double[] {0.2, 0.5, 1, 2, 4});
        Sampler careful = SAMPLER.draws(20_000).targetAcceptance(0.95);
        Summary plain = careful.sample(new FusedPosterior(problem)).summary();
        for (Estimate wide :
                careful.sample(new WideLinearPosterior(problem)).summary().estimates()) {
            Estimate expected = plain.estimate(wide.name());
            assertThat(wide.mean())
                    .isCloseTo(expected.mean(), within(4.5 * Math.hypot(wide.mcseMean(), expected.mcseMean())));
            assertThat(wide.sd()).isCloseTo(expected.sd(), within(4.5 * Math.hypot(wide.mcseSd(), expected.mcseSd())));
        }
    }

    @Test
    void columnsCanBeChosenDroppedAndMadeCategorical() throws IOException {
        Table table = table(
                "id,dose,smoker,arm,y",
                12,
                i -> "p" + i + "," + (5 << i % 3) + "," + (i % 2 == 0 ? "Yes" : "NO") + "," + (i < 6 ? "b" : "a") + ","
                        + i % 2);
        Regression regression = Regression.of("Y").drop("ID");
        assertThat(regression.on(table).labels()).containsExactly("intercept", "dose", "smoker=yes", "arm=b");
        assertThat(regression
                        .columns("arm", "dose")
                        .categorical("dose")
                        .intercept(false)
                        .on(table)
                        .labels())
                .containsExactly("arm=a", "arm=b", "dose=10", "dose=20");
    }

    @Test
    void aChangedTableIsRefusedAndAMovedOneIsAccepted() throws IOException {
        Path file = Files.copy(Clinic.TABLE, folder.resolve("clinic.csv"));
        Path run = folder.resolve("run");
        SAMPLER.draws(10).output(run).sample(Clinic.regression(Family.POISSON).on(Table.read(file)));
        Files.writeString(file, Files.readString(file).replace("38120", "38121"));
        assertThatThrownBy(() -> Regression.reopen(run))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("has changed");
        Files.delete(file);
        assertThatThrownBy(() -> Regression.reopen(run)).hasMessageContaining("--data");
        assertThat(Sampler.nuts()
                        .draws(20)
                        .resume(run, Regression.reopen(run, Clinic.TABLE))
                        .summary()
                        .length())
                .isEqualTo(20);
    }

    private Table noise(int rows, int columns) throws IOException {
        String header =
                IntStream.range(0, columns).mapToObj(j -> "x" + j + ",").collect(Collectors.joining("", "", "y"));
        return table(
                header,
                rows,
                i -> random.doubles(columns).mapToObj(x -> x + ",").collect(Collectors.joining()) + i % 2);
    }

    private Table table(String header, int rows, IntFunction<String> row) throws IOException {
        String text = IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
        return Table.read(Files.writeString(folder.resolve("table.csv"), text));
    }
}
