package dev.ergode.glm;

import dev.ergode.numerics.Kernels;
import java.util.Locale;

/** The distribution of a response given its linear predictor η, with the canonical link. */
public enum Family {
    /** 0 or 1, with log odds η. */
    LOGISTIC,
    /** Normal, with mean η. The loss is that of unit variance. */
    LINEAR,
    /** A count, with log mean η. */
    POISSON;

    private static final Kernels KERNELS = Kernels.best();

    /** The negative log likelihood up to a constant. Replaces each predictor with the derivative of its term. */
    double loss(double[] predictors, int from, double[] outcomes, double[] perfect, double[] scratch) {
        return switch (this) {
            case LOGISTIC -> KERNELS.logistic(predictors, from, outcomes, scratch);
            case LINEAR -> {
                KERNELS.axpy(-1, outcomes, 0, predictors, from, outcomes.length);
                yield KERNELS.dot(predictors, from, predictors, from, outcomes.length) / 2;
            }
            case POISSON -> poisson(predictors, from, outcomes, perfect);
        };
    }

    /** Half the deviance. The plain form, Σ exp η − y·η, would lose all its digits to cancellation for large counts. */
    private static double poisson(double[] predictors, int from, double[] outcomes, double[] logOutcomes) {
        double loss = 0;
        for (int i = 0; i < outcomes.length; i++) {
            loss -= outcomes[i] * (predictors[from + i] - logOutcomes[i]);
        }
        KERNELS.exp(predictors, from, outcomes.length);
        for (int i = 0; i < outcomes.length; i++) {
            predictors[from + i] -= outcomes[i];
            loss += predictors[from + i];
        }
        return loss;
    }

    /** The predictors that would fit the outcomes perfectly, where {@link #loss} needs them. */
    double[] perfectFit(double[] outcomes) {
        double[] logs = new double[this == POISSON ? outcomes.length : 0];
        for (int i = 0; i < logs.length; i++) {
            logs[i] = outcomes[i] > 0 ? Math.log(outcomes[i]) : 0;
        }
        return logs;
    }

    /** Replaces each linear predictor with the mean of the response. */
    public void toMeans(double[] predictors) {
        if (this == LOGISTIC) {
            for (int i = 0; i < predictors.length; i++) {
                predictors[i] = -predictors[i];
            }
            KERNELS.exp(predictors, 0, predictors.length);
            for (int i = 0; i < predictors.length; i++) {
                predictors[i] = 1 / (1 + predictors[i]);
            }
        } else if (this == POISSON) {
            KERNELS.exp(predictors, 0, predictors.length);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
