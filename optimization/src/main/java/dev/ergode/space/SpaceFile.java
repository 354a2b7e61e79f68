package dev.ergode.space;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.model.InputException;
import dev.ergode.model.InputFile;
import dev.ergode.model.Words;
import dev.ergode.store.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/** A space as JSON, in a user's file and in a study's journal. */
public final class SpaceFile {
    private static final int MAX_MEGABYTES = 16;

    private final String source;

    private SpaceFile(String source) {
        this.source = source;
    }

    static Space read(Path file) {
        return fromJson(Json.parse(InputFile.bytes(file, MAX_MEGABYTES), file.toString()), file.toString());
    }

    public static Space fromJson(Json json, String source) {
        return new SpaceFile(source).space(json);
    }

    public static Map<String, Object> toJson(Space space) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put(
                "parameters", space.parameters().stream().map(SpaceFile::toJson).toList());
        fields.put(
                "constraints",
                space.constraints().stream()
                        .map(each ->
                                new TreeMap<>(Map.of("coefficients", each.coefficients(), "at_most", each.atMost())))
                        .toList());
        return fields;
    }

    /** The CRC-32C of the space's JSON, whatever the layout of the file that it came from. */
    public static String checksum(Space space) {
        CRC32C checksum = new CRC32C();
        checksum.update(Json.line(toJson(space)).getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    private static Map<String, Object> toJson(Parameter parameter) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", parameter.name());
        switch (parameter.domain()) {
            case Domain.Choices choices -> fields.put("choices", choices.values());
            case Domain.Range range -> {
                double low = parameter.prior().map(Normal::low).orElse(range.low());
                double high = parameter.prior().map(Normal::high).orElse(range.high());
                fields.put("low", Double.isFinite(low) ? low : Json.Null.VALUE);
                fields.put("high", Double.isFinite(high) ? high : Json.Null.VALUE);
                fields.put("log", range.log());
                fields.put("integer", range.integer());
            }
        }
        parameter.prior().ifPresent(prior -> fields.put("prior", Map.of("normal", List.of(prior.mean(), prior.sd()))));
        Map<String, Object> conditions = new LinkedHashMap<>();
        parameter.conditions().forEach((parent, values) -> conditions.put(parent, values.values()));
        fields.put("when", conditions);
        return fields;
    }

    private Space space(Json json) {
        if (json.isList()) {
            throw json.error("is a bare list; write {\"parameters\": [...]}");
        }
        Keys keys = new Keys(json.called("the space"), "the space", List.of("parameters", "constraints"));
        List<Parameter> parameters = new ArrayList<>();
        for (Json item : keys.get("parameters").items()) {
            parameters.add(parameter(item, "parameter " + (parameters.size() + 1)));
        }
        List<Constraint> constraints = new ArrayList<>();
        int number = 0;
        for (Json item : keys.has("constraints") ? keys.get("constraints").items() : List.<Json>of()) {
            constraints.addAll(constraints(item, "constraint " + ++number));
        }
        return placed(() -> new Space(parameters, constraints));
    }

    private Parameter parameter(Json json, String numbered) {
        String place = numbered;
        for (Map.Entry<String, Json> field : json.called(numbered).fields().entrySet()) {
            if (field.getKey().equalsIgnoreCase("name")
                    && field.getValue().unboxed().scalar() instanceof String name) {
                place = "parameter " + Words.quote(name);
            }
        }
        Keys keys = new Keys(json, place, List.of("name", "low", "high", "log", "integer", "choices", "when", "prior"));
        String name = keys.get("name").text();
        Optional<Normal> prior = keys.has("prior") ? Optional.of(normal(keys, place)) : Optional.empty();
        Domain domain = prior.<Domain>map(Normal::searched).orElseGet(() -> domain(keys));
        Map<String, Domain.Choices> conditions = new LinkedHashMap<>();
        if (keys.has("when")) {
            keys.get("when").fields().forEach((parent, values) -> conditions.put(parent, choices(values)));
        }
        return placed(() -> new Parameter(name, domain, conditions, prior));
    }

    private static Normal normal(Keys keys, String place) {
        String form =
                "should be {\"normal\": [mean, sd]}. Without one it is uniform, or log-uniform with \"log\": true."
                        + " For any other, give bounds, and have the program add minus its log density";
        Json prior = keys.get("prior");
        if (!prior.isObject()
                || !prior.fields().keySet().stream().allMatch(key -> key.strip().equalsIgnoreCase("normal"))) {
            throw prior.error(form);
        }
        Json moments = new Keys(prior, "the prior of " + place, List.of("normal")).get("normal");
        if (!moments.isList() || moments.items().size() != 2) {
            throw prior.error(form);
        }
        if (keys.has("choices") || keys.flag("log") || keys.flag("integer")) {
            throw keys.error("has a normal prior, so it cannot have \"choices\", \"log\" or \"integer\". For a"
                    + " log-normal one, make the logarithm the parameter");
        }
        return new Normal(
                moments.numbers()[0],
                moments.numbers()[1],
                keys.has("low") ? keys.get("low").number() : Double.NEGATIVE_INFINITY,
                keys.has("high") ? keys.get("high").number() : Double.POSITIVE_INFINITY);
    }

    private static Domain domain(Keys keys) {
        if (!keys.has("choices")) {
            return new Domain.Range(
                    keys.get("low").number(), keys.get("high").number(), keys.flag("log"), keys.flag("integer"));
        }
        if (keys.has("low") || keys.has("high") || keys.flag("log") || keys.flag("integer")) {
            throw keys.error("has \"choices\", so it cannot have \"low\", \"high\", \"log\" or \"integer\"");
        }
        if (!keys.get("choices").isList()) {
            throw keys.get("choices").error("should be a list, as in [\"a\", \"b\"]");
        }
        return choices(keys.get("choices"));
    }

    private static Domain.Choices choices(Json json) {
        return new Domain.Choices(
                json.isList()
                        ? json.items().stream()
                                .map(item -> item.unboxed().scalar())
                                .toList()
                        : List.of(json.scalar()));
    }

    private List<Constraint> constraints(Json json, String place) {
        Keys keys = new Keys(json, place, List.of("coefficients", "at_most", "at_least"));
        if (!keys.has("at_most") && !keys.has("at_least")) {
            throw keys.error("needs \"at_most\" or \"at_least\"");
        }
        Map<String, Double> coefficients = new LinkedHashMap<>();
        keys.get("coefficients").fields().forEach((name, value) -> coefficients.put(name, value.number()));
        List<Constraint> constraints = new ArrayList<>();
        for (String side : List.of("at_most", "at_least")) {
            if (keys.has(side)) {
                double bound = keys.get(side).number();
                constraints.add(placed(() -> Constraint.of(coefficients, bound, side.equals("at_most") ? 1 : -1)));
            }
        }
        return constraints;
    }

    private <T> T placed(Supplier<T> checked) {
        try {
            return checked.get();
        } catch (InputException e) {
            throw new InputException(source + ": " + e.getMessage(), e);
        }
    }

    /** The fields of an object, by their keys in any letter case. An unknown key is an error. */
    private static final class Keys {
        private final Json object;
        private final Map<String, Json> values = new HashMap<>();

        Keys(Json json, String place, List<String> known) {
            object = json.called(place);
            object.fields().forEach((spelling, value) -> {
                String key = spelling.strip().toLowerCase(Locale.ROOT);
                if (!known.contains(key)) {
                    throw error("has the unknown key " + Words.quote(spelling) + "; "
                            + Words.suggestion(key, known).orElse("its keys are " + String.join(", ", known)));
                }
                if (values.put(key, value.called("\"" + key + "\" of " + place)) != null) {
                    throw error("has \"" + key + "\" twice");
                }
            });
        }

        boolean has(String key) {
            return values.containsKey(key) && values.get(key).isPresent();
        }

        Json get(String key) {
            Json value = values.get(key);
            if (value == null) {
                throw error("needs \"" + key + "\"");
            }
            return value;
        }

        boolean flag(String key) {
            return has(key) && get(key).flag();
        }

        InputException error(String cause) {
            return object.error(cause);
        }
    }
}
