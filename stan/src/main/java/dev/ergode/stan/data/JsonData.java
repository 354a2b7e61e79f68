package dev.ergode.stan.data;

import dev.ergode.model.InputException;
import dev.ergode.store.Json;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads Stan's JSON, with no object for each number. */
public final class JsonData {
    private JsonData() {}

    public static Map<String, Entry> read(InputStream text, String source) {
        return Json.stream(text, source, parser -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                throw new InputException(
                        source + ": it must be one JSON object, with a key for each variable" + advice(parser));
            }
            return fields(parser);
        });
    }

    /** For the usual slips in R and pandas. */
    private static String advice(JsonParser parser) {
        return switch (parser.currentToken() == JsonToken.START_ARRAY ? parser.nextToken() : parser.currentToken()) {
            case START_OBJECT ->
                ". This is a list of rows; write the columns, with as.list in R or to_dict(\"list\") in pandas";
            case VALUE_STRING -> ". This is text in quotes; was it turned into JSON twice?";
            case null, default -> "";
        };
    }

    private static Map<String, Entry> fields(JsonParser parser) {
        Map<String, Entry> fields = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = parser.currentName();
            Nesting nesting = new Nesting();
            add(parser, parser.nextToken(), nesting);
            fields.put(name, nesting.entry());
        }
        return fields;
    }

    private static void add(JsonParser parser, JsonToken token, Nesting nesting) {
        switch (token) {
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> nesting.add(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> nesting.add(token == JsonToken.VALUE_TRUE ? 1 : 0);
            case VALUE_STRING -> nesting.add(parser.getString());
            case START_OBJECT -> nesting.add(fields(parser));
            case START_ARRAY -> {
                if (!nesting.open()) {
                    parser.skipChildren();
                    return;
                }
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    add(parser, next, nesting);
                }
                nesting.close();
            }
            default -> nesting.addMissing();
        }
    }
}
