package dev.ergode.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.glm.Family;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With much data the posterior of each group is nearly a point, whose predictions are known. */
class PredictorTest {
    @TempDir
    Path folder;

    @Test
    void aLogisticPredictionIsTheGroupsProportionWithItsBinomialInterval() throws IOException {
        List<Prediction> predictions = predict(Family.LOGISTIC, "a,1\na,0\na,0\na,0\nb,1\nb,1\nb,1\nb,1\n");
        double margin = 1.645 * Math.sqrt(0.25 * 0.75 / 2000);
        assertClose(predictions.getFirst(), new Prediction(0.25, 0.25 - margin, 0.25 + margin, 0, 1), 0.002, 0);
        assertClose(predictions.getLast(), new Prediction(1, 1, 1, 1, 1), 0.003, 0);
    }

    @Test
    void aLinearPredictionHasANarrowIntervalForTheMeanAndAWideOneForANewValue() throws IOException {
        Prediction prediction =
                predict(Family.LINEAR, "a,8\na,12\nb,98\nb,102\n").getLast();
        double margin = 1.645 * 2 / Math.sqrt(1000);
        assertClose(prediction, new Prediction(100, 100 - margin, 100 + margin, 100 - 3.29, 100 + 3.29), 0.015, 0.2);
    }

    @Test
    void aPoissonPredictionHasTheQuantilesOfItsCounts() throws IOException {
        Prediction prediction = predict(Family.POISSON, "a,0\na,1\nb,9\nb,11\n").getLast();
        double margin = 1.645 * Math.sqrt(10.0 / 1000);
        // P(count ≤ 15) is 0.951, so the spread of the mean makes it 15 or 16.
        assertClose(prediction, new Prediction(10, 10 - margin, 10 + margin, 5, 15.5), 0.02, 0.5);
    }

    @Test
    void aStoredRunPredictsWithoutItsTableAndRowsDoNotAffectEachOther() throws IOException {
        Path run = folder.resolve("run");
        Path training = Files.copy(Clinic.TABLE, folder.resolve("clinic.csv"));
        RegressionModel model = Clinic.regression(Family.LINEAR).on(Table.read(training));
        Fit fit = Sampler.nuts().seed(1).output(run).sample(model);
        Files.delete(training);
        List<Prediction> all = model.predictor(fit).predict(Table.read(Clinic.TABLE), 0.9, 3);
        Predictor stored = Predictor.open(run);
        assertThat(stored.predict(table("SITE;Dose;Income;Age\nWest;0,00351;20390;29\n"), 0.9))
                .containsExactly(all.get(2));
        assertThatThrownBy(() -> stored.predict(table("site,dose,income,age\nsouth,1,2,3\n"), 0.9))
                .hasMessageContaining("line 2, column \"site\": \"south\" is not one of the levels");
        assertThatThrownBy(() -> stored.predict(table("site,dose,age\nwest,1,3\n"), 0.9))
                .hasMessageContaining("no column called \"income\"");
    }

    @Test
    void eachRowOfALongTableGetsItsOwnPrediction() throws IOException {
        RegressionModel model =
                Regression.of("y").family(Family.LINEAR).on(table("x,y\n1,1.01\n2,1.99\n3,2.99\n4,4.01\n"));
        Predictor predictor = model.predictor(Sampler.nuts().seed(1).draws(10).sample(model));
        String rows = IntStream.range(0, 9000).mapToObj(x -> x + "\n").collect(Collectors.joining("", "x\n", ""));
        List<Prediction> all = predictor.predict(table(rows), 0.9);
        for (int x : new int[] {0, 4095, 4096, 8999}) {
            assertThat(predictor.predict(table("x\n" + x + "\n"), 0.9)).containsExactly(all.get(x));
        }
    }

    @Test
    void afterATableWithDecimalCommasAPointIsNotTakenForGranted() throws IOException {
        RegressionModel model =
                Regression.of("y").family(Family.POISSON).on(table("x;y\n1.000,5;1\n2.000;2\n3.000;9\n"));
        Predictor predictor = model.predictor(Sampler.nuts().seed(1).sample(model));
        assertThatThrownBy(() -> predictor.predict(table("x\n2.500\n"), 0.9)).hasMessageContaining("--decimal");
        assertThatThrownBy(() -> predictor.predict(table("x\n1e9\n"), 0.9))
                .hasMessageContaining("line 2: the prediction overflows");
    }

    private static void assertClose(Prediction actual, Prediction expected, double forMean, double forNew) {
        assertThat(new double[] {actual.mean(), actual.lower(), actual.upper()})
                .containsExactly(new double[] {expected.mean(), expected.lower(), expected.upper()}, within(forMean));
        assertThat(new double[] {actual.newLower(), actual.newUpper()})
                .containsExactly(new double[] {expected.newLower(), expected.newUpper()}, within(forNew));
    }

    private List<Prediction> predict(Family family, String rows) throws IOException {
        RegressionModel model = Regression.of("y").family(family).on(table("group,y\n" + rows.repeat(500)));
        return model.predictor(Sampler.nuts().seed(1).sample(model)).predict(table("group\na\nb\n"), 0.9);
    }

    private Table table(String text) throws IOException {
        return Table.read(Files.writeString(folder.resolve("table.csv"), text));
    }
}
