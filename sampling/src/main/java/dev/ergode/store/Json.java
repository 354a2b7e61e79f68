package dev.ergode.store;

import dev.ergode.model.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.jr.ob.JSON;

/** A JSON value, with typed accessors whose errors name its source and its field. */
public final class Json {
    /** JSON's null where it is a value in its own right, such as one choice among others. */
    public enum Null {
        VALUE;

        @Override
        public String toString() {
            return "null";
        }
    }

    /** Python writes bare NaN and Infinity. People write the rest, and none of it is ambiguous. */
    private static final JSON READER = JSON.builder(JsonFactory.builder()
                    .enable(
                            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                            JsonReadFeature.ALLOW_JAVA_COMMENTS,
                            JsonReadFeature.ALLOW_YAML_COMMENTS,
                            JsonReadFeature.ALLOW_TRAILING_COMMA,
                            JsonReadFeature.ALLOW_SINGLE_QUOTES,
                            JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
                            JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                            JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS,
                            JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .build();

    private final @Nullable Object value;
    private final String source;
    private final String field;

    private Json(@Nullable Object value, String source, String field) {
        this.value = value;
        this.source = source;
        this.field = field;
    }

    /** Reads a file that Ergode wrote. */
    public static Json read(Path file) throws IOException {
        return parse(Files.readAllBytes(file), file + " is damaged");
    }

    /** Every error begins with the source. */
    public static Json parse(byte[] text, String source) {
        return new Json(stream(new ByteArrayInputStream(text), source, READER::anyFrom), source, "");
    }

    /** Has the reader take one value from a parser that stands at its first token, for what is too large to box. */
    public static <T> T stream(InputStream text, String source, Function<JsonParser, T> reader) {
        try (JsonParser parser = READER.createParser(text)) {
            InputException.require(parser.nextToken() != null, source + ": there is no JSON in it");
            T value = reader.apply(parser);
            InputException.require(parser.nextToken() == null, source + ": there is more after the JSON has ended");
            return value;
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String place = at == null || at.getLineNr() < 1
                    ? ""
                    : "line " + at.getLineNr() + ", column " + at.getColumnNr() + ": ";
            // Jackson's messages also name its own settings, which mean nothing to a user.
            String cause =
                    String.valueOf(e.getOriginalMessage()).replaceAll("(?s) \\([^(]*\\[Source:.*|, from `[^`]*`", "");
            throw new InputException(source + ": " + place + cause, e);
        }
    }

    /** The value that reading {@link #line} would give. */
    public static Json of(Map<String, ?> fields, String source) {
        return new Json(plain(fields), source, "");
    }

    /** Maps, lists, text, numbers and booleans as indented JSON. JSON has no NaN or infinity, so they become null. */
    public static String write(Map<String, ?> fields) {
        return JSON.std
                .with(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.WRITE_NULL_PROPERTIES)
                .asString(plain(fields));
    }

    /** As {@link #write}, on one line. */
    public static String line(Map<String, ?> fields) {
        return JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(plain(fields));
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Json json) {
            return plain(json.value);
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                copy.put(String.valueOf(entry.getKey()), plain(entry.getValue()));
            }
            return copy;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>();
            for (Object item : list) {
                copy.add(plain(item));
            }
            return copy;
        }
        return value instanceof Null || (value instanceof Double number && !Double.isFinite(number)) ? null : value;
    }

    /** A field of this object, which may be absent. */
    public Json get(String name) {
        return new Json(as(Map.class, "an object").get(name), source, field.isEmpty() ? name : field + "." + name);
    }

    /** The fields of this object, in order; none if it is absent. */
    public Map<String, Json> fields() {
        Map<String, Json> fields = new LinkedHashMap<>();
        if (isPresent()) {
            for (Object name : as(Map.class, "an object").keySet()) {
                fields.put(name.toString(), get(name.toString()));
            }
        }
        return fields;
    }

    /** The same value, under another name in errors. */
    public Json called(String name) {
        return new Json(value, source, name);
    }

    /** The item of a list of one, which is how R's jsonlite writes a single value; and anything else as it is. */
    public Json unboxed() {
        return value instanceof List<?> list && list.size() == 1 ? new Json(list.getFirst(), source, field) : this;
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public boolean isList() {
        return value instanceof List;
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

    public double numberOr(double absent) {
        return isPresent() ? number() : absent;
    }

    public int integer() {
        return as(Integer.class, "a whole number");
    }

    public long longInteger() {
        return unboxed().value instanceof Integer small ? small : as(Long.class, "a whole number");
    }

    /** Text, a number, a boolean or {@link Null}. */
    public Object scalar() {
        if (value instanceof Map || value instanceof List) {
            throw wrong("text, a number, true, false or null");
        }
        return value == null ? Null.VALUE : value;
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
                items.add(new Json(item, source, field + "[" + items.size() + "]"));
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

    /** An error about this value; the cause continues a sentence that begins with its name. */
    public InputException error(String cause) {
        return new InputException(source + ": " + (field.isEmpty() ? "its content" : field) + " " + cause);
    }

    private <T> T as(Class<T> type, String expected) {
        Object found = type == List.class || type == Map.class ? value : unboxed().value;
        if (found == null || !type.isInstance(found)) {
            throw wrong(expected);
        }
        return type.cast(found);
    }

    private InputException wrong(String expected) {
        return error("should be " + expected + (value instanceof String ? ", not text in quotes" : ""));
    }
}
