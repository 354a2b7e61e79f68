package dev.ergode.cmdstan;

import dev.ergode.draws.StanCsv;
import dev.ergode.model.InputException;
import dev.ergode.numerics.RandomStream;
import dev.ergode.sampling.ChainListener;
import dev.ergode.sampling.Sampler;
import dev.ergode.store.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** CmdStan's method {@code sample}. */
final class Chains {
    private static final int CMDSTAN_WARMUP = 1000;
    private static final int OWN_WARMUP = 300;

    private final Invocation run;
    private final Call call;
    private final int count;
    private final int warmup;
    private final int samples;
    private final int thin;
    private final int refresh;
    private final int maxDepth;
    private final boolean saveWarmup;
    private final boolean fixed;
    private final boolean adapts;
    private final String metric;

    Chains(Invocation run) {
        this.run = run;
        call = run.call;
        count = call.chains().size();
        samples = call.count("num_samples", 1000, 0);
        thin = call.count("thin", 1, 1);
        refresh = call.count("refresh", 100, 0);
        maxDepth = call.count("max_depth", 10, 1);
        saveWarmup = call.flag("save_warmup", false);
        fixed = call.choice("algorithm", "hmc", "fixed_param").equals("fixed_param") || run.posterior.dimension() == 0;
        // A client that saves the warm-up counts its rows.
        warmup = fixed ? 0 : call.count("num_warmup", saveWarmup ? CMDSTAN_WARMUP : OWN_WARMUP, 0);
        adapts = call.flag("engaged", true) && warmup > 0;
        call.choice("engine", "nuts");
        metric = call.text("metric")
                .map(_ -> call.choice("metric", "diag_e", "dense_e", "unit_e"))
                .orElse("");
    }

    void run() {
        List<Listener> listeners = new ArrayList<>();
        try {
            call.chains().forEach(id -> listeners.add(new Listener(id)));
            boolean ownMetrics = call.text("metric_file").isPresent()
                    && !call.input("metric_file", run.id).equals(call.file("metric_file"));
            if (fixed) {
                run.console.println("There is nothing to sample, running fixed_param sampler.");
                listeners.forEach(this::repeat);
            } else if (ownMetrics) {
                listeners.forEach(listener -> sample(List.of(listener)));
            } else {
                sample(listeners);
            }
            listeners.forEach(Listener::finish);
        } finally {
            listeners.forEach(listener -> listener.out.close());
        }
    }

    private void repeat(Listener listener) {
        double[] point = run.starts(listener.id, 1, true)[0];
        double[] values = new double[run.posterior.names().size()];
        RandomStream seeds = RandomStream.of(run.seed, listener.id);
        for (int draw = 0; draw < samples; draw++) {
            run.posterior
                    .generate(point, Double.doubleToLongBits(seeds.uniform()), values)
                    .ifPresent(run.console::println);
            listener.draw(DoubleStream.concat(DoubleStream.of(0, 0), Arrays.stream(values))
                    .toArray());
        }
    }

    private void sample(List<Listener> listeners) {
        int first = listeners.getFirst().id;
        Sampler sampler = run.sampler()
                .start(run.starts(first, listeners.size(), false))
                .maxDepth(maxDepth)
                .warmup(adapts ? warmup : 0)
                .draws(Math.max(1, adapts ? samples : warmup + samples))
                .lowRank(!metric.equals("diag_e"))
                .adaptMetric(adapts && !metric.equals("unit_e"));
        sampler = call.number("delta").map(sampler::targetAcceptance).orElse(sampler);
        sampler = call.number("stepsize")
                .or(() -> adapts ? Optional.empty() : Optional.of(1.0))
                .map(sampler::stepSize)
                .orElse(sampler);
        if (call.text("metric_file").isPresent()) {
            sampler = sampler.inverseMetric(variances(call.input("metric_file", first)));
        }
        sampler.stream(run.posterior, first - 1, listeners);
    }

    private double[] variances(Path file) {
        try {
            List<Json> rows = Json.parse(Files.readAllBytes(file), file.toString())
                    .get("inv_metric")
                    .items();
            boolean dense = rows.stream().anyMatch(Json::isList);
            InputException.require(
                    adapts || !dense,
                    "Ergode can only start from the diagonal of a dense metric, so leave adaptation on");
            InputException.require(
                    !dense || rows.stream().allMatch(row -> row.items().size() == rows.size()),
                    file + ": inv_metric is not square");
            return IntStream.range(0, rows.size())
                    .mapToDouble(i -> (dense ? rows.get(i).items().get(i) : rows.get(i)).number())
                    .toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes one chain. Without adaptation, its first draws are the warm-up. */
    private final class Listener implements ChainListener {
        final int id;
        final OutputFile out;
        private final long began = System.nanoTime();
        private long warmed = began;
        private String adaptation = "";
        private int done;

        Listener(int id) {
            this.id = id;
            out = run.open(
                    call.ofChain(call.output(), id),
                    id,
                    fixed ? StanCsv.SAMPLER_COLUMNS.subList(0, 2) : StanCsv.SAMPLER_COLUMNS,
                    run.posterior.names(),
                    "num_samples",
                    samples,
                    "num_warmup",
                    warmup,
                    "save_warmup",
                    saveWarmup ? 1 : 0,
                    "thin",
                    thin,
                    "delta",
                    call.number("delta").orElse(0.8),
                    "algorithm",
                    fixed ? "fixed_param" : "hmc",
                    "engine",
                    "nuts",
                    "max_depth",
                    maxDepth,
                    "metric",
                    "diag_e");
        }

        @Override
        public boolean wantsWarmup() {
            return saveWarmup;
        }

        @Override
        public void warmup(double[] row) {
            if (saveWarmup && done % thin == 0) {
                out.row(row);
            }
            advance();
        }

        @Override
        public void adapted(double stepSize, double[] variances) {
            adaptation = StanCsv.adaptation(stepSize, variances);
        }

        @Override
        public void draw(double[] row) {
            if (done < warmup) {
                warmup(row);
                return;
            }
            endWarmup();
            if (done - warmup < samples && (done - warmup) % thin == 0) {
                out.row(row);
            }
            advance();
        }

        private void endWarmup() {
            if (!adaptation.isEmpty()) {
                out.write(adaptation);
                adaptation = "";
                warmed = System.nanoTime();
            }
        }

        private void advance() {
            int total = warmup + samples;
            if (++done <= total && refresh > 0 && (done % refresh == 0 || done == total)) {
                run.console.println((count == 1 ? "" : "Chain [" + id + "] ") + "Iteration: " + done + " / " + total
                        + " [" + 100L * done / total + "%]  (" + (done <= warmup ? "Warmup" : "Sampling") + ")");
            }
        }

        void finish() {
            endWarmup();
            out.write(StanCsv.timing((warmed - began) / 1e9, (System.nanoTime() - warmed) / 1e9));
        }
    }
}
