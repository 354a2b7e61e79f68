package dev.ergode.surrogate;

/** Loops over every pair of a point and an anchor. Each uses one index for all its arrays, so C2 vectorises it. */
final class PairLoops {
    private PairLoops() {}

    /** Turns squared distances, which rounding may have left below 0, into r and −r. */
    static void roots(double rate, double[] distances, double[] negated, int from, int to) {
        for (int i = from; i < to; i++) {
            double r = rate * Math.sqrt(Math.abs(distances[i]));
            distances[i] = r;
            negated[i] = -r;
        }
    }

    static void matern(double[] distances, double[] decays, double[] materns, int from, int to) {
        for (int i = from; i < to; i++) {
            materns[i] = (1 + distances[i] * (1 + distances[i] * (1.0 / 3))) * decays[i];
        }
    }

    static void combine(
            SumKernel kernel, double[] materns, double[] additives, double[] products, double[] out, int from, int to) {
        double matern = kernel.matern;
        double additive = kernel.additive;
        double quadratic = kernel.quadratic;
        for (int i = from; i < to; i++) {
            out[i] = matern * materns[i] + additive * additives[i] + quadratic * products[i] * products[i];
        }
    }

    /** Turns each decay into weight · (1 + r)·exp(−r), and weighs each product. */
    static void weigh(double[] weights, double[] distances, double[] decays, double[] products, int from, int to) {
        for (int i = from; i < to; i++) {
            decays[i] *= weights[i] * (1 + distances[i]);
            products[i] *= weights[i];
        }
    }
}
