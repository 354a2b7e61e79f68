package dev.ergode.study;

import dev.ergode.journal.Records;
import dev.ergode.journal.Replay;
import dev.ergode.space.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes in the results and the points that come from outside the search. */
record Intake(Desk desk) {
    /** Returns how many were new. */
    int add(List<Observation> observations) {
        Results results = desk.ledger().results();
        Set<Observation> known = desk.ledger().replay.finished().stream()
                .map(entry -> new Observation(entry.point(), entry.value()))
                .collect(Collectors.toSet());
        List<Map<String, Object>> records = new ArrayList<>();
        for (Observation each : observations) {
            Point point = results.cube.typed(each.point());
            double value = Double.isFinite(each.value()) ? each.value() : Double.NaN;
            if (!known.contains(new Observation(point, value))) {
                records.add(Records.finishedTrial(
                        results.space, point, Outcome.of(each.value()).from(Ledger.IMPORTED), value));
            }
        }
        desk.store().append(records);
        return records.size();
    }

    void enqueue(Point point) {
        Results results = desk.ledger().results();
        Point typed = results.cube.typed(point);
        results.space.requireAdmitted(typed);
        if (results.terms.search().noisy() || !results.has(typed, desk.ledger().running())) {
            desk.store()
                    .append(List.of(Records.createTrial(
                            results.space, typed, Map.of(Ledger.ORIGIN, Ledger.GIVEN, Replay.OWNER, Desk.NOBODY))));
        }
    }
}
