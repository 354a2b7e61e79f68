package dev.ergode.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** An axis that is fitted to its values, and ends on round numbers. */
final class Scale {
    private static final int MOST_INTERVALS = 6;

    private final boolean log;
    private final double step;
    private final long first;
    private final long last;

    Scale(boolean log, DoubleStream values) {
        this.log = log;
        DoubleSummaryStatistics range =
                values.map(this::scaled).filter(Double::isFinite).summaryStatistics();
        double low = range.getCount() == 0 ? 0 : range.getMin();
        double high = range.getMax() > low ? range.getMax() : low + Math.max(1, Math.abs(low));
        double least = (high - low) / MOST_INTERVALS;
        double decade = Math.pow(10, Math.floor(Math.log10(least)));
        step = log
                ? Math.ceil(least)
                : decade
                        * DoubleStream.of(1, 2, 5)
                                .filter(digit -> digit * decade >= least)
                                .findFirst()
                                .orElse(10);
        first = (long) Math.floor(low / step);
        last = (long) Math.ceil(high / step);
    }

    /** From 0 at the first tick to 1 at the last; not finite for a value that has no place. */
    double share(double value) {
        return (scaled(value) / step - first) / (last - first);
    }

    double[] ticks() {
        return LongStream.rangeClosed(first, last)
                .mapToDouble(i -> log ? Math.pow(10, i * step) : i * step)
                .toArray();
    }

    static String label(double tick) {
        BigDecimal round = new BigDecimal(tick, new MathContext(10)).stripTrailingZeros();
        return Math.abs(round.scale()) > 4
                ? round.toString().replace("E+", "e").replace('E', 'e')
                : round.toPlainString();
    }

    private double scaled(double value) {
        return log ? Math.log10(value) : value;
    }
}
