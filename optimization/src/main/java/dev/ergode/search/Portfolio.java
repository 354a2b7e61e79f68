package dev.ergode.search;

import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.space.Cube;
import dev.ergode.surrogate.Surrogate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The default choice of a point. Expected improvement judges between its own proposal, DLO's and the surrogate's minimum.
 * That minimum is taken outright every few trials; and where noise hides what either promises, DLO decides alone.
 */
final class Portfolio {
    // A fitted model is too sure of itself, most of all early on.
    private static final double FIRST_DOUBT = 1.8;

    private static final int GREEDY_PERIOD = 4;
    private static final int LATE_GREEDY_PERIOD = 3;
    private static final double LATE = 0.9;
    private static final double LANGEVIN_SHARE = 0.7;
    private static final double TEMPERATURE = 3;
    private static final int NEIGHBOURS_PER_AXIS = 3;
    private static final double LEAPS_PER_PROPOSAL = 2;
    private static final double STEEP = 1e3;

    private final Cube cube;
    private final Landscape landscape;
    private final Proposals proposals;
    private final boolean late;
    private final Cost judge;
    private final double[] greedy;
    private final double[] favourite;
    /** What the surrogate's minimum would gain, and what the favourite is expected to, on the surrogate's scale. */
    private final double promised;

    private final double expected;

    Portfolio(Cube cube, Landscape landscape, Proposals proposals, double progress) {
        this.cube = cube;
        this.landscape = landscape;
        this.proposals = proposals;
        Surrogate surrogate = landscape.surrogate;
        late = progress > LATE;
        Surrogate.Link improvement = Links.improvement(proposals.best);
        double doubt = Math.pow(FIRST_DOUBT, 1 - progress);
        judge = landscape.cost(Links.doubting(doubt, Links.despiteNoise(surrogate.noise(), improvement)), true);
        Cost mean = landscape.cost(Links.bound(STEEP, 0), false);
        greedy = cube.snap(proposals.region.descend(mean, proposals.region.centre, 40, 1e-7));
        promised = proposals.best - surrogate.means(new double[][] {cube.features(greedy)})[0];
        double[] own = proposals.refined(judge, proposals.pool);
        double[] langevin = proposals.pool[Statistics.indexOfLeast(proposals.langevin.at(proposals.pool))];
        favourite = proposals
                .cheapest(
                        judge,
                        List.of(own, greedy, proposals.descend(judge, greedy), proposals.descend(judge, langevin)))
                .orElse(own);
        expected = Math.exp(-Cost.of(cube, surrogate, improvement, true).of(favourite));
    }

    /** The most that the surrogate still promises or cannot explain, in the values' own units. */
    double gain() {
        Surrogate surrogate = landscape.surrogate;
        return surrogate.original(proposals.best)
                - surrogate.original(proposals.best - Math.max(Math.max(promised, expected), surrogate.noise()));
    }

    /** @param leaping the chance of considering a change of one coordinate to anywhere in its range */
    double[] pick(int trial, double leaping, List<double[]> pending, RandomStream random) {
        double noise = landscape.surrogate.noise();
        boolean clear = promised >= (late && pending.isEmpty() ? 0 : noise);
        if (clear && trial % (late ? LATE_GREEDY_PERIOD : GREEDY_PERIOD) == 0) {
            double[][] usable = proposals.usable(List.of(greedy));
            if (usable.length > 0) {
                return usable[0];
            }
        }
        Optional<double[]> leap =
                random.uniform() < Math.max(leaping, landscape.surrogate.ripples()) ? leap(random) : Optional.empty();
        boolean hidden = !clear && expected < noise && random.uniform() < LANGEVIN_SHARE;
        return leap.orElseGet(() -> hidden ? spreadOverBasin(noise, pending, random) : favourite);
    }

    private Optional<double[]> leap(RandomStream random) {
        List<double[]> leaps = new ArrayList<>();
        while (leaps.size() < LEAPS_PER_PROPOSAL * proposals.pool.length) {
            leaps.add(proposals.region.leap(random));
        }
        double[][] usable = proposals.usable(leaps);
        return usable.length == 0
                ? Optional.empty()
                : Optional.of(proposals.refined(judge, usable)).filter(leap -> judge.of(leap) < judge.of(favourite));
    }

    /** DLO at the temperature of the noise: its points stand far enough apart for the basin's shape to show. */
    private double[] spreadOverBasin(double noise, List<double[]> pending, RandomStream random) {
        int d = cube.dimension();
        List<Result> near = proposals.centre.nearest(landscape.fitted, NEIGHBOURS_PER_AXIS * d);
        Cost cost = landscape
                .cost(Links.bound(d / (TEMPERATURE * noise), 0), false)
                .plus(new Density(cube, near, pending, Proposals.QUICK_FLOW, random));
        double[] start = proposals.pool[Statistics.indexOfLeast(cost.at(proposals.pool))];
        Region wide = new Region(cube, proposals.region.centre, 0.5, landscape.surrogate.lengths());
        return proposals
                .cheapest(cost, List.of(start, wide.descend(cost, start, 10, 1e-2)))
                .orElse(start);
    }
}
