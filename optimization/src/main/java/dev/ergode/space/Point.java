package dev.ergode.space;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.store.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value for each active parameter, in the order of the space. A parameter whose condition does not hold is absent.
 *
 * @param values each a {@code Double}, {@code Long}, {@code String}, {@code Boolean} or {@link Json.Null}
 */
public record Point(Map<String, Object> values) {
    public Point {
        Map<String, Object> copy = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            copy.put(entry.getKey(), normal(entry.getValue()));
        }
        values = Collections.unmodifiableMap(copy);
    }

    public static Point of(Map<String, ?> values) {
        return new Point(new LinkedHashMap<>(values));
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public Object get(String name) {
        Object value = values.get(name);
        if (value == null) {
            throw new InputException("the point has no parameter " + Words.quote(name) + "; it has "
                    + Words.list(List.copyOf(values.keySet())));
        }
        return value;
    }

    public double real(String name) {
        if (get(name) instanceof Number number) {
            return number.doubleValue();
        }
        throw new InputException("parameter " + Words.quote(name) + " is not a number");
    }

    public int integer(String name) {
        if (get(name) instanceof Long number) {
            return Math.toIntExact(number);
        }
        throw new InputException("parameter " + Words.quote(name) + " is not an integer");
    }

    /** Any value as text. Numbers read back exactly, and have a decimal point in every locale. */
    public String text(String name) {
        return get(name).toString();
    }

    /** All values in order, if all are numbers. */
    public double[] toArray() {
        return values.keySet().stream().mapToDouble(this::real).toArray();
    }

    /** The point as a JSON object. */
    @Override
    public String toString() {
        return Json.line(values);
    }

    static Object normal(Object value) {
        return switch (value) {
            case Long _, Double _, String _, Boolean _, Json.Null _ -> value;
            case Integer _, Short _, Byte _ -> (Object) ((Number) value).longValue();
            case Number number -> (Object) number.doubleValue();
            default ->
                throw new InputException("a value must be text, a number or a boolean, and " + value + " is not");
        };
    }
}
