package dev.ergode.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.stan.StanData;
import dev.ergode.stan.StanModel;
import dev.ergode.stan.StanPosterior;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Stan's programs, data and initial values. */
final class StanInputs {
    /** A valid program may run for ever or fill the memory, and then it is only checked. */
    private static final Pattern MAY_BE_COSTLY = Pattern.compile("while|\\d[\\d_]{2}|\\d[eE]\\d");

    private static final StanModel MODEL = StanModel.compile(Path.of("model.stan"));
    private static final StanData DATA = StanData.read(Path.of("data.json"));
    private static final StanPosterior POSTERIOR = MODEL.with(DATA);

    private StanInputs() {}

    static void program(byte[] input) {
        String text = new String(input, UTF_8);
        if (text.contains("#include")) {
            // It could name any file.
            return;
        }
        StanModel model = StanModel.compile(text).printingTo(_ -> {});
        if (!MAY_BE_COSTLY.matcher(text).find()) {
            evaluate(model.with(DATA), StanData.none());
        }
    }

    static void data(String name, byte[] input) throws IOException {
        evaluate(MODEL.with(StanData.read(Formats.saved(name, input))), StanData.none());
    }

    static void inits(byte[] input) throws IOException {
        StanData values = StanData.read(Formats.saved("input.json", input));
        POSTERIOR.warningsAbout(values);
        evaluate(POSTERIOR, values);
    }

    private static void evaluate(StanPosterior posterior, StanData inits) {
        double[] point = posterior.starts(inits, 1, 1, 1)[0];
        posterior.evaluate(point, new double[point.length]);
        posterior.explain(point);
        posterior.generate(point, 1, new double[posterior.names().size()]);
    }
}
