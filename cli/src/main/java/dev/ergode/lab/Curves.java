package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What several experiments do with their curves. */
final class Curves {
    private Curves() {}

    /** The median of the runs at each of their steps, which count from 1. */
    static Chart.Line median(String name, double[][] runs) {
        double[] medians = new double[runs[0].length];
        Arrays.setAll(
                medians,
                at -> Statistics.quantile(
                        Arrays.stream(runs).mapToDouble(run -> run[at]).toArray(), 0.5));
        return numbered(name, medians);
    }

    static Chart.Line numbered(String name, double[] values) {
        return new Chart.Line(
                name, IntStream.rangeClosed(1, values.length).asDoubleStream().toArray(), values);
    }

    /** The least-squares slope of log y on log x. */
    static double exponent(Chart.Line line) {
        double[] xs = Arrays.stream(line.xs()).map(Math::log).toArray();
        double mean = Statistics.mean(xs);
        double sum = 0;
        for (int i = 0; i < xs.length; i++) {
            sum += (xs[i] - mean) * Math.log(line.ys()[i]);
        }
        return sum / Statistics.sumOfSquares(xs, mean);
    }

    /** Where the power law that fits the line has the value. */
    static double crossing(Chart.Line line, double value) {
        double logX = Arrays.stream(line.xs()).map(Math::log).average().orElseThrow();
        double logY = Arrays.stream(line.ys()).map(Math::log).average().orElseThrow();
        return Math.exp(logX + (Math.log(value) - logY) / exponent(line));
    }
}
