package dev.ergode.sampling;

import static dev.ergode.model.InputException.require;

import dev.ergode.adaptation.Warmup;
import dev.ergode.draws.StanCsv;
import dev.ergode.dynamics.Kernel;
import dev.ergode.dynamics.Method;
import dev.ergode.dynamics.Pace;
import dev.ergode.dynamics.Scheme;
import dev.ergode.dynamics.Trait;
import dev.ergode.model.Potential;
import dev.ergode.model.Walls;
import dev.ergode.store.Json;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that decides which draws a run makes. Only a fresh copy is ever changed. */
@SuppressWarnings("serial") // The lists are unmodifiable ones, which are serializable.
final class Settings implements Cloneable, Serializable {
    private static final long serialVersionUID = 1;
    private static final int USUAL_WARMUP = 300;
    private static final double USUAL_BIAS = 0.02;
    private static final int WALK_WARMUP_PER_DIMENSION = 100;
    private static final int LONGEST_WALK_WARMUP = 20_000;

    private static final int POLYTOPE_WARMUP = 100;

    @Nullable
    Long seed;

    Method method = Method.NUTS;
    int chains = 4;
    /** The index of the first among all of the seed's chains. It is 0 in every run that is stored. */
    int firstChain;

    @Nullable
    Integer warmup;

    int maxDepth = 10;

    @Nullable
    Double targetAcceptance;

    boolean lowRank = true;
    boolean adaptMetric = true;
    double bias = USUAL_BIAS;
    Scheme scheme = Scheme.OBABO;
    double temperature = 1;
    int temperatures = 1;

    // Each is 0 unless it was given.
    int steps;
    double length;
    double friction;
    double hottest;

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

