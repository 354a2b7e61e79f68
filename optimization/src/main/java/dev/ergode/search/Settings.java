package dev.ergode.search;

import java.util.Set;

/**
 * All that decides a search's suggestions, besides its space and its results.
 *
 * @param budget the evaluations planned, or 0 if that is not known
 * @param plain the published loop, with nothing borrowed from other optimizers
 */
public record Settings(
        long seed, int budget, boolean noisy, boolean plain, Model model, Acquisition acquisition, Set<Part> without) {
    public Settings {
        without = Set.copyOf(without);
    }

    public Settings withBudget(int evaluations) {
        return new Settings(seed, evaluations, noisy, plain, model, acquisition, without);
    }

    boolean uses(Part part) {
        return !without.contains(part);
    }
}
