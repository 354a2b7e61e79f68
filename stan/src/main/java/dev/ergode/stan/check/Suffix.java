package dev.ergode.stan.check;

import java.util.List;

/** What the ending of a function's name says of it. */
enum Suffix {
    NONE,
    /** A log density or a log mass. */
    DENSITY("_lpdf", "_lpmf"),
    UNNORMALISED("_lupdf", "_lupmf"),
    CUMULATIVE("_lcdf", "_lccdf", "_cdf"),
    RANDOM("_rng"),
    TARGET("_lp"),
    JACOBIAN("_jacobian");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> endings;

    Suffix(String... endings) {
        this.endings = List.of(endings);
    }

    static Suffix of(String name) {
        for (Suffix suffix : values()) {
            for (String ending : suffix.endings) {
                if (name.endsWith(ending)) {
                    return suffix;
                }
            }
        }
        return NONE;
    }

    static String stem(String name) {
        return name.substring(0, name.lastIndexOf('_'));
    }

    /** Whether its first argument is a variate, which a bar follows. */
    boolean hasVariate() {
        return this == DENSITY || this == UNNORMALISED || this == CUMULATIVE;
    }
}
