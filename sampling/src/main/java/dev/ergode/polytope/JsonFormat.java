package dev.ergode.polytope;

import dev.ergode.model.Potential;
import dev.ergode.store.Json;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A polytope as JSON: its matrices, or a model that COBRApy saved. */
final class JsonFormat {
    private static final List<String> KEYS = List.of("A", "b", "A_eq", "b_eq", "lower", "upper", "names");
    private static final Set<String> REMARKS = Set.of("name", "description", "comment");

    private JsonFormat() {}

    static Polytope read(Json root, String source) {
        return root.get("reactions").isPresent() ? network(root, source) : matrices(root, source);
    }

    private static Polytope network(Json root, String source) {
        Network network = new Network(source);
        for (Json reaction : root.get("reactions").items()) {
            Map<String, Double> amounts = new LinkedHashMap<>();
            reaction.get("metabolites").fields().forEach((name, amount) -> amounts.put(name, amount.number()));
            network.add(
                    reaction.get("id").text(),
                    amounts,
                    limit(reaction.get("lower_bound")),
                    limit(reaction.get("upper_bound")));
        }
        return network.polytope();
    }

    private static Polytope matrices(Json root, String source) {
        Map<String, Json> fields = new HashMap<>();
        root.fields().forEach((name, value) -> {
            Optional<String> key = KEYS.stream().filter(name::equalsIgnoreCase).findFirst();
            // A misspelt key would leave constraints out.
            if (key.isEmpty() ? !REMARKS.contains(name) : fields.put(key.get(), value) != null) {
                throw value.error(
                        key.isEmpty()
                                ? "is not a part of a polytope, which are " + String.join(", ", KEYS)
                                : "is given twice");
            }
        });
        KEYS.forEach(key -> fields.putIfAbsent(key, root.get(key)));
        Function<String, Json> field = key -> Objects.requireNonNull(fields.get(key));
        double[][] a = rows(field.apply("A"));
        double[][] equalities = rows(field.apply("A_eq"));
        List<String> names =
                listed(field.apply("names")).stream().map(Json::text).toList();
        if (names.isEmpty()) {
            int count = Stream.concat(
                            Stream.of(a, equalities).flatMap(Arrays::stream).map(row -> row.length),
                            Stream.of("lower", "upper")
                                    .map(field)
                                    .filter(Json::isList)
                                    .map(list -> list.items().size())
                                    .sorted(Comparator.reverseOrder()))
                    .findFirst()
                    .orElseThrow(() -> root.error("has no A, A_eq, names or list of bounds, so it is no polytope"));
            names = Potential.numbered("x", count);
        }
        return Polytope.of(source, names)
                .atMost(a, limits(field.apply("b")))
                .equalTo(equalities, limits(field.apply("b_eq")))
                .bounds(
                        bounds(field.apply("lower"), names.size(), Double.NEGATIVE_INFINITY),
                        bounds(field.apply("upper"), names.size(), Double.POSITIVE_INFINITY));
    }

    private static double[][] rows(Json matrix) {
        return matrix.items().stream().map(Json::numbers).toArray(double[][]::new);
    }

    private static double[] limits(Json list) {
        return listed(list).stream().mapToDouble(JsonFormat::limit).toArray();
    }

    /** R may write a list of one as that one. */
    private static List<Json> listed(Json value) {
        return value.isPresent() && !value.isList() ? List.of(value) : value.items();
    }

    /** A list with null where there is no bound, or one bound for all. */
    private static double[] bounds(Json given, int count, double none) {
        return (given.unboxed().isList() ? given.items() : Collections.nCopies(count, given.unboxed()))
                .stream()
                        .mapToDouble(each -> each.isPresent() ? limit(each) : none)
                        .toArray();
    }

    /** R and COBRApy write an infinity as text. */
    private static double limit(Json value) {
        if (value.unboxed().scalar() instanceof String text && text.matches("(?i)[-+]?inf(inity)?")) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return value.number();
    }
}
