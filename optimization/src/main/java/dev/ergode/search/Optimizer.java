package dev.ergode.search;

import java.util.Locale;

/** The method of a study. */
public enum Optimizer {
    /** For expensive objectives: tens to thousands of evaluations. */
    DLO,
    /** For cheap, noisy and roughly convex ones: ten thousand evaluations or more. */
    ANNEAL,
    /** For cheap, smooth ones that are not convex. */
    MALA;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
