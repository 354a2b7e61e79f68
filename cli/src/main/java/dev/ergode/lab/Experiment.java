package dev.ergode.lab;

import dev.ergode.numerics.Team;
import dev.ergode.search.Acquisition;
import dev.ergode.search.Part;
import java.util.List;
import java.util.Locale;

/** The first four, and the corrections, are those of Sullivan and Seljak (2023, arXiv:2310.00745); the others show the theory of the dynamics. */
public enum Experiment {
    REGRET,
    ACQUISITIONS,
    ABLATIONS,
    SURROGATES,
    SCALING,
    LAWS,
    COUPLING,
    LEAPFROG,
    TEMPERATURES,
    ANNEALING,
    CORRECTIONS,
    ONLINE,
    BALLWALK,
    CALIBRATION;

    private static final int SIMULATIONS_PER_SEED = 25;

    /** The results do not depend on the threads, except that times do. */
    public Outcome run(long firstSeed, int seeds, Team team) {
        Regrets regrets = new Regrets(firstSeed, seeds, team);
        return switch (this) {
            case REGRET ->
                regrets.of(List.of(
                        Regrets.search("default", plan -> plan),
                        Regrets.search("plain DLO", plan -> plan.plain(true)),
                        Regrets.RANDOM_SEARCH));
            case ACQUISITIONS ->
                regrets.of(List.of(
                        with("DLO", Acquisition.DLO),
                        with("expected improvement", Acquisition.EI),
                        with("confidence bound", Acquisition.UCB),
                        with("Thompson sampling", Acquisition.THOMPSON)));
            case ABLATIONS ->
                regrets.of(List.of(
                        with("plain DLO", Acquisition.DLO),
                        without("no annealing", Part.ANNEALING),
                        without("no local proposals", Part.LOCAL_PROPOSALS),
                        without("no latent proposals", Part.LATENT_PROPOSALS),
                        without("no density term", Part.DENSITY)));
            case SURROGATES ->
                Outcome.ofEnds(SurrogateTimes.measure(firstSeed, seeds), "The median milliseconds in 50 dimensions");
            case SCALING -> new Scaling(firstSeed, team).run();
            case LAWS -> new Laws(firstSeed, team).run();
            case COUPLING -> Mechanics.coupling(firstSeed);
            case TEMPERATURES -> new Cooling(firstSeed, seeds, team).temperatures();
            case ANNEALING -> new Cooling(firstSeed, seeds, team).costs();
            case CORRECTIONS -> new Corrections(firstSeed, seeds, team).run();
            case ONLINE -> OnlineAccuracy.run(firstSeed, seeds, team);
            case BALLWALK -> LazyChecks.run(firstSeed);
            case CALIBRATION -> new Calibration(firstSeed, SIMULATIONS_PER_SEED * seeds, team).run(Calibration.all());
            case LEAPFROG -> Mechanics.leapfrog();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Regrets.Method with(String name, Acquisition acquisition) {
        return Regrets.search(name, plan -> plan.plain(true).acquisition(acquisition));
    }

    private static Regrets.Method without(String name, Part part) {
        return Regrets.search(name, plan -> plan.plain(true).without(part));
    }
}
