package dev.ergode.study;

import dev.ergode.model.InputException;
import dev.ergode.search.Acquisition;
import dev.ergode.search.Annealer;
import dev.ergode.search.Model;
import dev.ergode.search.Optimizer;
import dev.ergode.search.Part;
import dev.ergode.search.Settings;
import dev.ergode.space.Space;
import dev.ergode.store.Json;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a study is to do, as its journal and its {@code run.json} keep it. */
public record Terms(Optimizer method, boolean maximize, Settings search) {
    Terms withBudget(int evaluations) {
        return new Terms(method, maximize, search.withBudget(evaluations));
    }

    /** Refuses what the method cannot do. */
    void requireSuitable(Space space) {
        if (method == Optimizer.ANNEAL) {
            Annealer.requireSuitable(space);
            InputException.require(search.budget() > 0, "annealing cools over its budget, and so needs one");
            InputException.require(
                    !search.plain() && search.model() == Model.AUTO && search.acquisition() == Acquisition.AUTO,
                    "plain, the surrogate and the acquisition are settings of the method dlo");
        }
    }

    /** The factor that turns a value into one to minimise, and back. */
    int sign() {
        return maximize ? -1 : 1;
    }

    Map<String, Object> toJson() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("method", method.toString());
        fields.put("maximize", maximize);
        fields.put("seed", search.seed());
        fields.put("budget", search.budget());
        fields.put("noisy", search.noisy());
        fields.put("plain", search.plain());
        fields.put("surrogate", lowerCase(search.model()));
        fields.put("acquisition", lowerCase(search.acquisition()));
        fields.put(
                "without",
                search.without().stream().sorted().map(Terms::lowerCase).toList());
        return fields;
    }

    static Terms fromJson(Json json) {
        return new Terms(
                json.get("method").choice(Optimizer.class),
                json.get("maximize").flag(),
                new Settings(
                        json.get("seed").longInteger(),
                        json.get("budget").integer(),
                        json.get("noisy").flag(),
                        json.get("plain").flag(),
                        json.get("surrogate").choice(Model.class),
                        json.get("acquisition").choice(Acquisition.class),
                        json.get("without").items().stream()
                                .map(part -> part.choice(Part.class))
                                .collect(Collectors.toSet())));
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
