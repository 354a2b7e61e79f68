package dev.ergode.sampling;

import dev.ergode.store.Json;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Everything that decides which draws a run makes. Only a fresh copy is ever changed. */
final class Settings implements Cloneable {
    @Nullable
    Long seed;

    int chains = 4;
    int warmup = 300;
    int maxDepth = 10;
    double targetAcceptance = 0.8;
    boolean lowRank = true;

    @Nullable
    Double stepSize;

    double @Nullable [] inverseMetric;
    List<double[]> starts = List.of();
    List<String> variables = List.of();

    @Override
    public Settings clone() {
        try {
            return (Settings) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** These settings with a seed, which is short enough to retype if it has to be made up. */
    Settings seeded() {
        Settings copy = clone();
        copy.seed = seed == null ? ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE) : seed;
        return copy;
    }

    long seed() {
        return Objects.requireNonNull(seed, "the settings have no seed yet");
    }

    Map<String, Object> toJson() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("method", "nuts");
        fields.put("chains", chains);
        fields.put("warmup", warmup);
        fields.put("max_depth", maxDepth);
        fields.put("target_acceptance", targetAcceptance);
        fields.put("low_rank", lowRank);
        if (stepSize != null) {
            fields.put("step_size", stepSize);
        }
        if (inverseMetric != null) {
            fields.put("inverse_metric", boxed(inverseMetric));
        }
        if (!starts.isEmpty()) {
            fields.put("starts", starts.stream().map(Settings::boxed).toList());
        }
        if (!variables.isEmpty()) {
            fields.put("variables", variables);
        }
        return fields;
    }

    static Settings fromJson(Json fields, long seed) {
        Settings settings = new Settings();
        settings.seed = seed;
        settings.chains = fields.get("chains").integer();
        settings.warmup = fields.get("warmup").integer();
        settings.maxDepth = fields.get("max_depth").integer();
        settings.targetAcceptance = fields.get("target_acceptance").number();
        settings.lowRank = fields.get("low_rank").flag();
        Json stepSize = fields.get("step_size");
        settings.stepSize = stepSize.isPresent() ? stepSize.number() : null;
        Json inverseMetric = fields.get("inverse_metric");
        settings.inverseMetric = inverseMetric.isPresent() ? inverseMetric.numbers() : null;
        settings.starts =
                fields.get("starts").items().stream().map(Json::numbers).toList();
        settings.variables = fields.get("variables").texts();
        return settings;
    }

    /** The configuration of a Stan CSV file, with the keys that CmdStanPy needs. */
    Map<String, Object> stanConfiguration(int chain) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("model", "ergode");
        keys.put("num_warmup", warmup);
        keys.put("save_warmup", 0);
        keys.put("thin", 1);
        keys.put("delta", targetAcceptance);
        keys.put("algorithm", "hmc");
        keys.put("engine", "nuts");
        keys.put("max_depth", maxDepth);
        keys.put("metric", "diag_e");
        keys.put("id", chain + 1);
        keys.put("seed", seed());
        return keys;
    }

    private static List<Double> boxed(double[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
