package dev.ergode.regression;

import dev.ergode.model.InputException;
import dev.ergode.store.Json;
import dev.ergode.table.DecimalMark;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What decides the lines of an online run, as {@code run.json} keeps it. */
record OnlineSettings(
        Options options,
        long seed,
        int every,
        int lead,
        @Nullable DecimalMark mark) {
    static int checkedEvery(int rows) {
        InputException.require(rows >= 1, "the rows between results must be at least 1, not " + rows);
        return rows;
    }

    static int checkedLead(int rows) {
        InputException.require(rows >= 1 && rows <= 100_000, "the first rows must be from 1 to 100000, not " + rows);
        return rows;
    }

    Map<String, Object> toJson() {
        Map<String, Object> fields = options.toJson();
        fields.put("every", every);
        fields.put("first_rows", lead);
        if (mark != null) {
            fields.put("decimal", mark.name().toLowerCase(Locale.ROOT));
        }
        return fields;
    }

    static OnlineSettings fromJson(Json manifest) {
        Json fields = manifest.get("settings");
        return new OnlineSettings(
                Options.fromJson(fields),
                manifest.get("seed").longInteger(),
                checkedEvery(fields.get("every").integer()),
                checkedLead(fields.get("first_rows").integer()),
                fields.get("decimal").isPresent() ? fields.get("decimal").choice(DecimalMark.class) : null);
    }
}
