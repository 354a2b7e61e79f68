package dev.ergode.dynamics;

import static dev.ergode.dynamics.Trait.FRICTION;
import static dev.ergode.dynamics.Trait.ISOKINETIC;
import static dev.ergode.dynamics.Trait.LENGTH;
import static dev.ergode.dynamics.Trait.REBALANCED;
import static dev.ergode.dynamics.Trait.REFLECTS;
import static dev.ergode.dynamics.Trait.SCHEME;
import static dev.ergode.dynamics.Trait.STEPS;
import static dev.ergode.dynamics.Trait.TURNS;
import static dev.ergode.dynamics.Trait.UNIFORM;
import static dev.ergode.dynamics.Trait.VALUES_ONLY;

import dev.ergode.model.Walls;
import dev.ergode.model.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** A way to move a chain. All that the runner, the options and the tests of every method know of one is here. */
public enum Method {
    /** The No-U-Turn sampler. */
    NUTS(0.8, TURNS, REFLECTS),
    /** NUTS whose steps subdivide where the density needs it. */
    WALNUTS(0.8, TURNS),
    /** Hamiltonian Monte Carlo with a Metropolis test. */
    HMC(0.8, STEPS, LENGTH, REFLECTS, REBALANCED),
    /** The same without the test, and so biased. */
    UHMC(Double.NaN, STEPS, LENGTH),
    /** Langevin dynamics with a Metropolis test. */
    MALA(0.574, STEPS, LENGTH, REFLECTS),
    /** The same without the test. */
    ULA(Double.NaN, STEPS, LENGTH),
    /** Langevin dynamics with momentum and friction, without a test. */
    UNDERDAMPED(Double.NaN, STEPS, LENGTH, FRICTION, SCHEME),
    /** Random-walk Metropolis, which needs no gradient. */
    RWM(0.234, STEPS, VALUES_ONLY),
    /** Microcanonical Langevin Monte Carlo, without a test. */
    MCLMC(Double.NaN, STEPS, LENGTH, FRICTION, ISOKINETIC),
    /** The Metropolis-adjusted microcanonical sampler. */
    MAMS(0.9, STEPS, LENGTH, ISOKINETIC),
    /** HMC where the warm-up finds the density nearly normal, and else NUTS. */
    AUTO(0.8, REBALANCED),
    /** The billiard walk. It and the next two draw uniformly from a polytope. */
    BILLIARD(0.8, LENGTH, UNIFORM),
    /** Coordinate hit-and-run. */
    COORDINATE(0.8, STEPS, UNIFORM),
    /** The ball walk, with lazy checks of the facets. */
    BALL(0.3, STEPS, UNIFORM);

    private final double acceptance;

    @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
    private final List<Trait> traits;

    /** The acceptance is NaN for a method without a Metropolis test. */
    Method(double acceptance, Trait... traits) {
        this.acceptance = acceptance;
        this.traits = List.of(traits);
    }

    /** A new kernel, for one chain. */
    public Kernel kernel(int dimension, int maxDepth, Pace pace, Scheme scheme, Optional<Walls> walls) {
        return switch (this) {
            case NUTS -> Nuts.of(dimension, maxDepth);
            case WALNUTS -> Nuts.walnuts(dimension, maxDepth);
            case HMC, AUTO, UHMC -> Hamiltonian.leapfrog(dimension, isExact(), pace);
            case MALA, ULA -> Hamiltonian.langevin(dimension, isExact(), pace);
            case UNDERDAMPED -> Underdamped.of(dimension, scheme, pace);
            case RWM -> new RandomWalk(dimension, pace);
            case MCLMC -> Underdamped.microcanonical(dimension, pace);
            case MAMS -> Hamiltonian.microcanonical(dimension, pace);
            case BILLIARD -> new Billiard(walls.orElseThrow(), pace);
            case COORDINATE -> new HitAndRun(walls.orElseThrow(), pace);
            case BALL -> new BallWalk(walls.orElseThrow(), pace, BallWalk.Checks.EXACT);
        };
    }

    /** The names of those that pass the test, as in "nuts, hmc or mala". */
    public static String alternatives(Predicate<Method> test) {
        return Words.alternatives(
                Arrays.stream(values()).filter(test).map(Method::toString).toList());
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether its draws have exactly the density, whatever the step size. */
    public boolean isExact() {
        return !Double.isNaN(acceptance);
    }

    /** Whether it is only for uniform draws from a polytope. */
    public boolean isWalk() {
        return has(UNIFORM);
    }

    /** If so, it needs no leapfrog step to start from, and keeps a step size that is given. */
    public boolean ignoresGradients() {
        return has(VALUES_ONLY) || has(UNIFORM);
    }

    /** The acceptance at which an exact method works best. */
    public double acceptance(int dimension) {
        return this == RWM && dimension == 1 ? 0.44 : acceptance;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