    /** These settings with what depends on the dimension; and a seed, short enough to retype if it has to be made up. */
    Settings completed(int dimension) {
        Settings copy = clone();
        // A covariance takes far more draws to learn than a Fisher metric does.
        int usual = method.has(Trait.VALUES_ONLY)
                ? Math.clamp((long) WALK_WARMUP_PER_DIMENSION * dimension, 1000, LONGEST_WALK_WARMUP)
                : method.isWalk() ? POLYTOPE_WARMUP : USUAL_WARMUP;
        copy.warmup = warmup == null ? usual : warmup;
        copy.targetAcceptance = method.isExact() ? acceptance(dimension) : null;
        copy.seed = seed == null ? ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE) : seed;
        return copy;
    }

    long seed() {
        return Objects.requireNonNull(seed, "the settings have no seed yet");
    }

    int warmup() {
        return Objects.requireNonNull(warmup, "the settings are not complete yet");
    }

    /** There is one start for all, or one for each. */
    double[] startOf(int chain) {
        return starts.get((chain - firstChain) % starts.size());
    }

    double acceptance(int dimension) {
        return targetAcceptance == null ? method.acceptance(dimension) : targetAcceptance;
    }

    /** Whether a given step size is kept, and not only started from. */
    boolean fixesStep() {
        return warmup() == 0 || !method.has(Trait.TURNS);
    }

    /** Whether it has nothing that the first runs of format version 1 lacked. */
    boolean isPlainNuts() {
        return method == Method.NUTS && temperatures == 1;
    }

    Warmup.Learning learning() {
        return new Warmup.Learning(adaptMetric && !method.isWalk(), lowRank, !method.has(Trait.VALUES_ONLY));
    }

    Kernel kernel(int dimension, Optional<Walls> walls) {
        return method.kernel(dimension, maxDepth, new Pace(steps, length, friction, 1 << maxDepth), scheme, walls);
    }

    /** Refuses a setting that the method would ignore, and a potential that it cannot sample. */
    void requireCoherent(Potential potential) {
        String unused = " is not a setting of the method " + method;
        require(steps == 0 || method.has(Trait.STEPS), "a count of steps" + unused);
        require(length == 0 || method.has(Trait.LENGTH), "a length" + unused);
        require(steps == 0 || length == 0, "give a count of steps or a length, but not both");
        require(friction == 0 || method.has(Trait.FRICTION), "friction" + unused);
        require(scheme == Scheme.OBABO || method.has(Trait.SCHEME), "a scheme" + unused);
        require(bias == USUAL_BIAS || !method.isExact(), "a bias" + unused + ", which is exact");
        require(targetAcceptance == null || method.isExact(), "a target acceptance" + unused + "; give it a bias");
        require(
                hottest == 0 || (temperatures > 1 && hottest > temperature),
                "the hottest temperature needs two or more temperatures, and must be above the first");
        require(
                potential.hasGradient() || method.has(Trait.VALUES_ONLY),
                "the method " + method + " needs a gradient; without one, use rwm");
        require(
                potential.dimension() > 1 || !method.has(Trait.ISOKINETIC),
                "the method " + method + " needs two dimensions or more");
        require(
                !method.isWalk() || (potential.walls().isPresent() && potential.isFlat()),
                "the method " + method + " only draws uniformly from a polytope");
        if (potential.walls().isPresent()) {
            Predicate<Method> keepsInside = each -> each.isWalk() || each.has(Trait.REFLECTS);
            require(
                    keepsInside.test(method),
                    "the method " + method + " cannot keep to a polytope; use " + Method.alternatives(keepsInside));
            require(starts.isEmpty() && inverseMetric == null, "a polytope sets its own starting points and metric");
        }
    }

    Map<String, Object> toJson() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("method", method.toString());
        fields.put("chains", chains);
        fields.put("warmup", warmup());
        fields.put("max_depth", maxDepth);
        fields.put(method.isExact() ? "target_acceptance" : "bias", targetAcceptance == null ? bias : targetAcceptance);
        fields.put("low_rank", lowRank);
        if (!adaptMetric) {
            fields.put("adapt_metric", false);
        }
        if (method.has(Trait.SCHEME)) {
            fields.put("scheme", scheme.name().toLowerCase(Locale.ROOT));
        }
        putUnless(0, "steps", steps, fields);
        putUnless(0, "length", length, fields);
        putUnless(0, "friction", friction, fields);
        putUnless(1, "temperature", temperature, fields);
        putUnless(1, "temperatures", temperatures, fields);
        putUnless(0, "hottest", hottest, fields);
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

    private static void putUnless(double usual, String name, Number value, Map<String, Object> fields) {
        if (value.doubleValue() != usual) {
            fields.put(name, value);
        }
    }

    static Settings fromJson(Json fields, long seed) {
        Settings settings = new Settings();
        settings.seed = seed;
        settings.chains = fields.get("chains").integer();
        settings.warmup = fields.get("warmup").integer();
        settings.maxDepth = fields.get("max_depth").integer();
        settings.method = fields.get("method").choice(Method.class);
        settings.targetAcceptance =
                settings.method.isExact() ? fields.get("target_acceptance").number() : null;
        settings.bias = fields.get("bias").numberOr(USUAL_BIAS);
        settings.adaptMetric = !fields.get("adapt_metric").isPresent()
                || fields.get("adapt_metric").flag();
        settings.scheme =
                fields.get("scheme").isPresent() ? fields.get("scheme").choice(Scheme.class) : Scheme.OBABO;
        settings.steps = (int) fields.get("steps").numberOr(0);
        settings.length = fields.get("length").numberOr(0);
        settings.friction = fields.get("friction").numberOr(0);
        settings.temperature = fields.get("temperature").numberOr(1);
        settings.temperatures = (int) fields.get("temperatures").numberOr(1);
        settings.hottest = fields.get("hottest").numberOr(0);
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
    Map<String, Object> stanConfiguration(int chain, String fingerprint) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("model", "ergode");
        keys.put("num_warmup", warmup());
        keys.put("save_warmup", 0);
        keys.put("thin", 1);
        keys.put("delta", targetAcceptance == null ? 1 : targetAcceptance);
        keys.put("algorithm", "hmc");
        keys.put("engine", method);
        keys.put("max_depth", maxDepth);
        keys.put("metric", "diag_e");
        // A model's own may hold any text.
        keys.put(StanCsv.FINGERPRINT, Integer.toHexString(Objects.hash(fingerprint, temperature)));
        keys.put("id", chain + 1);
        keys.put("seed", seed());
        return keys;
    }

    private static List<Double> boxed(double[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
