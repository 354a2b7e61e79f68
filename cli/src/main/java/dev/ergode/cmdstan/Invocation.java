package dev.ergode.cmdstan;

import dev.ergode.draws.StanCsv;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.sampling.Sampler;
import dev.ergode.stan.StanData;
import dev.ergode.stan.StanModel;
import dev.ergode.stan.StanPosterior;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run of a model's executable, and what all its methods share. */
final class Invocation {
    private static final double USUAL_RADIUS = 2;

    final Call call;
    final PrintWriter console;
    final StanPosterior posterior;
    final long seed;
    final int id;

    private final String name;

    Invocation(StanModel model, String name, Call call, PrintWriter console) {
        this.name = name;
        this.call = call;
        this.console = console;
        String given = call.text("seed").orElse("-1");
        InputException.require(given.matches("-1|\\d{1,10}"), "seed takes a whole number from 0 up, or -1 for any");
        seed = given.equals("-1") ? ThreadLocalRandom.current().nextLong(Integer.MAX_VALUE) : Long.parseLong(given);
        id = call.chains().getFirst();
        posterior = model.printingTo(console::println)
                .with(call.text("data.file").map(Path::of).map(StanData::read).orElse(StanData.none()), seed);
    }

    void run() {
        switch (call.method) {
            case "sample" -> new Chains(this).run();
            case "optimize" -> new Approximations(this).optimize();
            case "laplace" -> new Approximations(this).laplace();
            case "pathfinder" -> new Approximations(this).pathfinder();
            case "generate_quantities" -> call.chains().forEach(new Evaluations(this)::generate);
            case "log_prob" -> new Evaluations(this).logProb();
            default -> throw new IllegalStateException(call.method);
        }
    }

    Sampler sampler() {
        int processors = Runtime.getRuntime().availableProcessors();
        String allowed =
                call.text("num_threads").orElse(Objects.requireNonNullElse(System.getenv("STAN_NUM_THREADS"), ""));
        return Sampler.nuts()
                .seed(seed)
                .threads(allowed.matches("[1-9]\\d{0,2}") ? Integer.parseInt(allowed) : processors);
    }

    /** Where chains with these numbers start; nowhere if that is left to the sampler. Each may have a file of its own. */
    double[][] starts(int firstId, int count, boolean always) {
        Optional<String> init = call.text("init");
        if (init.isEmpty() && !always) {
            return new double[0][];
        }
        boolean radius =
                init.map(text -> text.matches("[\\d.]+([eE][-+]?\\d+)?")).orElse(true);
        return IntStream.range(firstId, firstId + count)
                .mapToObj(chain -> posterior
                        .starts(
                                radius ? StanData.none() : StanData.read(call.input("init", chain)),
                                radius ? call.number("init").orElse(USUAL_RADIUS) : USUAL_RADIUS,
                                1,
                                seed(chain))[0])
                .toArray(double[][]::new);
    }

    /** For what a chain draws outside the sampler. */
    long seed(int chain) {
        return seed + ((long) chain << Integer.SIZE);
    }

    /** The settings are keys and values in turn. */
    OutputFile open(Path file, int chain, List<String> own, List<String> variables, Object... settings) {
        Map<String, Object> configuration = new LinkedHashMap<>(CmdStan.VERSION);
        configuration.put("model", Words.printable(name) + "_model");
        configuration.put("method", call.method);
        for (int i = 0; i < settings.length; i += 2) {
            configuration.put(settings[i].toString(), Words.printable(settings[i + 1].toString()));
        }
        configuration.put(StanCsv.FINGERPRINT, posterior.fingerprint());
        configuration.put("id", chain);
        configuration.put("seed", seed);
        return new OutputFile(
                file,
                configuration,
                Stream.concat(own.stream(), variables.stream()).toList(),
                call.count("sig_figs", -1, -1));
    }

    StanPosterior density(boolean usualJacobian) {
        return call.flag("jacobian", usualJacobian) ? posterior : posterior.withoutJacobian();
    }
}
