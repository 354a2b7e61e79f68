package dev.ergode.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.space.Domain;
import dev.ergode.store.Json;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.Function;

/** Optuna stores a value as a number, beside a distribution that says what it means: JSON inside a string. */
final class Distributions {
    private static final String CHOICES = "CategoricalDistribution";

    private static final Map<Domain, String> TEXTS = Collections.synchronizedMap(new WeakHashMap<>());

    private final Map<String, Function<Json, Object>> readers = new HashMap<>();

    static double number(Domain domain, Object value) {
        return domain instanceof Domain.Choices choices ? choices.indexOf(value) : ((Number) value).doubleValue();
    }

    /** A range is widened to hold the value, as Optuna expects it to. */
    static String text(Domain domain, Object value) {
        return domain.contains(value)
                ? TEXTS.computeIfAbsent(domain, _ -> written(domain, value))
                : written(domain, value);
    }

    private static String written(Domain domain, Object value) {
        Map<String, Object> attributes = new LinkedHashMap<>();
        String name = CHOICES;
        switch (domain) {
            case Domain.Choices choices -> attributes.put("choices", choices.values());
            case Domain.Range range -> {
                double low = Math.min(range.low(), number(range, value));
                double high = Math.max(range.high(), number(range, value));
                boolean integer = range.integer() && number(range, value) % 1 == 0;
                name = integer ? "IntDistribution" : "FloatDistribution";
                attributes.put("low", integer ? (Object) (long) low : (Object) low);
                attributes.put("high", integer ? (Object) (long) high : (Object) high);
                attributes.put("log", range.log() && low > 0);
                attributes.put("step", integer ? 1 : Json.Null.VALUE);
            }
        }
        return Json.line(new TreeMap<>(Map.of("name", name, "attributes", attributes)));
    }

    Object value(Json distribution, Json number) {
        return readers.computeIfAbsent(distribution.text(), _ -> reader(parsed(distribution)))
                .apply(number);
    }

    static Domain domain(Json text) {
        Json distribution = parsed(text);
        Json attributes = distribution.get("attributes");
        String name = distribution.get("name").text();
        return name.equals(CHOICES)
                ? new Domain.Choices(attributes.get("choices").items().stream()
                        .map(Json::scalar)
                        .toList())
                : new Domain.Range(
                        attributes.get("low").number(),
                        attributes.get("high").number(),
                        attributes.get("log").flag(),
                        name.startsWith("Int"));
    }

    private static Json parsed(Json text) {
        return Json.parse(
                text.text().getBytes(UTF_8),
                String.valueOf(text.error("is not valid").getMessage()));
    }

    private static Function<Json, Object> reader(Json distribution) {
        String name = distribution.get("name").text();
        if (!name.equals(CHOICES)) {
            return name.startsWith("Int") ? number -> (long) number.number() : Json::number;
        }
        List<Json> choices = distribution.get("attributes").get("choices").items();
        return index -> {
            if (!(index.number() >= 0 && index.number() < choices.size())) {
                throw index.error("is not the index of a choice");
            }
            return choices.get((int) index.number()).scalar();
        };
    }
}
