package dev.ergode.cli;

import static dev.ergode.cli.Arguments.option;

import dev.ergode.dynamics.Method;
import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.model.Words;
import dev.ergode.polytope.Body;
import dev.ergode.polytope.Polytope;
import dev.ergode.polytope.Volume;
import dev.ergode.sampling.Sampler;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.cli.Option;

final class PolytopeCommand implements Command {
    private static final Option METHOD = option("method", "NAME", "sample: billiard (default), coordinate or ball.");
    private static final Option WARMUP =
            option("warmup", "N", "sample: draws that each chain discards (default: 100).");
    private static final Option STEPS =
            option("steps", "N", "sample: steps between draws, for coordinate and ball (default: by the dimension).");
    private static final Option LENGTH =
            option("length", "T", "sample: the mean time of a billiard flight, in sds (default: 3).");
    private static final Option ERROR =
            option("error", "E", "volume: the standard error of its log to reach (default: 0.03).");
    private static final List<Option> FOR_DRAWS = List.of(
            METHOD,
            SamplerOptions.CHAINS,
            WARMUP,
            STEPS,
            LENGTH,
            SamplerOptions.VARIABLES,
            RunOptions.DRAWS,
            RunOptions.UNTIL_ESS,
            FitPrinter.ALL);

    @Override
    public Usage usage() {
        return new Usage(
                "polytope",
                List.of("sample|volume", "FILE"),
                "Draw uniformly from a polytope or a metabolic network, or measure its volume.",
                "sample examples/diet.json --until-ess 1000");
    }

    @Override
    public List<Option> options() {
        List<Option> options =
                new ArrayList<>(List.of(OutputOptions.OUTPUT, OutputOptions.SEED, RunOptions.TIME_LIMIT));
        options.addAll(FOR_DRAWS);
        options.add(ERROR);
        return options;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        String job = arguments.operands().getFirst();
        return switch (job) {
            case "sample" -> sample(arguments, console);
            case "volume" -> measure(arguments, console);
            default -> throw new InputException("polytope takes sample or volume, not " + Words.quote(job));
        };
    }

    private static Body prepare(Arguments arguments, Console console) {
        Body body = Polytope.read(arguments.operand(1)).prepare(console.threads());
        if (!console.quiet()) {
            console.err().println(body.describe());
        }
        return body;
    }

    private static int sample(Arguments arguments, Console console) {
        arguments.refuse(List.of(ERROR), "is for polytope volume");
        Sampler sampler = RunOptions.configure(SamplerOptions.sampler(arguments, Method.BILLIARD), arguments, console);
        Potential uniform = prepare(arguments, console).uniform();
        return RunOptions.run(
                sampler,
                arguments,
                console,
                ready -> OutputOptions.inFolder(
                        arguments,
                        arguments.operand(1),
                        folder -> ready.output(folder).sample(uniform)));
    }

    private static int measure(Arguments arguments, Console console) {
        arguments.refuse(FOR_DRAWS, "is for polytope sample");
        OutputOptions.requireUnused(arguments);
        long began = System.nanoTime();
        Body body = prepare(arguments, console);
        Path output = arguments.path(OutputOptions.OUTPUT).orElse(null);
        try (RunFolder folder = output == null ? null : RunFolder.create(output)) {
            String json = measure(body, began, arguments, console);
            if (folder != null) {
                folder.write("volume.json", json + "\n");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Interrupts.isRequested() ? Main.INTERRUPTED : Main.DONE;
    }

    /** Prints the volume, and returns it as JSON. */
    private static String measure(Body body, long began, Arguments arguments, Console console) {
        long seed = arguments
                .longInteger(OutputOptions.SEED)
                .orElseGet(() -> ThreadLocalRandom.current().nextLong(Integer.MAX_VALUE));
        double wanted = arguments.number(ERROR).orElse(Volume.USUAL_ERROR);
        Optional<Duration> limit = arguments.duration(RunOptions.TIME_LIMIT);
        Volume volume;
        try (ProgressPrinter progress = new ProgressPrinter(console.err(), Console.isErrorTerminal())) {
            volume = Volume.of(body, seed, wanted, console.threads(), soFar -> {
                Interrupts.protect();
                Duration elapsed = Duration.ofNanos(System.nanoTime() - began);
                long needed = (long) (soFar.flights() * Math.max(1, Math.pow(soFar.standardError() / wanted, 2)));
                if (!console.quiet()) {
                    progress.show(soFar.flights(), needed, elapsed, "log volume " + estimate(soFar), false);
                }
                return Interrupts.isRequested()
                        || limit.filter(time -> time.compareTo(elapsed) <= 0).isPresent();
            });
        }
        if (volume.standardError() > wanted) {
            console.warn("it stopped early, before the standard error was down to " + wanted);
        }
        return report(volume, Math.rint((System.nanoTime() - began) / 1e6) / 1e3, console);
    }

    private static String report(Volume volume, double seconds, Console console) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("log_volume", volume.logVolume());
        fields.put("standard_error", volume.standardError());
        fields.put("dimension", volume.dimension());
        fields.put("seed", volume.seed());
        fields.put("flights", volume.flights());
        fields.put("seconds", seconds);
        String json = Json.write(fields);
        double decimal = volume.logVolume() / Math.log(10);
        long exponent = (long) Math.floor(decimal);
        String size = Math.abs(decimal) < 300
                ? Words.significant(Math.exp(volume.logVolume()), 3)
                : Words.decimals(Math.pow(10, decimal - exponent), 2) + "e" + exponent;
        console.out()
                .println(
                        console.json()
                                ? json
                                : "The volume is " + size + ", in " + Words.count(volume.dimension(), "dimension")
                                        + ". Its natural log is " + estimate(volume) + " (one standard error; seed "
                                        + volume.seed() + ").");
        return json;
    }

    private static String estimate(Volume volume) {
        return Words.decimals(volume.logVolume(), 3) + " +/- " + Words.significant(volume.standardError(), 2);
    }
}
