package dev.ergode.stan.data;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes data from numbers, arrays and lists. A tuple is a map, as in JSON. */
public final class JavaData {
    private JavaData() {}

    public static Map<String, Entry> read(Map<?, ?> values) {
        Map<String, Entry> fields = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            Nesting nesting = new Nesting();
            add(value, nesting);
            fields.put(String.valueOf(name), nesting.entry());
        });
        return fields;
    }

    private static void add(@Nullable Object value, Nesting nesting) {
        if (value == null) {
            nesting.addMissing();
        } else if (value instanceof Number number) {
            nesting.add(number.doubleValue());
        } else if (value instanceof Boolean flag) {
            nesting.add(flag ? 1 : 0);
        } else if (value instanceof Map<?, ?> members) {
            nesting.add(read(members));
        } else if (!(value instanceof Collection) && !value.getClass().isArray()) {
            nesting.add(value.toString());
        } else if (nesting.open()) {
            Object array = value instanceof Collection<?> items ? items.toArray() : value;
            for (int i = 0; i < Array.getLength(array); i++) {
                add(Array.get(array, i), nesting);
            }
            nesting.close();
        }
    }
}
