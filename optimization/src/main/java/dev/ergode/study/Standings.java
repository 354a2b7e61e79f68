package dev.ergode.study;

import dev.ergode.model.Words;
import dev.ergode.search.Dlo;
import dev.ergode.search.Importance;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a study's trials show so far. */
record Standings(Ledger ledger) {
    List<Trial> trials() {
        return ledger.replay.trials().stream().map(ledger::trial).toList();
    }

    List<Trial> ranking() {
        Results results = ledger.results();
        int sign = results.terms.sign();
        return Trial.State.COMPLETE.among(trials()).stream()
                .filter(trial -> results.space.admits(trial.point()))
                .sorted(Comparator.comparingDouble(trial -> sign * trial.value()))
                .toList();
    }

    Optional<Study.Estimate> bestEstimated() {
        Results results = ledger.results();
        Terms terms = results.terms;
        return !terms.search().noisy()
                ? Optional.empty()
                : new Dlo(results.cube, terms.search())
                        .bestEstimate(results.history(List.of()))
                        .map(best -> new Study.Estimate(
                                ledger.trial(ledger.entry(best.trial())), terms.sign() * best.value()));
    }

    Map<String, Double> importance() {
        Results results = ledger.results();
        double[] shares = Importance.of(
                results.cube,
                results.history(List.of()).results(),
                results.terms.search().noisy());
        Map<String, Double> byName = new LinkedHashMap<>();
        for (int axis = 0; axis < shares.length; axis++) {
            byName.put(results.space.parameters().get(axis).name(), shares[axis]);
        }
        return byName;
    }

    String whyNoBest() {
        List<Trial> trials = trials();
        if (!Trial.State.COMPLETE.among(trials).isEmpty()) {
            return "no trial that succeeded lies within the space's bounds and constraints";
        }
        List<Trial> failed = Trial.State.FAILED.among(trials);
        return failed.isEmpty()
                ? "no trial has a result yet"
                : "no trial succeeded: " + Words.count(failed.size(), "trial") + " failed, the first because "
                        + failed.getFirst().cause();
    }
}
