package dev.ergode.regression;

import dev.ergode.glm.Family;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * A regression on standardised columns, the intercept's among them, with independent normal priors. A linear one also
 * has sigma ~ Exponential(1). Its posterior is a potential that reports the coefficients, then the log of sigma.
 *
 * @param columns passes each column, with its index, to the action
 */
@SuppressWarnings("ArrayRecordComponent")
record StandardProblem(
        Family family,
        double[] response,
        Consumer<ObjIntConsumer<double[]>> columns,
        double[] priorMeans,
        double[] priorSds) {
    int rows() {
        return response.length;
    }

    int width() {
        return priorSds.length;
    }
}
