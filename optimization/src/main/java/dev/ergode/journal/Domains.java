package dev.ergode.journal;

import dev.ergode.space.Domain;
import dev.ergode.store.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Optuna has no record of a space: each value comes with its own distribution, which may change from trial to trial. */
public final class Domains {
    private Domains() {}

    /** For each parameter that the records mention, a domain that covers all its distributions. */
    public static Map<String, Domain> of(List<Json> records) {
        Map<String, Domain> domains = new LinkedHashMap<>();
        for (Json record : records) {
            Map<String, Json> distributions = record.get("op_code").integer() == Records.SET_PARAMETER
                    ? Map.of(record.get("param_name").text(), record.get("distribution"))
                    : record.get("distributions").fields();
            distributions.forEach((name, text) ->
                    domains.merge(name, Distributions.domain(text), (one, other) -> union(one, other, text)));
        }
        return domains;
    }

    private static Domain union(Domain one, Domain other, Json place) {
        if (one instanceof Domain.Range a && other instanceof Domain.Range b) {
            return new Domain.Range(
                    Math.min(a.low(), b.low()),
                    Math.max(a.high(), b.high()),
                    a.log() && b.log(),
                    a.integer() && b.integer());
        }
        if (one instanceof Domain.Choices a && other instanceof Domain.Choices b) {
            return new Domain.Choices(
                    Stream.concat(a.values().stream(), b.values().stream().filter(choice -> !a.contains(choice)))
                            .toList());
        }
        throw place.error("mixes a range and choices for one parameter");
    }
}
