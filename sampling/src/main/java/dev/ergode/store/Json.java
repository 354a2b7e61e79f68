package dev.ergode.store;

import dev.ergode.model.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.jr.ob.JSON;

/** A value in a JSON file, with typed accessors whose errors name the file and the field. */
public final class Json {
    private final @Nullable Object value;
    private final Path file;
    private final String field;

    private Json(@Nullable Object value, Path file, String field) {
        this.value = value;
        this.file = file;
        this.field = field;
    }

    public static Json read(Path file) throws IOException {
        try {
            return new Json(JSON.std.anyFrom(Files.readAllBytes(file)), file, "");
        } catch (JacksonException e) {
            throw new InputException(file + " is damaged: " + e.getOriginalMessage(), e);
        }
    }

    /** Maps, lists, text, numbers and booleans as indented JSON. JSON has no NaN or infinity, so they become null. */
    public static String write(Map<String, ?> fields) {
        return JSON.std
                .with(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.WRITE_NULL_PROPERTIES)
                .asString(finite(fields));
    }

    private static @Nullable Object finite(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                copy.put(String.valueOf(entry.getKey()), finite(entry.getValue()));
            }
            return copy;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>();
            for (Object item : list) {
                copy.add(finite(item));
            }
            return copy;
        }
        return value instanceof Double number && !Double.isFinite(number) ? null : value;
    }

    /** A field of this object, which may be absent. */
    public Json get(String name) {
        return new Json(as(Map.class, "an object").get(name), file, field.isEmpty() ? name : field + "." + name);
    }

    public boolean isPresent() {
        return value != null;
    }

    public String text() {
        return as(String.class, "text");
    }

    public boolean flag() {
        return as(Boolean.class, "true or false");
    }

    public double number() {
        return as(Number.class, "a number").doubleValue();
    }

    public int integer() {
        return as(Integer.class, "a whole number");
    }

    public long longInteger() {
        return value instanceof Integer small ? small : as(Long.class, "a whole number");
    }

    /** The constant whose name this is, in any letter case. */
    public <E extends Enum<E>> E choice(Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equalsIgnoreCase(text())) {
                return constant;
            }
        }
        throw wrong("a value that this version knows");
    }

    /** The items of this list; none if it is absent. */
    public List<Json> items() {
        List<Json> items = new ArrayList<>();
        if (isPresent()) {
            for (Object item : as(List.class, "a list")) {
                items.add(new Json(item, file, field + "[" + items.size() + "]"));
            }
        }
        return items;
    }

    public List<String> texts() {
        return items().stream().map(Json::text).toList();
    }

    public double[] numbers() {
        return items().stream().mapToDouble(Json::number).toArray();
    }

    private <T> T as(Class<T> type, String expected) {
        if (value == null || !type.isInstance(value)) {
            throw wrong(expected);
        }
        return type.cast(value);
    }

    private InputException wrong(String expected) {
        return new InputException(
                file + " is damaged: " + (field.isEmpty() ? "its content" : field) + " should be " + expected);
    }
}
