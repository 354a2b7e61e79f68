package dev.ergode.draws;

import dev.ergode.model.Words;
import java.util.List;
import java.util.Map;

/** The text of a Stan CSV file, in the layout that CmdStanPy's reader requires. */
public final class StanCsv {
    public static final List<String> SAMPLER_COLUMNS =
            List.of("lp__", "accept_stat__", "stepsize__", "treedepth__", "n_leapfrog__", "divergent__", "energy__");

    /** A setting of our own, which tells chains of one model and data from those of another. */
    public static final String FINGERPRINT = "fingerprint";

    private static final int COUNT_WIDTH = 10;
    private static final double LARGEST_WHOLE = 1e15;

    private StanCsv() {}

    /** The first lines, whose length does not depend on the count, so that it can be corrected in place. */
    static String opening(int draws) {
        String count = Integer.toString(draws);
        return "# method = sample\n# num_samples = " + count + " ".repeat(COUNT_WIDTH - count.length()) + "\n";
    }

    /** The rest of the configuration, and the names of the columns. */
    public static String header(Map<String, ?> configuration, List<String> columns) {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, ?> entry : configuration.entrySet()) {
            text.append("# ")
                    .append(entry.getKey())
                    .append(" = ")
                    .append(entry.getValue())
                    .append('\n');
        }
        return text.append(String.join(",", columns)).append('\n').toString();
    }

    /** The format has no low-rank metric, so the diagonal stands for it. */
    public static String adaptation(double stepSize, double[] variances) {
        StringBuilder text = new StringBuilder("# Adaptation terminated\n# Step size = ").append(stepSize);
        text.append("\n# Diagonal elements of inverse mass matrix:\n# ");
        appendRow(text, variances, ", ");
        return text.toString();
    }

    public static String timing(double warmupSeconds, double samplingSeconds) {
        return "# \n#  Elapsed Time: " + plain(warmupSeconds) + " seconds (Warm-up)\n#                "
                + plain(samplingSeconds) + " seconds (Sampling)\n#                "
                + plain(warmupSeconds + samplingSeconds) + " seconds (Total)\n# \n";
    }

    /** Each number is the shortest that reads back exactly. */
    static void appendRow(StringBuilder text, double[] values, String separator) {
        for (int i = 0; i < values.length; i++) {
            if (i > 0) {
                text.append(separator);
            }
            appendNumber(text, values[i]);
        }
        text.append('\n');
    }

    /** The shortest text that reads back exactly. */
    public static String number(double value) {
        StringBuilder text = new StringBuilder();
        appendNumber(text, value);
        return text.toString();
    }

    private static void appendNumber(StringBuilder text, double value) {
        long whole = (long) value;
        if (Double.compare((double) whole, value) == 0 && Math.abs(value) < LARGEST_WHOLE) {
            text.append(whole);
        } else if (Double.isInfinite(value)) {
            text.append(value > 0 ? "inf" : "-inf");
        } else {
            text.append(value);
        }
    }

    /** CmdStanPy misreads a time with an exponent. */
    private static String plain(double seconds) {
        return Words.decimals(seconds, 3);
    }
}
