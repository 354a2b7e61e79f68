package dev.ergode.benchmarks;

import dev.ergode.model.Batch;
import dev.ergode.model.InputException;
import dev.ergode.model.Point;
import dev.ergode.model.SamplingException;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.stan.StanData;
import dev.ergode.stan.StanModel;
import dev.ergode.stan.StanPosterior;
import dev.ergode.store.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares Stan programs with what {@code benchmarks/stan/oracle.cpp} printed for them, and times them. Each line of
 * standard input names a program, its data and that output, with tabs between; each gets a line of JSON in reply.
 */
public final class StanCorpus {
    private static final int COMPILES = 3;
    private static final long BURST_NANOS = 10_000_000;

    private StanCorpus() {}

    /** The argument is how many seconds to time each gradient for, after as long again to warm up. */
    public static void main(String[] arguments) throws IOException {
        double seconds = Double.parseDouble(arguments[0]);
        var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String[] files = line.split("\t", -1);
            Map<String, Object> result = new LinkedHashMap<>();
            try {
                measure(
                        Path.of(files[0]),
                        StanData.read(Path.of(files[1])),
                        Json.read(Path.of(files[2])),
                        seconds,
                        result);
            } catch (InputException | SamplingException e) {
                result.put("error", String.valueOf(e.getMessage()));
            }
            System.out.println(Json.line(result));
        }
    }

    private static void measure(Path program, StanData data, Json oracle, double seconds, Map<String, Object> result) {
        StanPosterior posterior = StanModel.compile(program).printingTo(_ -> {}).with(data);
        result.put("names_agree", posterior.names().equals(oracle.get("names").texts()));
        List<Json> points = oracle.get("points").items();
        Point point = new Point(posterior.dimension());
        double[] errors = new double[3];
        double offset = Double.NaN;
        for (Json expected : points) {
            double value = posterior.logDensity(expected.get("x").numbers(), point.gradient);
            double wanted = expected.get("log_density").number();
            offset = Double.isNaN(offset) ? value - wanted : offset;
            double scale = Math.max(
                    Math.abs(wanted),
                    Math.abs(points.getFirst().get("log_density").number()));
            errors[0] = Math.max(errors[0], Math.abs(value - offset - wanted) / Math.max(1, scale));
            errors[1] = Math.max(
                    errors[1], error(point.gradient, expected.get("gradient").numbers(), point.gradient.length));
            double[] values = new double[posterior.names().size()];
            posterior.constrain(expected.get("x").numbers(), values);
            errors[2] = Math.max(
                    errors[2], error(values, expected.get("values").numbers(), values.length - posterior.generated()));
        }
        result.put("offset", offset);
        result.put("density_error", errors[0]);
        result.put("gradient_error", errors[1]);
        result.put("value_error", errors[2]);
        if (seconds > 0 && !points.isEmpty()) {
            result.put("compile_ms", compileMilliseconds(program, data));
            System.arraycopy(points.getFirst().get("x").numbers(), 0, point.position, 0, point.dimension());
            result.put("microseconds", microseconds(posterior.batch(Team.ALONE), point, 2 * seconds));
        }
    }

    /** The largest difference, over the largest entry or 1. */
    private static double error(double[] found, double[] wanted, int count) {
        double difference = 0;
        double scale = 1;
        for (int i = 0; i < count; i++) {
            difference =
                    Math.max(difference, Double.compare(found[i], wanted[i]) == 0 ? 0 : Math.abs(found[i] - wanted[i]));
            scale = Math.max(scale, Double.isFinite(wanted[i]) ? Math.abs(wanted[i]) : 0);
        }
        return difference / scale;
    }

    private static double compileMilliseconds(Path program, StanData data) {
        double[] times = new double[COMPILES];
        for (int i = 0; i < times.length; i++) {
            long began = System.nanoTime();
            StanModel.compile(program).with(data);
            times[i] = (System.nanoTime() - began) / 1e6;
        }
        return Statistics.quantile(times, 0.5);
    }

    /** The best burst, as the oracle reports. */
    private static double microseconds(Batch batch, Point point, double seconds) {
        Point[] points = {point};
        double best = Double.POSITIVE_INFINITY;
        long count = 1;
        for (long began = System.nanoTime(); System.nanoTime() - began < seconds * 1e9; ) {
            long start = System.nanoTime();
            for (long i = 0; i < count; i++) {
                batch.evaluate(points, 1);
            }
            long spent = System.nanoTime() - start;
            best = Math.min(best, spent / 1e3 / count);
            count *= spent < BURST_NANOS ? 2 : 1;
        }
        return best;
    }
}
